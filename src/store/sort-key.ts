import type { Database } from "./database.ts";

/** A key is the second of receipt times this, plus a tiebreak. With 32 bits of seconds it stays below 2^53. */
const KEYS_PER_SECOND = 2 ** 20;
const LAST_SECOND = 2 ** 32 - 1;

export function receivedAtOf(key: number): number {
  return Math.floor(key / KEYS_PER_SECOND) * 1000;
}

/** The lowest key of a message received at or after the instant. */
export function firstKeyFrom(instant: number): number {
  return Math.min(Math.max(Math.ceil(instant / 1000), 0), LAST_SECOND + 1) * KEYS_PER_SECOND;
}

/**
 * Within a second, messages keep the order in which they are stored. Old mail is stored newest first, so it gives
 * the server's `rank` to go by instead.
 */
export function freeKey(db: Database, receivedAt: number, rank: number | null): number {
  const first = Math.min(Math.max(Math.floor(receivedAt / 1000), 0), LAST_SECOND) * KEYS_PER_SECOND;
  const ranked = first + ((rank ?? 0) % (KEYS_PER_SECOND / 2));
  if (rank !== null && isFree(db, ranked)) return ranked;
  const last = db.value<number | null>(
    "SELECT max(key) FROM messages WHERE key >= ? AND key < ?",
    first,
    first + KEYS_PER_SECOND,
  );
  let key = last == null ? first : last + 1;
  while (last != null && !isFree(db, key)) key += 1;
  return key;
}

function isFree(db: Database, key: number): boolean {
  return db.value("SELECT 1 FROM messages WHERE key = ?", key) === undefined;
}
