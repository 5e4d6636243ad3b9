import { setScopeVersion } from "../store/accounts.ts";
import { changeContact } from "../store/contacts.ts";
import type { Database } from "../store/database.ts";
import { queueDeliveries } from "./automation/deliveries.ts";
import { publishAccount } from "./mail/account-status.ts";
import { publishMailbox } from "./mail/mailbox-state.ts";
import { flushIndex } from "./mail/text-index.ts";
import { Transaction } from "./transaction.ts";

/** States the mailboxes and accounts that the transaction has touched so far. Returns the seq that includes them. */
export function publish(tx: Transaction): number {
  for (const [id, counts] of tx.touchedMailboxes) publishMailbox(tx, id, counts);
  for (const id of tx.touchedAccounts) publishAccount(tx, id);
  for (const [id, seq] of tx.messageVersions) setScopeVersion(tx.db, id, "message", seq);
  tx.touchedMailboxes.clear();
  tx.touchedAccounts.clear();
  tx.messageVersions.clear();
  return tx.seq;
}

/** Runs one write to its end. The caller holds the database transaction. */
export function runWrite<Result>(db: Database, work: (tx: Transaction) => Result): Result {
  const tx = new Transaction(db);
  const startSeq = tx.seq;
  const result = work(tx);
  publish(tx);
  for (const change of tx.contacts.values()) changeContact(db, change);
  tx.saveCounters();
  flushIndex(tx);
  if (tx.seq > startSeq) queueDeliveries(db, startSeq);
  return result;
}
