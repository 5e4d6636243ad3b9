import type { Database } from "./database.ts";

export type SmartMailboxRow = { readonly id: string; readonly name: string; readonly query: string };

export function allSmartMailboxes(db: Database): SmartMailboxRow[] {
  return db.all("SELECT id, name, query FROM smart_mailboxes ORDER BY id");
}

export function putSmartMailbox(db: Database, { id, name, query }: SmartMailboxRow): void {
  db.run("INSERT OR REPLACE INTO smart_mailboxes (id, name, query) VALUES (?, ?, ?)", id, name, query);
}

export function deleteSmartMailbox(db: Database, id: string): void {
  db.run("DELETE FROM smart_mailboxes WHERE id = ?", id);
}
