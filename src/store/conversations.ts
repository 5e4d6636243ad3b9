import type { Address } from "../model/address.ts";
import type { Database } from "./database.ts";

export type ConversationCounts = { readonly messageCount: number; readonly unreadCount: number };

export function getConversationCounts(db: Database, id: string): ConversationCounts | undefined {
  return db.get(
    "SELECT message_count AS messageCount, unread_count AS unreadCount FROM conversations WHERE id = ?",
    id,
  );
}

/** Creates the conversation if need be, gives it a new version and adds to its counts. */
export function advanceConversation(db: Database, id: string, version: number, added: ConversationCounts): void {
  db.run(
    `INSERT INTO conversations (id, version, message_count, unread_count) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET version = excluded.version, message_count = message_count + excluded.message_count,
       unread_count = unread_count + excluded.unread_count`,
    id,
    version,
    added.messageCount,
    added.unreadCount,
  );
}

export function conversationOfLink(db: Database, accountId: string, link: number): string | undefined {
  return db.value("SELECT conversation_id FROM thread_links WHERE link = ? AND account_id = ?", link, accountId);
}

export function insertLink(db: Database, accountId: string, link: number, conversationId: string): void {
  db.run(
    "INSERT INTO thread_links (link, account_id, conversation_id) VALUES (?, ?, ?)",
    link,
    accountId,
    conversationId,
  );
}

export function mergeConversation(db: Database, from: string, into: string): void {
  db.run("UPDATE messages SET conversation_id = ? WHERE conversation_id = ?", into, from);
  db.run("UPDATE thread_links SET conversation_id = ? WHERE conversation_id = ?", into, from);
  db.run("DELETE FROM conversations WHERE id = ?", from);
}

export function deleteConversationIfEmpty(db: Database, id: string): void {
  if (db.value("SELECT 1 FROM messages WHERE conversation_id = ?", id) !== undefined) return;
  db.run("DELETE FROM thread_links WHERE conversation_id = ?", id);
  db.run("DELETE FROM conversations WHERE id = ?", id);
}

const VISIBLE = "FROM messages WHERE conversation_id = ? AND mailbox_ids <> ''";

export function latestKeyOf(db: Database, id: string): number | undefined {
  return db.value(`SELECT key ${VISIBLE} ORDER BY key DESC LIMIT 1`, id);
}

export function firstSubjectOf(db: Database, id: string): string {
  return db.value<string>(`SELECT facts ->> 'subject' ${VISIBLE} ORDER BY key LIMIT 1`, id) ?? "";
}

export function keywordsOf(db: Database, id: string): string[] {
  const lists = db.column<string>(`SELECT DISTINCT keywords ${VISIBLE}`, id);
  return [...new Set(lists.flatMap((list) => JSON.parse(list) as string[]))].sort();
}

/** Each distinct From, in order of first use. */
export function sendersOf(db: Database, id: string): Address[] {
  const senders = db.column<string>(
    `SELECT facts -> 'from' AS sender ${VISIBLE} GROUP BY sender ORDER BY min(key)`,
    id,
  );
  return senders.flatMap((sender) => (JSON.parse(sender) as Address | null) ?? []);
}
