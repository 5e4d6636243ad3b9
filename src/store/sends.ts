import type { Envelope } from "../model/compose.ts";
import type { MutationState } from "../model/mutation.ts";
import type { Database } from "./database.ts";

/**
 * - `waiting`: the remaining recipients surely do not have it.
 * - `released`: the server may have taken it, and its answer is awaited.
 * - `doubted`: that answer was lost, so Sent is being searched.
 * - `accepted`: it has gone, and Sent is being searched for a copy that the server made.
 * - `filing`: the Sent copy is being stored.
 */
export type SendPhase = "waiting" | "released" | "doubted" | "accepted" | "filing";

export type Refusals = MutationState["failures"];

export type SendRow = Envelope & {
  readonly position: number;
  readonly draftId: string;
  readonly phase: SendPhase;
  readonly dueAt: number;
  /** Of the version that is sent. */
  readonly key: number;
  readonly sentId: string;
  /** Whose token it goes out on. */
  readonly holder: string;
  readonly sendAt: number;
  /** The message to mark as answered. */
  readonly answers: string | null;
  readonly remaining: readonly string[];
  /** Those that will not be tried again. */
  readonly refused: Refusals;
  /** Those that the server turned down before the last release. */
  readonly refusedAtRelease: Refusals;
  /** Some recipient has it. */
  readonly delivered: boolean;
  /** Its token was revoked when it could no longer be held back. */
  readonly stopped: boolean;
  readonly deferrals: number;
  /** Failed connections while it is waiting, and searches of Sent afterwards. */
  readonly tries: number;
  /** The position of the chore that stores the Sent copy. */
  readonly filing: number | null;
};

const SELECT = "SELECT sends.position, details FROM sends";
const JOINED = `${SELECT} CROSS JOIN mutations USING (position)`;
const PENDING = `${JOINED} WHERE status = 'pending'`;

function select(db: Database, sql: string, ...values: (string | number)[]): SendRow[] {
  const rows = db.all<{ position: number; details: string }>(sql, ...values);
  return rows.map(({ position, details }) => ({ ...(JSON.parse(details) as SendRow), position }));
}

export function getSend(db: Database, position: number): SendRow | undefined {
  return select(db, `${SELECT} WHERE position = ?`, position)[0];
}

export function sendOfDraft(db: Database, draftId: string): SendRow | undefined {
  return select(db, `${SELECT} WHERE draft_id = ?`, draftId)[0];
}

export function sendStatusOf(db: Database, draftId: string): MutationState["status"] | undefined {
  return db.value("SELECT status FROM sends CROSS JOIN mutations USING (position) WHERE draft_id = ?", draftId);
}

export function pendingSends(db: Database): SendRow[] {
  return select(db, PENDING);
}

export function uncertainSends(db: Database, accountId: string): SendRow[] {
  return select(db, `${JOINED} WHERE status = 'uncertain' AND account_id = ?`, accountId);
}

export function idsBeingSent(db: Database, accountId: string): Set<string> {
  const sql =
    "SELECT draft_id FROM sends CROSS JOIN mutations USING (position) WHERE status = 'pending' AND account_id = ?";
  return new Set(db.column<string>(sql, accountId));
}

/** The pending ones that are waiting, or those that are not, soonest first. */
export function nextSends(db: Database, accountId: string, waiting: boolean, limit: number): SendRow[] {
  const sql = `${PENDING} AND account_id = ? AND (phase = 'waiting') = ? ORDER BY due_at, sends.position LIMIT ?`;
  return select(db, sql, accountId, Number(waiting), limit);
}

export function putSend(db: Database, { position, ...send }: SendRow): void {
  db.run(
    "INSERT OR REPLACE INTO sends (position, draft_id, phase, due_at, details) VALUES (?, ?, ?, ?, ?)",
    position,
    send.draftId,
    send.phase,
    send.dueAt,
    JSON.stringify(send),
  );
}

export function deleteSendOfDraft(db: Database, draftId: string): void {
  db.run("DELETE FROM sends WHERE draft_id = ?", draftId);
}
