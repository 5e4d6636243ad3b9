import type { Effect } from "../model/commands.ts";
import type { ApiErrorBody } from "../model/error-body.ts";
import { type Database, fromJson, toJson } from "./database.ts";

/**
 * - `pending`: to be pushed.
 * - `answered`: the server has done it or, with an `error`, refused. Its effect shows until the base has been read again.
 * - `failed`: rolled back.
 */
export type TargetState = "pending" | "answered" | "failed";

export type TargetRow = {
  readonly position: number;
  readonly messageId: string;
  readonly effect: Effect;
  readonly state: TargetState;
  readonly misses: number;
  readonly error: ApiErrorBody | null;
};

type Stored = Omit<TargetRow, "effect" | "error"> & { effect: string; error: string | null };

const SELECT = "SELECT position, message_id AS messageId, effect, state, misses, error FROM mutation_targets";

function decode(row: Stored): TargetRow {
  return { ...row, effect: JSON.parse(row.effect) as Effect, error: fromJson(row.error) };
}

export function getTarget(db: Database, position: number, messageId: string): TargetRow | undefined {
  const row = db.get<Stored>(`${SELECT} WHERE position = ? AND message_id = ?`, position, messageId);
  return row && decode(row);
}

/** In the order of their mutations. */
export function targetsOfMessage(db: Database, messageId: string): TargetRow[] {
  return db.all<Stored>(`${SELECT} WHERE message_id = ? ORDER BY position`, messageId).map(decode);
}

export function targetsInState(db: Database, position: number, state: TargetState, limit: number = -1): TargetRow[] {
  return db.all<Stored>(`${SELECT} WHERE position = ? AND state = ? LIMIT ?`, position, state, limit).map(decode);
}

export function putTarget(db: Database, target: TargetRow): void {
  db.run(
    `INSERT INTO mutation_targets (position, message_id, effect, state, misses, error) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET effect = excluded.effect, state = excluded.state, misses = excluded.misses, error = excluded.error`,
    target.position,
    target.messageId,
    JSON.stringify(target.effect),
    target.state,
    target.misses,
    toJson(target.error),
  );
}

export function deleteTarget(db: Database, { position, messageId }: TargetRow): void {
  db.run("DELETE FROM mutation_targets WHERE position = ? AND message_id = ?", position, messageId);
}
