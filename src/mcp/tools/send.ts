/** A send's `clientMutationId` is a hash of its request, so the daemon knows a repeat from any session or process. */
import { createHash } from "node:crypto";
import Type from "typebox";
import type { Schemas } from "../../client/http.ts";
import { hasCode } from "../../model/errors.ts";
import { described, Instant, nullable } from "../../model/schema.ts";
import { compositionOf, identitiesOf, letterFields } from "../composition.ts";
import { hasFailed, type Outcome, outcomeFields, outcomeOf } from "../outcome.ts";
import type { Session } from "../session.ts";
import { changes, type Self, tool } from "../tool.ts";
import { account, MessageId } from "../views.ts";

/** Well inside the minute after which hosts give up on a call. */
const PATIENCE_MS = 20_000;
const REPEATING = "Repeating the same call never sends twice: it tells you how the first one stands.";

const sendAt = Type.Optional(
  described("Send at this instant, such as 2030-01-31T08:00:00+01:00, and not now.", Instant),
);

const sending = {
  needs: ["send"],
  unless: ({ recipients }: Self): boolean => recipients?.length === 0,
  annotations: changes({ destructive: true, idempotent: true, openWorld: true }),
  output: {
    messageId: described("Its id in Sent, or in Drafts if it has not gone.", nullable(Type.String())),
    repeated: described("True if an earlier call made this send, and this one sent nothing.", Type.Boolean()),
    ...outcomeFields,
  },
  failed: hasFailed,
} as const;

export const sendDraft = tool({
  ...sending,
  name: "send_draft",
  title: "Send a draft",
  description: `Sends a draft exactly as it was when you got its \`bodyToken\`. This cannot be undone. ${REPEATING}`,
  input: { draftId: described("The draft's `id`.", MessageId), bodyToken: Type.String(), sendAt, account },
  async run(session, { draftId, bodyToken, sendAt, account }) {
    const { accountId } = await session.locate(draftId, account);
    return sendOnce(session, accountId, { draftId, bodyToken, sendAt });
  },
});

export const sendMessage = tool({
  ...sending,
  name: "send_message",
  title: "Send a message",
  description: `Sends new mail at once, with no draft to review. This cannot be undone. ${REPEATING}`,
  input: {
    ...letterFields,
    inReplyTo: Type.Optional(described("The `id` of the message that it answers, for threading.", MessageId)),
    sendAt,
    occasion: Type.Optional(
      described(
        "Only if the user wants the very same mail sent again within 30 days: a label not used before, such as the date.",
        Type.String(),
      ),
    ),
  },
  async run(session, { inReplyTo, sendAt, occasion, ...letter }) {
    const accountId =
      inReplyTo === undefined
        ? await session.accountId(letter.account)
        : (await session.locate(inReplyTo, letter.account)).accountId;
    const composition = await compositionOf(session, accountId, letter);
    return sendOnce(session, accountId, { ...composition, inReplyTo, sendAt }, occasion);
  },
});

async function sendOnce(
  session: Session,
  accountId: string,
  request: Schemas["Send"],
  occasion: string = "",
): Promise<Outcome & { messageId: string | null; repeated: boolean }> {
  const { client } = session;
  const identities = request.identityId === undefined ? [] : await identitiesOf(session, accountId);
  const body = canonical(request, identities[0]?.id);
  const clientMutationId = `mcp-${createHash("sha256")
    .update(JSON.stringify([body, occasion]))
    .digest("base64url")}`;
  const earlier = await client
    .get("/v1/accounts/{accountId}/mutations/{clientMutationId}", { path: { accountId, clientMutationId } })
    .catch((error: unknown) => (hasCode(error, "not_found") ? null : Promise.reject(error)));
  const accepted = await client.post("/v1/accounts/{accountId}/send", {
    path: { accountId },
    body: { ...body, clientMutationId },
  });
  const isLater = Date.parse(request.sendAt ?? "") > Date.now();
  const outcome = await outcomeOf(session, accountId, accepted, isLater ? 0 : PATIENCE_MS);
  // The earlier one can also be another token's, which does not stand for this one.
  const repeated = earlier?.entityId === accepted.entityId && earlier.appliedSeq === accepted.appliedSeq;
  return { messageId: accepted.entityId, repeated, ...outcome };
}

/** A model that repeats a call may spell it differently: in another order, or with a default written out. */
function canonical(
  { identityId, ...request }: Schemas["Send"],
  defaultIdentityId: string | undefined,
): Schemas["Send"] {
  const unlessEmpty = <Item>(list: Item[] | undefined): Item[] | undefined => (list?.length ? list : undefined);
  const sorted = <Item extends object>(item: Item): Item =>
    Object.fromEntries(Object.entries(item).sort(([one], [other]) => (one < other ? -1 : 1))) as Item;
  return sorted({
    ...request,
    to: unlessEmpty(request.to),
    cc: unlessEmpty(request.cc),
    bcc: unlessEmpty(request.bcc),
    text: request.text?.trimEnd(),
    attachments: unlessEmpty(request.attachments)?.map(sorted),
    identityId: identityId === defaultIdentityId ? undefined : identityId,
  });
}
