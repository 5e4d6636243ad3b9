import type { IndexedMessage, SearchText, StoredContent } from "../model/records.ts";
import type { Database } from "./database.ts";

/** Every message has this token, which no text folds to. FTS5's NOT is binary, and needs something to subtract from. */
export const EVERY_MESSAGE = "∀";

export function putContent(db: Database, key: number, { content, text }: IndexedMessage): void {
  db.run(
    "INSERT OR REPLACE INTO message_contents (key, whole, text, content) VALUES (?, ?, ?, ?)",
    key,
    Number(content.whole),
    text,
    content.deflated,
  );
}

export function getContent(db: Database, key: number): StoredContent | undefined {
  const row = db.get<{ whole: number; content: Uint8Array }>(
    "SELECT whole, content FROM message_contents WHERE key = ?",
    key,
  );
  return row && { deflated: row.content, whole: row.whole === 1 };
}

export function completeContent(db: Database, key: number, deflated: Uint8Array): void {
  db.run("UPDATE message_contents SET whole = 1, content = ? WHERE key = ? AND NOT whole", deflated, key);
}

export function getDeflatedText(db: Database, key: number): Uint8Array | undefined {
  return db.value("SELECT text FROM message_contents WHERE key = ?", key);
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
