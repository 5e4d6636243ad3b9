import type { AuditEntry } from "../model/token.ts";
import type { Database } from "./database.ts";

export function insertAuditEntry(db: Database, holder: string, entry: AuditEntry): void {
  db.run("INSERT INTO audit (token_id, holder, entry) VALUES (?, ?, ?)", entry.tokenId, holder, JSON.stringify(entry));
}

export function trimAudit(db: Database, tokenId: string, keepOfToken: number, keepInAll: number): void {
  const nth = "ORDER BY position DESC LIMIT 1 OFFSET ?";
  db.run(
    `DELETE FROM audit WHERE token_id = ? AND position <= (SELECT position FROM audit WHERE token_id = ? ${nth})`,
    tokenId,
    tokenId,
    keepOfToken,
  );
  db.run(`DELETE FROM audit WHERE position <= (SELECT position FROM audit ${nth})`, keepInAll);
}

/** Newest first. */
export function auditEntries(
  db: Database,
  { holder, tokenId, before, limit }: { holder: string; tokenId: string | null; before: number; limit: number },
): { position: number; entry: AuditEntry }[] {
  const rows = db.all<{ position: number; entry: string }>(
    `SELECT position, entry FROM audit WHERE position < ? AND instr(holder, ?) = 1 AND token_id = coalesce(?, token_id)
     ORDER BY position DESC LIMIT ?`,
    before,
    holder,
    tokenId,
    limit,
  );
  return rows.map(({ position, entry }) => ({ position, entry: JSON.parse(entry) as AuditEntry }));
}
