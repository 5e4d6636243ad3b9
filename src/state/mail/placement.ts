import { changeSet, NOWHERE, type Placement, sameValues } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import type { MessageRecord } from "../../model/records.ts";
import { unindexText } from "../../store/contents.ts";
import { deleteConversationIfEmpty } from "../../store/conversations.ts";
import type { CopyRow } from "../../store/copies.ts";
import { deleteMessage, setPlacement } from "../../store/messages.ts";
import { bury } from "../../store/tombstones.ts";
import type { Transaction } from "../transaction.ts";
import { assertChange, isVisible } from "./assertions.ts";
import { isBin } from "./mailbox-state.ts";

/** Makes `next` the visible placement. */
export function placeMessage(tx: Transaction, cause: Cause, record: MessageRecord, next: Placement): MessageRecord {
  const sameKeywords = !isVisible(next) || sameValues(record.keywords, next.keywords);
  if (sameKeywords && sameValues(record.mailboxIds, next.mailboxIds)) return record;
  setPlacement(tx.db, record, next, isBinned(tx, next));
  return assertChange(tx, cause, record, { ...record, mailboxIds: next.mailboxIds, keywords: next.keywords });
}

/** Erases a message that may yet come back, and would then have its old id. */
export function retireMessage(tx: Transaction, record: MessageRecord): void {
  bury(tx.db, record.id, tx.now);
  eraseMessage(tx, record);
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
