import { createHash } from "node:crypto";
import { apply, type Effect } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { MessageRecord } from "../../model/records.ts";
import type { AccountRow } from "../../store/accounts.ts";
import { putTarget } from "../../store/mutation-targets.ts";
import { type Command, type MutationRow, mutationsByClientId, putMutation } from "../../store/mutations.ts";
import { placeMessage } from "../mail/messages.ts";
import { mutationState } from "../outbox/settle.ts";
import { publish } from "../publish.ts";
import { openAccount } from "../scope.ts";
import type { Transaction } from "../transaction.ts";

export type Sender = {
  readonly grant: Grant;
  readonly accountId: string;
  readonly clientMutationId: string | undefined;
};

export type Intent = {
  readonly command: Command;
  /** All that the caller sent besides the id, to tell a repeat from a reuse. */
  readonly request: unknown;
  /** Checks the command and gives it its local effect. Returns the entity id. */
  readonly take: (account: AccountRow, mutation: MutationRow) => string | null;
};

/** Stores the intent with its local effect, once for each `clientMutationId`. */
export function acceptCommand(
  tx: Transaction,
  { grant, accountId, clientMutationId }: Sender,
  intent: Intent,
): MutationState {
  const account = openAccount(tx.db, grant, accountId);
  const requestHash = hashOf([intent.command, intent.request]);
  const first = mutationsByClientId(tx.db, accountId, clientMutationId ?? "").find(
    ({ holder }) => holder === grant.holder,
  );
  if (first?.requestHash === requestHash) return mutationState(first);
  if (first) throw new ApiError("conflict", "This clientMutationId was used for a different command. Pick a new one.");

  const mutation: MutationRow = {
    position: tx.nextNumber(),
    accountId,
    holder: grant.holder,
    clientMutationId: clientMutationId ?? tx.newId("u"),
    requestHash,
    kind: intent.command.kind,
    command: intent.command,
    entityId: null,
    status: "pending",
    push: "queued",
    appliedSeq: 0,
    settledSeq: null,
    error: null,
    failures: [],
  };
  putMutation(tx.db, mutation);
  return markApplied(tx, { ...mutation, entityId: intent.take(account, mutation) });
}

/** The row goes first, since a mailbox's visible state is read from its pending mutations. */
export function markApplied(tx: Transaction, mutation: MutationRow): MutationState {
  putMutation(tx.db, mutation);
  const applied = { ...mutation, appliedSeq: publish(tx) };
  putMutation(tx.db, applied);
  return mutationState(applied);
}

/** Queues an effect on one message and shows it at once. */
export function addTarget(tx: Transaction, position: number, record: MessageRecord, effect: Effect): void {
  putTarget(tx.db, { position, messageId: record.id, effect, state: "pending", misses: 0, error: null });
  placeMessage(tx, "command", record, apply(record, effect));
}

/** The order of an object's fields does not matter. */
function hashOf(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("base64url");
}
