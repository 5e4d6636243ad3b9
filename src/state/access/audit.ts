import type { Grant } from "../../model/grant.ts";
import { DEFAULT_PAGE_SIZE } from "../../model/limits.ts";
import type { CursorList } from "../../model/page.ts";
import type { AuditEntry } from "../../model/token.ts";
import { auditEntries, insertAuditEntry, trimAudit } from "../../store/audit.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { decodePositionCursor, takePage } from "../reads/cursor.ts";
import type { Transaction } from "../transaction.ts";

export type AuditRecord = { readonly holder: string; readonly entry: AuditEntry };
export type AuditRequest = { readonly tokenId?: string; readonly limit?: number; readonly cursor?: string };

/** Each token has its own share, so a busy one cannot push another's record out. */
const ENTRIES_PER_TOKEN = 10_000;
const ENTRIES_IN_ALL = 200_000;

export function recordAudit(tx: Transaction, records: readonly AuditRecord[]): void {
  for (const { holder, entry } of records) insertAuditEntry(tx.db, holder, entry);
  for (const tokenId of new Set(records.map(({ entry }) => entry.tokenId)))
    trimAudit(tx.db, tokenId, ENTRIES_PER_TOKEN, ENTRIES_IN_ALL);
}

export function listAudit(
  db: Database,
  grant: Grant,
  { tokenId, limit = DEFAULT_PAGE_SIZE, cursor }: AuditRequest,
): CursorList<AuditEntry> {
  const rows = auditEntries(db, {
    holder: grant.holder,
    tokenId: tokenId ?? null,
    before: decodePositionCursor(cursor),
    limit: limit + 1,
  });
  const { items, last } = takePage(rows, limit, () => true);
  return { items: items.map(({ entry }) => entry), nextCursor: last ? String(last.position) : null, seq: headSeq(db) };
}
