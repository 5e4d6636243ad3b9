import Type from "typebox";
import type { Schemas } from "../../client/http.ts";
import { ApiError } from "../../model/errors.ts";
import { described, strict } from "../../model/schema.ts";
import { hasFailed, type Outcome, outcomeFields, outcomeOf } from "../outcome.ts";
import type { Session } from "../session.ts";
import { changes, tool } from "../tool.ts";
import { account, MessageId } from "../views.ts";

const messageIds = Type.Array(MessageId, { minItems: 1, maxItems: 50 });
const Tags = Type.Optional(Type.Array(Type.String({ pattern: "^[^$\\\\]" })));

type Results = { results: ({ messageIds: string[] } & Outcome)[] };
type Command = (accountId: string, messageIds: string[]) => Promise<Schemas["MutationState"]>;

const triage = {
  annotations: changes({ destructive: true, idempotent: true, openWorld: false }),
  output: {
    results: described(
      "One for each account.",
      Type.Array(strict({ messageIds: Type.Array(Type.String()), ...outcomeFields })),
    ),
  },
  failed: ({ results }: Results): boolean => results.some(hasFailed),
};

export const tagMessages = tool({
  ...triage,
  name: "tag_messages",
  title: "Tag, flag or mark messages",
  description:
    "Marks messages as read or unread, flags them, and adds or removes tags. What you leave out stays as it is.",
  needs: ["tag"],
  input: {
    messageIds,
    read: Type.Optional(Type.Boolean()),
    flagged: Type.Optional(Type.Boolean()),
    addTags: Tags,
    removeTags: Tags,
    account,
  },
  run(session, { read, flagged, addTags = [], removeTags = [], ...named }) {
    const flags = (value: boolean): string[] => [
      ...(read === value ? ["$seen"] : []),
      ...(flagged === value ? ["$flagged"] : []),
    ];
    const [add, remove] = [
      [...addTags, ...flags(true)],
      [...removeTags, ...flags(false)],
    ];
    if (add.length + remove.length === 0)
      throw new ApiError("invalid_request", 'Give at least one of "read", "flagged", "addTags" and "removeTags".');
    return inEachAccount(session, named, (accountId, messageIds) =>
      session.client.post("/v1/accounts/{accountId}/bulk/keywords", {
        path: { accountId },
        body: { messageIds, add, remove },
      }),
    );
  },
});

export const moveMessages = tool({
  ...triage,
  name: "move_messages",
  title: "Move messages",
  description:
    "Moves messages to another mailbox of their account. They keep their ids. To delete, move to `trash`, which like `junk` needs the delete action.",
  needs: ["move"],
  input: {
    messageIds,
    to: described("A mailbox's path, such as `Work/Plans`, or a role: inbox, archive, trash, junk.", Type.String()),
    from: Type.Optional(described("The mailbox to take them out of, for a message that is in several.", Type.String())),
    account,
  },
  run: (session, { to, from, ...named }) =>
    inEachAccount(session, named, async (accountId, messageIds) => {
      const toMailboxId = await session.mailboxId(accountId, to);
      const fromMailboxId = from === undefined ? session.scope.mailboxId : await session.mailboxId(accountId, from);
      const body = { messageIds, toMailboxId, fromMailboxId };
      return session.client.post("/v1/accounts/{accountId}/bulk/move", { path: { accountId }, body });
    }),
});

/** One account's refusal does not undo another's command, so each has its own result. */
async function inEachAccount(
  session: Session,
  named: { messageIds: string[]; account?: string },
  command: Command,
): Promise<Results> {
  const groups = await session.byAccount(named.messageIds, named.account);
  const results = [...groups].map(async ([accountId, messageIds]) => {
    try {
      return { messageIds, ...(await outcomeOf(session, accountId, await command(accountId, messageIds))) };
    } catch (error) {
      if (groups.size === 1 || !(error instanceof ApiError)) throw error;
      return { messageIds, status: "failed" as const, error: error.message, failures: [] };
    }
  });
  return { results: await Promise.all(results) };
}
