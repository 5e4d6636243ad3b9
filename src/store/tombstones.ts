import type { Database } from "./database.ts";

export function bury(db: Database, messageId: string, now: number): void {
  const sql = `INSERT OR REPLACE INTO tombstones (account_id, fingerprint, server_id, message_id, buried_at)
    SELECT account_id, fingerprint, server_id, id, ? FROM messages WHERE id = ?`;
  db.run(sql, now, messageId);
}

/** The id that this message had before, if any. */
export function exhume(
  db: Database,
  accountId: string,
  serverId: string | null,
  fingerprint: string,
): string | undefined {
  for (const [column, value] of Object.entries({ server_id: serverId, fingerprint })) {
    const where = `FROM tombstones WHERE account_id = ? AND ${column} = ?`;
    const messageId = value === null ? undefined : db.value<string>(`SELECT message_id ${where}`, accountId, value);
    if (messageId === undefined) continue;
    db.run(`DELETE ${where}`, accountId, value);
    return messageId;
  }
  return undefined;
}

export function deleteTombstonesBefore(db: Database, instant: number): void {
  db.run("DELETE FROM tombstones WHERE buried_at < ?", instant);
}
