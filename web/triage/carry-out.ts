import { ApiError, type Schemas, type Submission } from "../../src/client/index.ts";
import { sameName } from "../../src/client/names.ts";
import { chunked } from "../../src/model/collections.ts";
import { client, replica } from "../app/daemon.ts";
import { toast } from "../ui/toast.tsx";
import type { Batch, Message } from "./plan.ts";

/** What triage needs to know of a conversation. A row of the list is one. */
export type Target = Pick<Schemas["ConversationEnvelope"], "conversationId" | "accountId" | "messageCount">;

const CALLS_PER_READ = 50;

/** From the replica where it has them all, and else from the daemon. */
export async function messagesOf(targets: readonly Target[]): Promise<Message[][]> {
  const held = Map.groupBy(replica.messages(), ({ conversation }) => conversation.conversationId);
  const lacking = targets.filter(
    ({ conversationId, messageCount }) => held.get(conversationId)?.length !== messageCount,
  );
  for (const some of chunked(lacking, CALLS_PER_READ)) {
    const calls = some.map(({ conversationId: id }) => ({ id, op: "getConversation", args: { id } }) as const);
    for (const outcome of (await client.post("/v1/read", { body: { calls } })).results) {
      if ("error" in outcome && outcome.error.code !== "not_found") throw ApiError.fromBody(outcome.error);
      held.set(outcome.id, "error" in outcome ? [] : (outcome.result as Schemas["ConversationView"]).messages);
    }
  }
  const oldestFirst = (left: Message, right: Message): number => left.receivedAt.localeCompare(right.receivedAt);
  return targets.map(({ conversationId }) => (held.get(conversationId) ?? []).sort(oldestFirst));
}

/** Shows at once. Resolves when the replica has heard from the daemon that it is stored. */
export async function carryOut(batches: readonly Batch[]): Promise<void> {
  await Promise.all(
    batches.map(({ accountId, command, messageIds }) => stored(replica.command(accountId, command, { messageIds }))),
  );
}

/** Also tells the user if the mail server refuses the command later. */
export async function stored({ accepted, settled }: Submission): Promise<Schemas["MutationState"]> {
  const mutation = await accepted;
  settled.then(
    ({ status, error, failures }) => {
      const reason = (error ?? failures[0]?.error)?.message;
      if (status === "failed") toast(`A change was rolled back. ${reason}`, { isFailure: true });
      else if (failures.length > 0) toast(`Part of a change was rolled back. ${reason}`, { isFailure: true });
    },
    () => {},
  );
  await replica.reach(mutation.appliedSeq);
  return mutation;
}

/** Gives the id of the folder at a path such as `Bills/2027`, and makes those of its parents that are missing. */
export async function createMailbox(accountId: string, path: string, withinId?: string): Promise<string> {
  const names = path
    .split("/")
    .map((name) => name.trim())
    .filter(Boolean);
  const last = names.pop() ?? "";
  let parentId = withinId;
  for (const name of names) {
    const siblings = replica
      .getSnapshot()
      .mailboxes.filter((other) => other.accountId === accountId && other.parentId === (parentId ?? null));
    parentId = siblings.find((other) => sameName(other.name, name))?.id ?? (await createOne(accountId, name, parentId));
  }
  return createOne(accountId, last, parentId);
}

async function createOne(accountId: string, name: string, parentId: string | undefined): Promise<string> {
  const { entityId } = await stored(
    replica.submit(accountId, (clientMutationId, signal) =>
      client.post("/v1/accounts/{accountId}/mailboxes", {
        path: { accountId },
        body: { name, parentId, clientMutationId },
        signal,
      }),
    ),
  );
  return entityId as string;
}
