import { createHash } from "node:crypto";
import { apply, type Effect } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { MessageRecord } from "../../model/records.ts";
import type { AccountRow } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { putTarget } from "../../store/mutation-targets.ts";
import { type Command, type MutationRow, mutationsByClientId, putMutation } from "../../store/mutations.ts";
import { placeMessage, refreshMessage } from "../mail/messages.ts";
import { mutationState } from "../outbox/settle.ts";
import { publish } from "../publish.ts";
import { openAccount, requireUnrevoked } from "../scope.ts";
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
export function acceptCommand(tx: Transaction, sender: Sender, { command, request, take }: Intent): MutationState {
  const { grant, accountId, clientMutationId } = sender;
  requireUnrevoked(tx.db, grant);
  const account = openAccount(tx.db, grant, accountId);
  const requestHash = hashOf([command, request]);
  const first = firstOfId(tx.db, sender, requestHash);
  if (first) return first;
  const mutation = newMutation(tx, { accountId, holder: grant.holder, requestHash, command }, clientMutationId);
  putMutation(tx.db, mutation);
  return markApplied(tx, { ...mutation, entityId: take(account, mutation) });
}

/** The mutation that this same request made before, if any. */
export function repeatedCommand(
  db: Database,
  sender: Sender,
  command: Command,
  request: unknown,
): MutationState | null {
  openAccount(db, sender.grant, sender.accountId);
  return sender.clientMutationId === undefined ? null : firstOfId(db, sender, hashOf([command, request]));
}

function firstOfId(
  db: Database,
  { grant, accountId, clientMutationId }: Sender,
  requestHash: string,
): MutationState | null {
  const first = mutationsByClientId(db, accountId, clientMutationId ?? "").find(
    ({ holder }) => holder === grant.holder,
  );
  if (!first) return null;
  if (first.requestHash === requestHash) return mutationState(first);
  throw new ApiError("conflict", "This clientMutationId was used for a different command. Pick a new one.");
}

export function newMutation(
  tx: Transaction,
  fields: Pick<MutationRow, "accountId" | "holder" | "requestHash" | "command">,
  clientMutationId?: string,
): MutationRow {
  return {
    ...fields,
    position: tx.nextNumber(),
    clientMutationId: clientMutationId ?? tx.newId("u"),
    kind: fields.command.kind,
    entityId: null,
    status: "pending",
    push: "queued",
    appliedSeq: 0,
    settledSeq: null,
    error: null,
    failures: [],
  };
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

/** The same for a message that may be a hidden version of a draft. */
export function queueEffect(tx: Transaction, position: number, messageId: string, effect: Effect): void {
  putTarget(tx.db, { position, messageId, effect, state: "pending", misses: 0, error: null });
  refreshMessage(tx, "command", messageId);
}

/** The order of an object's fields does not matter. */
function hashOf(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("base64url");
}
