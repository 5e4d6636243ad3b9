import type { Placement } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import { messageAssertion } from "../../model/projections.ts";
import type { MessageRecord } from "../../model/records.ts";
import { advanceConversation } from "../../store/conversations.ts";
import type { Transaction } from "../transaction.ts";
import { noteContacts } from "./contacts.ts";

export function isVisible(placement: Placement | null): boolean {
  return placement !== null && placement.mailboxIds.length > 0;
}

function isUnread(placement: Placement | null): boolean {
  return isVisible(placement) && !placement?.keywords.includes("$seen");
}

/** Brings the counts and the conversation in line with a message's change, and states it. */
export function assertChange(
  tx: Transaction,
  cause: Cause,
  before: MessageRecord | null,
  after: MessageRecord,
): MessageRecord {
  const appeared = Number(isVisible(after)) - Number(isVisible(before));
  const changed = { ...after, conversationVersion: tx.nextNumber() };
  advanceConversation(tx.db, after.conversationId, changed.conversationVersion, {
    messageCount: appeared,
    unreadCount: Number(isUnread(after)) - Number(isUnread(before)),
  });
  for (const id of before?.mailboxIds ?? []) tx.touchMailbox(id, -1, -Number(isUnread(before)));
  for (const id of after.mailboxIds) tx.touchMailbox(id, 1, Number(isUnread(after)));
  noteContacts(tx, before?.mailboxIds ?? [], after);
  emitAssertion(tx, cause, before, changed);
  return changed;
}

export function emitAssertion(tx: Transaction, cause: Cause, before: MessageRecord | null, after: MessageRecord): void {
  const mailboxIds = [...new Set([...(before?.mailboxIds ?? []), ...after.mailboxIds])].join(" ");
  const payload = messageAssertion(cause, before, after);
  tx.messageVersions.set(
    after.accountId,
    tx.emit("message.changed", after.accountId, after.id, payload, { cause, mailboxIds }),
  );
}
