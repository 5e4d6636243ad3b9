import type { Database } from "./database.ts";

export function bury(db: Database, accountId: string, fingerprint: string, messageId: string, now: number): void {
  const sql = "INSERT OR REPLACE INTO tombstones (account_id, fingerprint, message_id, buried_at) VALUES (?, ?, ?, ?)";
  db.run(sql, accountId, fingerprint, messageId, now);
}

/** The id that this content had before, if any. */
export function exhume(db: Database, accountId: string, fingerprint: string): string | undefined {
  const where = "FROM tombstones WHERE account_id = ? AND fingerprint = ?";
  const messageId = db.value<string>(`SELECT message_id ${where}`, accountId, fingerprint);
  if (messageId !== undefined) db.run(`DELETE ${where}`, accountId, fingerprint);
  return messageId;
}

export function deleteTombstonesBefore(db: Database, instant: number): void {
  db.run("DELETE FROM tombstones WHERE buried_at < ?", instant);
}
