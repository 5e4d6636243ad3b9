import { type Placement, without } from "../model/commands.ts";
import type { IndexedMessage, MessageFacts, MessageRecord, UnparsedRecord } from "../model/records.ts";
import { type Database, type SqlValue, splitIds } from "./database.ts";
import { ATTACHMENT_SET, keywordSet, UNREAD_SET } from "./message-sets.ts";
import { receivedAtOf } from "./sort-key.ts";

type Stored = [number, string, string, string, number, string, string, string];

function select(db: Database, rest: string, ...values: SqlValue[]): UnparsedRecord[] {
  const rows = db.tuples<Stored>(
    `SELECT m.key, m.id, m.account_id, m.conversation_id, c.version, m.mailbox_ids, m.keywords, m.facts
     FROM messages m JOIN conversations c ON c.id = m.conversation_id ${rest}`,
    ...values,
  );
  return rows.map(([key, id, accountId, conversationId, conversationVersion, mailboxIds, keywords, facts]) => ({
    key,
    id,
    accountId,
    conversationId,
    conversationVersion,
    receivedAt: receivedAtOf(key),
    mailboxIds: splitIds(mailboxIds),
    keywords: JSON.parse(keywords) as string[],
    facts,
  }));
}

function parsed(record: UnparsedRecord): MessageRecord {
  return { ...record, facts: JSON.parse(record.facts) as MessageFacts };
}

/** Also one that a pending command hides. */
export function getMessage(db: Database, id: string): MessageRecord | undefined {
  return select(db, "WHERE m.id = ?", id).map(parsed)[0];
}

export function unparsedByKeys(db: Database, keys: readonly number[]): UnparsedRecord[] {
  const records = select(db, "WHERE m.key IN (SELECT value FROM json_each(?))", JSON.stringify(keys));
  const byKey = new Map(records.map((record) => [record.key, record]));
  return keys.map((key) => byKey.get(key)).filter((record) => record !== undefined);
}

export function messagesByKeys(db: Database, keys: readonly number[]): MessageRecord[] {
  return unparsedByKeys(db, keys).map(parsed);
}

/** Oldest first, hidden ones included. */
export function unparsedOfConversation(db: Database, conversationId: string): UnparsedRecord[] {
  return select(db, "WHERE m.conversation_id = ? ORDER BY m.key", conversationId);
}

export function messagesOfConversation(db: Database, conversationId: string): MessageRecord[] {
  return unparsedOfConversation(db, conversationId).map(parsed);
}

export function someMessagesOfAccount(db: Database, accountId: string, limit: number): MessageRecord[] {
  return select(db, "WHERE m.account_id = ? ORDER BY m.key LIMIT ?", accountId, limit).map(parsed);
}

/** The server's id decides where there is one. A message without one yet, such as an appended one, goes by content. */
export function findSameMessage(
  db: Database,
  accountId: string,
  serverId: string | null,
  fingerprint: string,
): string | undefined {
  const byServerId = "SELECT id FROM messages WHERE server_id = ? AND +account_id = ?";
  const byContent =
    "SELECT id FROM messages WHERE fingerprint = ? AND +account_id = ? AND (? IS NULL OR server_id IS NULL)";
  return (
    (serverId === null ? undefined : db.value<string>(byServerId, serverId, accountId)) ??
    db.value<string>(byContent, fingerprint, accountId, serverId)
  );
}

export function keyOfMessage(db: Database, id: string): number | undefined {
  return db.value("SELECT key FROM messages WHERE id = ?", id);
}

export function idOfMessage(db: Database, key: number): string | undefined {
  return db.value("SELECT id FROM messages WHERE key = ?", key);
}

export function setServerId(db: Database, id: string, serverId: string): void {
  db.run("UPDATE messages SET server_id = ? WHERE id = ?", serverId, id);
}

export function insertMessage(
  db: Database,
  record: MessageRecord,
  binned: boolean,
  message: IndexedMessage,
  serverId: string | null,
): void {
  db.run(
    `INSERT INTO messages (key, id, account_id, conversation_id, mailbox_ids, binned, has_attachment, size, keywords,
       sort_from, sort_subject, fingerprint, server_id, facts)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    record.key,
    record.id,
    record.accountId,
    record.conversationId,
    record.mailboxIds.join(" "),
    Number(binned),
    Number(record.facts.hasAttachment),
    record.facts.size,
    JSON.stringify(record.keywords),
    message.sortFrom,
    message.sortSubject,
    message.fingerprint,
    serverId,
    JSON.stringify(record.facts),
  );
  changeSets(db, record.key, [], setsOf(record, record.facts));
}

export function setPlacement(db: Database, before: MessageRecord, after: Placement, binned: boolean): void {
  db.run(
    "UPDATE messages SET mailbox_ids = ?, keywords = ?, binned = ? WHERE key = ?",
    after.mailboxIds.join(" "),
    JSON.stringify(after.keywords),
    Number(binned),
    before.key,
  );
  changeSets(db, before.key, setsOf(before, before.facts), setsOf(after, before.facts));
}

/** For a message whose text has come after its headers. */
export function replaceFacts(db: Database, before: MessageRecord, { facts, fingerprint }: IndexedMessage): void {
  db.run(
    "UPDATE messages SET has_attachment = ?, size = ?, fingerprint = ?, facts = ? WHERE key = ?",
    Number(facts.hasAttachment),
    facts.size,
    fingerprint,
    JSON.stringify(facts),
    before.key,
  );
  changeSets(db, before.key, setsOf(before, before.facts), setsOf(before, facts));
}

/** For when a mailbox became or ceased to be Trash or Junk. */
export function recomputeBinned(db: Database, mailboxId: string, binIds: readonly string[]): void {
  db.run(
    `UPDATE messages SET binned = NOT EXISTS (
       SELECT 1 FROM json_each('["' || replace(mailbox_ids, ' ', '","') || '"]')
       WHERE value NOT IN (SELECT value FROM json_each(?)))
     WHERE key IN (SELECT key FROM message_sets WHERE name = ?)`,
    JSON.stringify(binIds),
    mailboxId,
  );
}

export function deleteMessage(db: Database, record: MessageRecord): void {
  changeSets(db, record.key, setsOf(record, record.facts), []);
  db.run("DELETE FROM messages WHERE key = ?", record.key);
  db.run("DELETE FROM message_contents WHERE key = ?", record.key);
}

function setsOf({ mailboxIds, keywords }: Placement, facts: MessageFacts): string[] {
  if (mailboxIds.length === 0) return [];
  const sets = [...mailboxIds, ...without(keywords, ["$seen"]).map(keywordSet)];
  if (!keywords.includes("$seen")) sets.push(UNREAD_SET);
  if (facts.hasAttachment) sets.push(ATTACHMENT_SET);
  return sets;
}

function changeSets(db: Database, key: number, before: string[], after: string[]): void {
  for (const name of without(before, after)) db.run("DELETE FROM message_sets WHERE name = ? AND key = ?", name, key);
  for (const name of without(after, before)) db.run("INSERT INTO message_sets (name, key) VALUES (?, ?)", name, key);
}
