import type { Database } from "./database.ts";

/** FTS5's default. */
const USERMERGE = 4;
const OF_ACCOUNT = "account_id = ?";

/** In this order, so that no row outlives the one by which it is found. */
const ACCOUNT_ROWS: readonly (readonly [table: string, condition: string])[] = [
  ["copies", `collection_id IN (SELECT id FROM collections WHERE ${OF_ACCOUNT})`],
  ["collections", OF_ACCOUNT],
  ["mutations", OF_ACCOUNT],
  ["downloads", OF_ACCOUNT],
  ["tombstones", OF_ACCOUNT],
  ["contacts", OF_ACCOUNT],
  ["deliveries", OF_ACCOUNT],
  ["events", OF_ACCOUNT],
  ["mailboxes", OF_ACCOUNT],
];

/** Deletes up to `limit` of an account's rows other than its messages, and returns how many. */
export function deleteAccountRows(db: Database, accountId: string, limit: number): number {
  let deleted = 0;
  for (const [table, condition] of ACCOUNT_ROWS) {
    if (deleted < limit)
      deleted += db.run(`DELETE FROM ${table} WHERE ${condition} LIMIT ?`, accountId, limit - deleted);
  }
  return deleted;
}

export function deleteAccount(db: Database, accountId: string): void {
  db.run("DELETE FROM accounts WHERE id = ?", accountId);
}

/**
 * A deleted message's words stay in the index until its segments are merged, and this starts a merge of them all.
 * Starting again after new mail has come would redo the work so far (`fts5IndexOptimizeStruct`).
 */
export function beginCompaction(db: Database): void {
  // `continueCompaction` may pass over a merge of fewer segments. Each row that comes and goes leaves one.
  for (let count = 0; count < USERMERGE; count++) {
    db.run("INSERT INTO message_index (rowid, body) VALUES (-1, 'x')");
    db.run("DELETE FROM message_index WHERE rowid = -1");
  }
  merge(db, -1);
}

/** Returns whether there was work to do. */
export function continueCompaction(db: Database, pages: number): boolean {
  const changes = (): number => db.value<number>("SELECT total_changes()") ?? 0;
  const before = changes();
  merge(db, pages);
  // The FTS5 documentation, "The 'merge' Command": fewer than two changes means that it did nothing.
  return changes() - before >= 2;
}

function merge(db: Database, pages: number): void {
  db.run("INSERT INTO message_index (message_index, rank) VALUES ('merge', CAST(? AS INTEGER))", pages);
}
