import type { Cause } from "../../model/events.ts";
import {
  advanceConversation,
  conversationOfLink,
  getConversationCounts,
  insertLink,
  mergeConversation,
} from "../../store/conversations.ts";
import { messagesOfConversation } from "../../store/messages.ts";
import type { Transaction } from "../transaction.ts";
import { emitAssertion, isVisible } from "./assertions.ts";

/**
 * The conversation for a message with these Message-ID links. Conversations are the connected parts of the graph of
 * links, seen or not, so every order of arrival gives the same ones.
 */
export function joinConversation(tx: Transaction, accountId: string, links: readonly number[], cause: Cause): string {
  const found = links.map((link) => conversationOfLink(tx.db, accountId, link));
  const candidates = [...new Set(found)].filter((id) => id !== undefined);
  const size = (id: string): number => getConversationCounts(tx.db, id)?.messageCount ?? 0;
  // The largest survives, which keeps the assertions of all merges together near-linear.
  const [survivor = tx.newId("c"), ...absorbed] = candidates.sort((a, b) => size(b) - size(a));
  // The messages that change conversation have not arrived again.
  for (const id of absorbed) absorb(tx, id, survivor, cause === "arrival" ? "remote" : cause);
  for (const [index, link] of links.entries()) {
    if (found[index] === undefined) insertLink(tx.db, accountId, link, survivor);
  }
  return survivor;
}

function absorb(tx: Transaction, id: string, survivor: string, cause: Cause): void {
  const messages = messagesOfConversation(tx.db, id).filter(isVisible);
  const conversationVersion = tx.nextNumber();
  advanceConversation(
    tx.db,
    survivor,
    conversationVersion,
    getConversationCounts(tx.db, id) ?? { messageCount: 0, unreadCount: 0 },
  );
  mergeConversation(tx.db, id, survivor);
  for (const before of messages)
    emitAssertion(tx, cause, before, { ...before, conversationId: survivor, conversationVersion });
}
