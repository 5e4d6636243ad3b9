import type { Address } from "../../model/address.ts";
import { groupBy } from "../../model/collections.ts";
import { type Encoded, encodeWithList } from "../../model/encoded.ts";
import { notFound } from "../../model/errors.ts";
import { forbidden, type Grant, isMailScoped, requireAction } from "../../model/grant.ts";
import type { ConversationEnvelope, ConversationView } from "../../model/message.ts";
import { conversationEnvelope, messageSummaryJson } from "../../model/projections.ts";
import type { MessageRecord } from "../../model/records.ts";
import {
  firstSubjectOf,
  getConversationCounts,
  keywordsOf,
  latestKeyOf,
  sendersOf,
} from "../../store/conversations.ts";
import type { Database } from "../../store/database.ts";
import { messagesByKeys, messagesOfConversation, unparsedOfConversation } from "../../store/messages.ts";
import { isVisible } from "../mail/assertions.ts";

export function requireWholeConversations(grant: Grant): void {
  requireAction(grant, "read");
  if (isMailScoped(grant))
    throw forbidden("Conversations span mailboxes, so this token cannot read them. Search with thread: instead.");
}

/** A token for one account cannot tell another account's conversation from one that does not exist. */
function requireReachable(grant: Grant, member: MessageRecord | undefined, accountId?: string): MessageRecord {
  if (grant.homeAccountId !== null && member?.accountId !== grant.homeAccountId) throw forbidden();
  if (!member || member.accountId !== (accountId ?? member.accountId)) throw notFound("conversation");
  return member;
}

/** Its visible messages, oldest first. */
export function openConversation(db: Database, grant: Grant, id: string, accountId?: string): MessageRecord[] {
  const messages = messagesOfConversation(db, id).filter(isVisible);
  requireReachable(grant, messages[0], accountId);
  return messages;
}

export function envelopeOf(db: Database, grant: Grant, id: string): ConversationEnvelope {
  requireWholeConversations(grant);
  const latest = requireReachable(grant, messagesByKeys(db, [latestKeyOf(db, id) ?? -1])[0]);
  const { messageCount = 0, unreadCount = 0 } = getConversationCounts(db, id) ?? {};
  const { subject, from } = latest.facts;
  const thread =
    messageCount === 1
      ? { subject, participants: from ? [from] : [], keywords: [...latest.keywords] }
      : {
          subject: firstSubjectOf(db, id),
          participants: distinctPeople(sendersOf(db, id)),
          keywords: keywordsOf(db, id),
        };
  return conversationEnvelope({ latest, ...thread, messageCount, unreadCount });
}

export function conversationView(db: Database, grant: Grant, id: string): Encoded<ConversationView> {
  const envelope = envelopeOf(db, grant, id);
  const messages = unparsedOfConversation(db, id).filter(isVisible).map(messageSummaryJson);
  return {
    ...encodeWithList<ConversationView, "messages">(envelope, "messages", messages),
    token: envelope.conversationToken,
  };
}

function distinctPeople(senders: readonly Address[]): Address[] {
  const spellings = groupBy(senders, ({ email }) => email.toLowerCase()).values();
  return [...spellings].map((group) => group.find(({ name }) => name !== null) ?? group[0]);
}
