import type { MailboxCommand, MessageCommand } from "../model/commands.ts";
import type { MutationState, MutationStatus } from "../model/mutation.ts";
import { type Database, fromJson, toJson } from "./database.ts";

/**
 * - `queued`: nothing has gone to the server, so it can be cancelled.
 * - `in_doubt`: the server may have done something that the base does not show yet.
 * - `underway`: part is done, and the base shows it.
 */
export type PushState = "queued" | "in_doubt" | "underway";

/** `store` puts a sent or unsent message on the server, and is always a chore. */
export type Command =
  | MessageCommand
  | MailboxCommand
  | { readonly kind: "append" | "draft.create" | "draft.update" | "draft.delete" | "store" }
  | { readonly kind: "send"; readonly sendAt: string | null };

/** The holder of the mutations that the daemon gives itself. It is within no token's. */
export const CHORE_HOLDER = "chore";

export type MutationRow = MutationState & {
  readonly position: number;
  readonly accountId: string;
  readonly holder: string;
  readonly requestHash: string;
  readonly command: Command;
  readonly push: PushState;
};

type Stored = Omit<MutationRow, "command" | "error" | "failures"> & {
  command: string;
  error: string | null;
  failures: string;
};

const SELECT = `SELECT position, account_id AS accountId, holder, client_mutation_id AS clientMutationId,
  request_hash AS requestHash, kind, command, entity_id AS entityId, status, push, applied_seq AS appliedSeq,
  settled_seq AS settledSeq, error, failures FROM mutations`;

function decode(row: Stored): MutationRow {
  return {
    ...row,
    command: JSON.parse(row.command) as Command,
    error: fromJson(row.error),
    failures: JSON.parse(row.failures) as MutationState["failures"],
  };
}

export function getMutation(db: Database, position: number): MutationRow | undefined {
  const row = db.get<Stored>(`${SELECT} WHERE position = ?`, position);
  return row && decode(row);
}

/** Newest first. Each holder has its own. */
export function mutationsByClientId(db: Database, accountId: string, clientMutationId: string): MutationRow[] {
  const sql = `${SELECT} WHERE account_id = ? AND client_mutation_id = ? ORDER BY +position DESC`;
  return db.all<Stored>(sql, accountId, clientMutationId).map(decode);
}

export function mutationsOfEntity(db: Database, entityId: string): MutationRow[] {
  return db.all<Stored>(`${SELECT} WHERE entity_id = ? ORDER BY position`, entityId).map(decode);
}

/** Sends have a lane of their own. */
export function firstPendingMutation(db: Database, accountId: string): MutationRow | undefined {
  const sql = `${SELECT} INDEXED BY mutations_pending WHERE status = 'pending' AND account_id = ?
    AND kind <> 'send' ORDER BY position LIMIT 1`;
  const row = db.get<Stored>(sql, accountId);
  return row && decode(row);
}

export function countPendingMutations(db: Database): number {
  return db.value<number>("SELECT count(*) FROM mutations WHERE status = 'pending'") ?? 0;
}

/** Newest first. */
export function* mutationsBefore(
  db: Database,
  accountId: string,
  position: number,
  status: MutationStatus | null,
): Generator<MutationRow> {
  const sql = `${SELECT} WHERE account_id = ? AND position < ? AND status = coalesce(?, status) ORDER BY position DESC`;
  for (const row of db.iterate<Stored>(sql, accountId, position, status)) yield decode(row);
}

export function putMutation(db: Database, mutation: MutationRow, settledAt: number | null = null): void {
  db.run(
    `INSERT INTO mutations (position, account_id, holder, client_mutation_id, request_hash, kind, command, entity_id,
       status, push, applied_seq, settled_seq, settled_at, error, failures)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT (position) DO UPDATE SET command = excluded.command, entity_id = excluded.entity_id,
       status = excluded.status, push = excluded.push, applied_seq = excluded.applied_seq,
       settled_seq = excluded.settled_seq, settled_at = excluded.settled_at, error = excluded.error,
       failures = excluded.failures`,
    mutation.position,
    mutation.accountId,
    mutation.holder,
    mutation.clientMutationId,
    mutation.requestHash,
    mutation.kind,
    JSON.stringify(mutation.command),
    mutation.entityId,
    mutation.status,
    mutation.push,
    mutation.appliedSeq,
    mutation.settledSeq,
    settledAt,
    toJson(mutation.error),
    JSON.stringify(mutation.failures),
  );
}

export function repositionMutation(db: Database, from: number, to: number): void {
  db.run("UPDATE mutations SET position = ? WHERE position = ?", to, from);
}

/** An uncertain mutation waits for its user, however long that takes. Changing its draft answers a send. */
export function mutationsSettledBefore(db: Database, instant: number, limit: number): number[] {
  const sql = `SELECT position FROM mutations WHERE position < ? AND settled_at < ?
    AND (status <> 'uncertain' OR (kind = 'send' AND position NOT IN (SELECT position FROM sends))) LIMIT ?`;
  // A position is the clock in microseconds, which spares the walk over newer ones.
  return db.column(sql, instant * 1000, instant, limit);
}

export function deleteMutation(db: Database, position: number): void {
  db.run("DELETE FROM mutations WHERE position = ?", position);
}
