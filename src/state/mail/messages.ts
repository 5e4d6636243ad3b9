/**
 * A message's life in the visible state.
 *
 * - What shows is the base (the union of its copies) with its pending effects applied in order.
 * - Its row stays while it has a copy, or is the only home of content that was appended here.
 */
import { apply, changeSet, NOWHERE, type Placement, sameValues } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import type { IndexedMessage, MessageRecord } from "../../model/records.ts";
import { putContent, unindexText } from "../../store/contents.ts";
import { deleteConversationIfEmpty } from "../../store/conversations.ts";
import { type CopyRow, copiesOfMessage } from "../../store/copies.ts";
import { deleteMessage, fingerprintOf, getMessage, insertMessage, setPlacement } from "../../store/messages.ts";
import { targetsOfMessage } from "../../store/mutation-targets.ts";
import { freeKey, receivedAtOf } from "../../store/sort-key.ts";
import { bury } from "../../store/tombstones.ts";
import type { Transaction } from "../transaction.ts";
import { assertChange, isVisible } from "./assertions.ts";
import { isBin } from "./mailbox-state.ts";
import { joinConversation } from "./threading.ts";

export type NewMessage = {
  readonly id: string;
  readonly accountId: string;
  readonly message: IndexedMessage;
  readonly placement: Placement;
  /** Null where the server gave none that makes sense. */
  readonly receivedAt: number | null;
  /** See `freeKey`. */
  readonly rank: number | null;
  readonly serverId: string | null;
};

export function createMessage(tx: Transaction, cause: Cause, input: NewMessage): MessageRecord {
  const { id, accountId, message, placement } = input;
  const { facts } = message;
  const key = freeKey(tx.db, input.receivedAt ?? (facts.sentAt === null ? 0 : Date.parse(facts.sentAt)), input.rank);
  const conversationId = joinConversation(tx, accountId, message.threadLinks, cause);
  const record = {
    key,
    id,
    accountId,
    conversationId,
    conversationVersion: 0,
    receivedAt: receivedAtOf(key),
    ...placement,
    facts,
  };
  insertMessage(tx.db, record, isBinned(tx, placement), message, input.serverId);
  putContent(tx.db, key, message);
  tx.unindexed.set(key, message.search);
  return assertChange(tx, cause, null, record);
}

/** Makes `next` the visible placement. */
export function placeMessage(tx: Transaction, cause: Cause, record: MessageRecord, next: Placement): MessageRecord {
  const sameKeywords = !isVisible(next) || sameValues(record.keywords, next.keywords);
  if (sameKeywords && sameValues(record.mailboxIds, next.mailboxIds)) return record;
  setPlacement(tx.db, record, next, isBinned(tx, next));
  return assertChange(tx, cause, record, { ...record, mailboxIds: next.mailboxIds, keywords: next.keywords });
}

/** Derives the visible placement anew, after a change to the message's copies or pending effects. */
export function refreshMessage(tx: Transaction, cause: Cause, id: string): void {
  const record = getMessage(tx.db, id);
  if (!record) return;
  const copies = copiesOfMessage(tx.db, id);
  const targets = targetsOfMessage(tx.db, id);
  const effects = targets.filter((target) => target.state !== "failed").map((target) => target.effect);
  const placed = placeMessage(tx, cause, record, effects.reduce(apply, baseOf(copies)));
  if (copies.length > 0 || targets.some((target) => target.effect.kind === "append")) return;
  bury(tx.db, record.accountId, fingerprintOf(tx.db, id) ?? "", id, tx.now);
  eraseMessage(tx, placed);
}

export function eraseMessage(tx: Transaction, record: MessageRecord): void {
  deleteMessage(tx.db, record);
  if (!tx.unindexed.delete(record.key)) unindexText(tx.db, record.key);
  deleteConversationIfEmpty(tx.db, record.conversationId);
}

export function baseOf(copies: readonly CopyRow[]): Placement {
  const established = copies.filter((copy) => copy.state !== "joining");
  return (established.length > 0 ? established : copies).reduce<Placement>(
    (base, copy) => ({
      mailboxIds: changeSet(base.mailboxIds, copy.mailboxIds ?? [], []),
      keywords: changeSet(base.keywords, copy.keywords ?? [], []),
    }),
    NOWHERE,
  );
}

export function isBinned(tx: Transaction, { mailboxIds }: Placement): boolean {
  return mailboxIds.every((id) => isBin(tx.mailbox(id)?.base?.role));
}
