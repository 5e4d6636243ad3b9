import { OWNER } from "../../model/grant.ts";
import type { IndexedMessage } from "../../model/records.ts";
import { addDownload, downloadedInADay, unmarkTextless } from "../../store/allowance.ts";
import { getContent, putContent, unindexText } from "../../store/contents.ts";
import type { Database } from "../../store/database.ts";
import { getMessage, replaceFacts } from "../../store/messages.ts";
import { assertChange } from "../mail/assertions.ts";
import { openAccount } from "../scope.ts";
import type { Transaction } from "../transaction.ts";

export type Allowance = {
  /** In bytes. */
  readonly daily: number;
  readonly left: number;
  /** Only where the server has an id for each message, since headers alone do not tell messages apart. */
  readonly listsFirst: boolean;
};

/** How much old mail the account may download. Null if there is no limit. */
export function allowanceOf(db: Database, accountId: string): Allowance | null {
  const { scope, traits } = openAccount(db, OWNER, accountId);
  const megabytes = scope.dailyMegabytes ?? traits.dailyMegabytes;
  if (megabytes === undefined) return null;
  const daily = megabytes * 1_000_000;
  const left = daily - downloadedInADay(db, accountId, Date.now());
  return { daily, left, listsFirst: traits.dailyMegabytes !== undefined };
}

export function recordDownload(tx: Transaction, accountId: string, bytes: number): void {
  addDownload(tx.db, accountId, tx.now, bytes);
  tx.touchedAccounts.add(accountId);
}

/** Completes a message that was stored from its headers alone. Any other is left as it is. */
export function supplyText(tx: Transaction, messageId: string, message: IndexedMessage): void {
  const before = getMessage(tx.db, messageId);
  if (!before || !unmarkTextless(tx.db, before.key)) return;
  const { key, accountId } = before;
  const cached = getContent(tx.db, key);
  replaceFacts(tx.db, before, message);
  putContent(tx.db, key, cached?.whole && !message.content.whole ? { ...message, content: cached } : message);
  if (!tx.unindexed.has(key)) unindexText(tx.db, key);
  tx.unindexed.set(key, message.search);
  assertChange(tx, "backfill", before, { ...before, facts: message.facts });
  tx.touchedAccounts.add(accountId);
}
