import { NOWHERE } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import type { IndexedMessage, MessageRecord } from "../../model/records.ts";
import {
  advanceConversation,
  conversationOfLink,
  getConversationCounts,
  insertLink,
} from "../../store/conversations.ts";
import { getVersion, insertVersion, type Version } from "../../store/versions.ts";
import { storeMessage } from "../mail/messages.ts";
import type { Transaction } from "../transaction.ts";

export type NewVersion = Pick<Version, "holder" | "draftsId"> &
  Partial<Pick<Version, "kept" | "sentLink">> & {
    readonly accountId: string;
    readonly message: IndexedMessage;
    readonly receivedAt?: number | null;
    readonly serverId?: string | null;
  };

/** Stores the newest version of `draft`, or the first of a new one. It shows once something gives it a mailbox. */
export function addVersion(tx: Transaction, cause: Cause, draft: MessageRecord | null, input: NewVersion): Version {
  const { accountId, message, holder, draftsId, kept = null, sentLink = null, serverId = null } = input;
  const id = tx.newId("m");
  const draftId = draft?.id ?? id;
  if (draft) {
    const foreign = { holder: null, kept: null, sentLink: null };
    if (!getVersion(tx.db, draft.key))
      insertVersion(tx.db, { ...foreign, key: draft.key, draftId, position: 0, draftsId });
    keepConversation(tx, draft, message);
  }
  const receivedAt = input.receivedAt ?? tx.now;
  const stored = { id, accountId, message, placement: NOWHERE, receivedAt, rank: null, serverId };
  const { key, conversationId } = storeMessage(tx, cause, stored);
  if (!getConversationCounts(tx.db, conversationId))
    advanceConversation(tx.db, conversationId, tx.nextNumber(), { messageCount: 0, unreadCount: 0 });
  const version = { key, draftId, position: tx.nextNumber(), holder, draftsId, kept, sentLink };
  insertVersion(tx.db, version);
  return { ...version, messageId: id };
}

/** Each version has a Message-ID of its own, which would give a draft that answers nothing a new conversation. */
function keepConversation(
  tx: Transaction,
  { accountId, conversationId }: MessageRecord,
  message: IndexedMessage,
): void {
  const [link, ...references] = message.threadLinks;
  if (link === undefined || references.length > 0 || conversationOfLink(tx.db, accountId, link) !== undefined) return;
  if (getConversationCounts(tx.db, conversationId)?.messageCount === 1)
    insertLink(tx.db, accountId, link, conversationId);
}
