import { brotliDecompressSync } from "node:zlib";
import type { IndexedMessage, SearchText, StoredContent } from "../model/records.ts";
import type { Database } from "./database.ts";

/** Every message has this token, which no text folds to. FTS5's NOT is binary, and needs something to subtract from. */
export const EVERY_MESSAGE = "∀";

export function putContent(db: Database, key: number, { content, text }: IndexedMessage): void {
  db.run(
    "INSERT OR REPLACE INTO message_contents (key, whole, start, text, content) VALUES (?, ?, ?, ?, ?)",
    key,
    Number(content.whole),
    content.start,
    text,
    content.compressed,
  );
}

export function getContent(db: Database, key: number): StoredContent | undefined {
  const row = db.get<{ whole: number; start: number; content: Uint8Array }>(
    "SELECT whole, start, content FROM message_contents WHERE key = ?",
    key,
  );
  return row && { compressed: row.content, start: row.start, whole: row.whole === 1 };
}

export function completeContent(db: Database, key: number, compressed: Uint8Array): void {
  db.run("UPDATE message_contents SET whole = 1, content = ? WHERE key = ? AND NOT whole", compressed, key);
}

export function getText(db: Database, key: number): string {
  const row = db.get<{ compressed: Uint8Array; length: number | null }>(
    "SELECT coalesce(text, content) AS compressed, iif(text IS NULL, start, NULL) AS length FROM message_contents WHERE key = ?",
    key,
  );
  return row ? brotliDecompressSync(row.compressed).toString("utf8", 0, row.length ?? undefined) : "";
}

export function indexText(db: Database, key: number, text: SearchText): void {
  db.run(
    `INSERT INTO message_index (rowid, subject, "from", "to", cc, body, filename, list)
     VALUES (CAST(? AS INTEGER), ?, ?, ?, ?, ?, ?, ?)`,
    key,
    text.subject,
    text.from,
    text.to,
    text.cc,
    text.body,
    text.filename,
    `${text.list} ${EVERY_MESSAGE}`,
  );
}

export function unindexText(db: Database, key: number): void {
  db.run("DELETE FROM message_index WHERE rowid = CAST(? AS INTEGER)", key);
}
