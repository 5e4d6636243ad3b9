import type { Database } from "./database.ts";

export type CollectionRow = {
  readonly id: number;
  readonly accountId: string;
  readonly path: string | null;
  readonly mailboxId: string | null;
  readonly cursor: string | null;
  readonly version: string | null;
  readonly initial: 0 | 1;
  readonly copies: number;
  readonly wanted: number;
};

const SELECT =
  "SELECT id, account_id AS accountId, path, mailbox_id AS mailboxId, cursor, version, initial, copies, wanted FROM collections";

export function getCollection(db: Database, id: number): CollectionRow | undefined {
  return db.get(`${SELECT} WHERE id = ?`, id);
}

export function collectionsOf(db: Database, accountId: string): CollectionRow[] {
  return db.all(`${SELECT} WHERE account_id = ? ORDER BY id`, accountId);
}

export function insertCollection(
  db: Database,
  accountId: string,
  path: string,
  mailboxId: string | null,
  initial: boolean,
): void {
  const sql = "INSERT INTO collections (account_id, path, mailbox_id, initial) VALUES (?, ?, ?, ?)";
  db.run(sql, accountId, path, mailboxId, Number(initial));
}

export function setCollectionPath(db: Database, id: number, path: string | null): void {
  db.run("UPDATE collections SET path = ? WHERE id = ?", path, id);
}

export function setCollectionCursor(db: Database, id: number, cursor: string | null, version: string | null): void {
  db.run("UPDATE collections SET cursor = ?, version = ?, initial = 0 WHERE id = ?", cursor, version, id);
}

export function forgetCollectionVersions(db: Database, accountId: string): void {
  db.run("UPDATE collections SET version = NULL WHERE account_id = ?", accountId);
}

export function deleteVanishedCollections(db: Database, accountId: string): void {
  db.run("DELETE FROM collections WHERE account_id = ? AND path IS NULL AND copies = 0", accountId);
}

/** Whether mail is still to come for the account and mailbox, each of which may be left open. */
export function hasBacklog(db: Database, accountId: string | null, mailboxId: string | null): boolean {
  const found = db.value(
    `SELECT 1 FROM accounts a WHERE a.id = coalesce(?, a.id) AND (a.details ->> 'syncedAt' IS NULL
       OR EXISTS (SELECT 1 FROM textless WHERE account_id = a.id) OR EXISTS (
       SELECT 1 FROM collections c WHERE c.account_id = a.id AND c.wanted > 0
         AND (c.mailbox_id = coalesce(?, c.mailbox_id) OR a.details ->> '$.traits.labels')))`,
    accountId,
    mailboxId,
  );
  return found !== undefined;
}
