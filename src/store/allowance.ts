import type { Database } from "./database.ts";

const HOUR_MS = 3_600_000;

const hourOf = (instant: number): number => Math.floor(instant / HOUR_MS);

/** Covers the last 24 hours and up to one more, so that no span of 24 hours is undercounted. */
export function downloadedInADay(db: Database, accountId: string, now: number): number {
  const sql = "SELECT total(bytes) FROM downloads WHERE account_id = ? AND abs(hour - ?) <= 24";
  return db.value<number>(sql, accountId, hourOf(now)) ?? 0;
}

export function addDownload(db: Database, accountId: string, now: number, bytes: number): void {
  db.run("DELETE FROM downloads WHERE account_id = ? AND hour < ?", accountId, hourOf(now) - 24);
  db.run(
    `INSERT INTO downloads (account_id, hour, bytes) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes`,
    accountId,
    hourOf(now),
    bytes,
  );
}

export function markTextless(db: Database, accountId: string, key: number): void {
  db.run("INSERT INTO textless (key, account_id) VALUES (?, ?)", key, accountId);
}

/** Returns whether it was marked. */
export function unmarkTextless(db: Database, key: number): boolean {
  return db.run("DELETE FROM textless WHERE key = ?", key) > 0;
}

export function isTextless(db: Database, key: number): boolean {
  return db.value("SELECT 1 FROM textless WHERE key = ?", key) !== undefined;
}

export function countTextless(db: Database, accountId: string): number {
  return db.value<number>("SELECT count(*) FROM textless WHERE account_id = ?", accountId) ?? 0;
}

/** One copy of each such message below `belowKey`, newest first. */
export function textlessCopies(
  db: Database,
  accountId: string,
  belowKey: number,
  limit: number,
): { key: number; collectionId: number; remoteId: string }[] {
  return db.all(
    `SELECT t.key, collection_id AS collectionId, remote_id AS remoteId
     FROM textless t CROSS JOIN messages m USING (key) CROSS JOIN copies ON message_id = m.id
     WHERE t.account_id = ? AND t.key < ? AND state = 'present' GROUP BY t.key ORDER BY t.key DESC LIMIT ?`,
    accountId,
    belowKey,
    limit,
  );
}
