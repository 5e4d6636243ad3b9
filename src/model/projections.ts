/** The one constructor of each projection. Reads, live events, catch-up and snapshots all go through these. */
import type { AccountState } from "./account.ts";
import type { Address } from "./address.ts";
import { joinObjects } from "./encoded.ts";
import type { Cause, MessageChangeAssertion } from "./events.ts";
import { type Grant, isMailScoped, type Scope } from "./grant.ts";
import type { MailboxState } from "./mailbox.ts";
import type { ConversationEnvelope, MessageDetailState, MessageSummaryState } from "./message.ts";
import type { ParsedAttachment, ParsedMessage } from "./parsed-message.ts";
import type { MessageFacts, MessageRecord, UnparsedRecord } from "./records.ts";
import type { TokenState } from "./token.ts";

export function versionToken(version: number): string {
  return version.toString(36);
}

export function messageSummary(record: MessageRecord): MessageSummaryState {
  return Object.assign(placedFields(record), record.facts);
}

/** The same as JSON, without parsing the facts only to write them out again. */
export function messageSummaryJson(record: UnparsedRecord): string {
  return joinObjects(JSON.stringify(placedFields(record)), record.facts);
}

function placedFields(record: Omit<MessageRecord, "facts">): Omit<MessageSummaryState, keyof MessageFacts> {
  return {
    id: record.id,
    accountId: record.accountId,
    mailboxIds: [...record.mailboxIds],
    keywords: [...record.keywords],
    receivedAt: new Date(record.receivedAt).toISOString(),
    conversation: {
      conversationId: record.conversationId,
      conversationToken: versionToken(record.conversationVersion),
    },
  };
}

/** A record in no mailbox is a side on which the message does not exist. */
export function messageAssertion(
  cause: Cause,
  before: MessageRecord | null,
  after: MessageRecord,
): MessageChangeAssertion {
  const side = (record: MessageRecord | null): MessageSummaryState | null =>
    record === null || record.mailboxIds.length === 0 ? null : messageSummary(record);
  return { accountId: after.accountId, messageId: after.id, cause, before: side(before), after: side(after) };
}

export type MessageBody = Omit<MessageDetailState, keyof MessageSummaryState>;

export function messageBody(message: ParsedMessage, safeHtml: string | null): MessageBody {
  const { internetMessageId, replyTo, bcc, headers, text } = message;
  const attachments = attachmentStates(message.attachments);
  return { internetMessageId, replyTo, bcc, headers, body: { text, html: safeHtml }, attachments };
}

/** An attachment's id is its place in the message, which is the same in a skeleton and in the whole. */
export function attachmentStates(attachments: readonly ParsedAttachment[]): MessageDetailState["attachments"] {
  return attachments.map(({ filename, contentType, size, inline, contentId }, index) => {
    return { id: String(index + 1), filename, contentType, size, inline, contentId };
  });
}

export type ConversationRecord = {
  readonly latest: MessageRecord;
  readonly subject: string;
  readonly participants: Address[];
  readonly messageCount: number;
  readonly unreadCount: number;
  readonly keywords: string[];
};

export function conversationEnvelope({ latest: record, ...totals }: ConversationRecord): ConversationEnvelope {
  const latest = messageSummary(record);
  return { ...latest.conversation, accountId: latest.accountId, ...totals, latest };
}

export function mailboxFor(grant: Grant, mailbox: MailboxState): MailboxState {
  return isMailScoped(grant) ? { ...mailbox, totalMessages: null, unreadMessages: null } : mailbox;
}

export function accountFor(grant: Grant, account: AccountState): AccountState {
  return isMailScoped(grant) ? { ...account, status: { ...account.status, progress: null } } : account;
}

export function tokenState(token: { id: string; name: string; createdAt: number }, scope: Scope): TokenState {
  const { accountId, mailboxId, messageId, queries, recipients, expiresAt } = scope;
  const query = queries.length > 1 ? queries.map((text) => `(${text})`).join(" ") : queries[0];
  return {
    id: token.id,
    name: token.name,
    createdAt: new Date(token.createdAt).toISOString(),
    actions: [...scope.actions],
    ...(accountId !== null && { accountId }),
    ...(mailboxId !== null && { mailboxId }),
    ...(messageId !== null && { messageId }),
    ...(query !== undefined && { query }),
    ...(recipients !== null && { recipients: [...recipients] }),
    ...(expiresAt !== null && { expiresAt: new Date(expiresAt).toISOString() }),
  };
}
