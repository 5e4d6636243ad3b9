/** The objects that the generated documents show. */
import type { AccountState } from "../model/account.ts";
import type { MailboxState } from "../model/mailbox.ts";
import type { ConversationEnvelope, MessageSummaryState } from "../model/message.ts";
import type { MutationState } from "../model/mutation.ts";
import type { List, MessagePage, QueryScope } from "../model/page.ts";
import type { SettingsState } from "../model/settings.ts";

export const SEQ = 1_798_900_000_000_042;
export const INSTANT = "2027-01-02T09:30:00.000Z";

export const ACCOUNT: AccountState = {
  id: "a_0hpn2k4x7c0",
  name: "Work",
  email: "me@example.org",
  provider: { kind: "imap" },
  status: { state: "idle", error: null, progress: null },
};

export const MAILBOX: MailboxState = {
  id: "b_0hpn2k4y1a0",
  accountId: ACCOUNT.id,
  name: "INBOX",
  parentId: null,
  totalMessages: 1204,
  unreadMessages: 3,
  role: "inbox",
  holdsMail: true,
};

export const MESSAGE: MessageSummaryState = {
  id: "m_0hpn2k5b9z4",
  accountId: ACCOUNT.id,
  mailboxIds: [MAILBOX.id],
  keywords: ["$flagged"],
  subject: "Invoice for December",
  from: { name: "Billing", email: "billing@example.com" },
  to: [{ name: null, email: ACCOUNT.email }],
  cc: [],
  receivedAt: INSTANT,
  sentAt: INSTANT,
  preview: "Your invoice is attached.",
  size: 48_211,
  hasAttachment: true,
  conversation: { conversationId: "c_0hpn2k5b9z5", conversationToken: "hpn2k5b9z6" },
  bodyToken: "Zk3v0cQ1mX8yT2pLw9aB4g",
  attachmentToken: "Qe7r5sN2dH6uJ1oVx0cK8w",
};

export const ATTACHMENTS = [
  { id: "1", filename: "invoice.pdf", contentType: "application/pdf", size: 34_120, inline: false, contentId: null },
];

export const ENVELOPE: ConversationEnvelope = {
  ...MESSAGE.conversation,
  accountId: ACCOUNT.id,
  subject: MESSAGE.subject,
  participants: [{ name: "Billing", email: "billing@example.com" }],
  messageCount: 1,
  unreadCount: 1,
  keywords: MESSAGE.keywords,
  latest: MESSAGE,
};

export const SMART_MAILBOX = { id: "s_0hpn2k6c3d8", name: "Invoices", query: "invoice has:attachment", builtIn: false };

export const SETTINGS: SettingsState = {
  pollSeconds: 30,
  heartbeatSeconds: 15,
  eventRetentionDays: 30,
  eventRetentionCount: 250_000,
  maxEventLag: 20_000,
};

export function mutationOf(kind: string, entityId: string | null = MESSAGE.id): MutationState {
  return {
    clientMutationId: "triage-17",
    kind,
    entityId,
    appliedSeq: SEQ,
    settledSeq: null,
    error: null,
    failures: [],
    status: "pending",
  };
}

export function listWith<Item>(item: Item): List<Item> {
  return { items: [item], seq: SEQ };
}

export function pageWith<Item>(
  item: Item,
  scope: Partial<QueryScope> & Pick<QueryScope, "kind">,
): Omit<MessagePage, "items"> & List<Item> {
  const unfiltered = { accountId: null, mailboxId: null, messageId: null, smartMailboxId: null, q: null };
  return {
    scope: { ...unfiltered, sort: "date", order: "desc", ...scope },
    ...listWith(item),
    nextCursor: null,
    complete: true,
  };
}
