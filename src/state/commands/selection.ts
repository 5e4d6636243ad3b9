import type { Selection } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import { forbidden, type Grant, isMailScoped, requireAction } from "../../model/grant.ts";
import { MAX_BULK_MESSAGES } from "../../model/limits.ts";
import type { MessageRecord } from "../../model/records.ts";
import type { Database } from "../../store/database.ts";
import { messagesByKeys } from "../../store/messages.ts";
import { matchingHits, NEWEST_FIRST } from "../../store/search/evaluate.ts";
import type { Filter } from "../../store/search/filter.ts";
import { openConversation } from "../reads/conversations.ts";
import { scopeFilter } from "../reads/scope-filter.ts";
import { messageOpener } from "../scope.ts";

/**
 * The ids of the messages that a command is for, each checked against the grant. A conversation or a search gives only
 * those in `fromMailboxId`, where there is one.
 */
export function selectMessageIds(
  db: Database,
  grant: Grant,
  accountId: string,
  selection: Selection,
  fromMailboxId?: string,
): string[] {
  const { messageId, messageIds, conversationIds, q } = selection;
  if ([messageId, messageIds, conversationIds, q].filter((field) => field !== undefined).length !== 1) {
    throw new ApiError("invalid_request", 'Give exactly one of "messageIds", "conversationIds" and "q".');
  }
  if (q !== undefined) {
    // Whether anything changed would tell the caller what the mail says.
    requireAction(grant, "read", "Selecting by search");
    return matchingMessages(db, scopeFilter(db, grant, { accountId, mailboxId: fromMailboxId, q }).filter).map(
      ({ id }) => id,
    );
  }
  if (conversationIds !== undefined) {
    if (isMailScoped(grant)) throw forbidden("Conversations span mailboxes, so this token must name messages.");
    const messages = [...new Set(conversationIds)].flatMap((id) => openConversation(db, grant, id, accountId));
    const chosen = messages.filter(
      ({ mailboxIds }) => fromMailboxId === undefined || mailboxIds.includes(fromMailboxId),
    );
    requireWithinLimit(chosen.length);
    return chosen.map(({ id }) => id);
  }
  const open = messageOpener(db, grant, accountId);
  return [...new Set(messageIds ?? [messageId ?? ""])].map((id) => open(id).id);
}

export function matchingMessages(db: Database, filter: Filter): MessageRecord[] {
  const keys: number[] = [];
  for (const { key } of matchingHits(db, filter, NEWEST_FIRST)) requireWithinLimit(keys.push(key));
  return messagesByKeys(db, keys);
}

function requireWithinLimit(count: number): void {
  if (count > MAX_BULK_MESSAGES) {
    throw new ApiError(
      "too_large",
      `One command takes at most ${MAX_BULK_MESSAGES} messages. Narrow it, by date for example.`,
    );
  }
}
