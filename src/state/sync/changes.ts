import { sameValues } from "../../model/commands.ts";
import { OWNER } from "../../model/grant.ts";
import type { ObservedCopy } from "../../model/remote.ts";
import type { AccountRow } from "../../store/accounts.ts";
import { getCollection, setCollectionCursor } from "../../store/collections.ts";
import {
  type CopyRow,
  copiesOfCollection,
  deleteCopy,
  getCopy,
  markCopiesChecked,
  putCopy,
} from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import { getMeta } from "../../store/meta.ts";
import { refreshMessage } from "../mail/messages.ts";
import { openAccount } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { mailboxIdsResolver } from "./mailbox-paths.ts";

export type Delta = { readonly present: readonly ObservedCopy[]; readonly removed: readonly string[] };
type Progress = { readonly cursor: string | null; readonly version: string | null };

const CLOCK_SKEW_MS = 10 * 60_000;
const DELIVERY_DELAY_MS = 24 * 3_600_000;

/** Reduces a whole listing to what differs from the base. It is a read, so that the writer is spared the rest. */
export function diffListing(
  db: Database,
  accountId: string,
  collectionId: number,
  listing: readonly ObservedCopy[],
): Delta {
  const mailboxIdsOf = mailboxIdsResolver(db, accountId);
  const differing = new Map(listing.map((copy) => [copy.remoteId, copy]));
  const removed: string[] = [];
  for (const known of copiesOfCollection(db, collectionId)) {
    const observed = differing.get(known.remoteId);
    if (observed && isSame(known, observedCopy(known, observed, mailboxIdsOf))) differing.delete(known.remoteId);
    if (!observed && !isLost(known)) removed.push(known.remoteId);
  }
  return { present: [...differing.values()], removed };
}

/** `progress` comes with the last chunk of an answer, so an answer that was cut short is asked for again. */
export function recordChanges(
  tx: Transaction,
  accountId: string,
  collectionId: number,
  delta: Delta,
  progress: Progress | null,
): void {
  const collection = getCollection(tx.db, collectionId);
  if (!collection) return;
  const mailboxIdsOf = mailboxIdsResolver(tx.db, accountId);
  const arrivesAfter = collection.initial ? null : earliestArrival(tx, openAccount(tx.db, OWNER, accountId));
  for (const observed of delta.present) {
    const { remoteId, rank } = observed;
    const known = getCopy(tx.db, collectionId, remoteId);
    const unfetched = {
      collectionId,
      remoteId,
      rank,
      state: "wanted",
      messageId: null,
      keywords: null,
      mailboxIds: null,
      arrivesAfter,
    } as const;
    const copy = observedCopy(known ?? unfetched, observed, mailboxIdsOf);
    if (known && isSame(known, copy)) continue;
    putCopy(tx.db, copy);
    if (copy.messageId !== null) refreshMessage(tx, "remote", copy.messageId);
  }
  for (const remoteId of delta.removed) {
    const known = getCopy(tx.db, collectionId, remoteId);
    if (!known || isLost(known)) continue;
    if (known.messageId === null) deleteCopy(tx.db, known);
    else putCopy(tx.db, { ...known, state: "missing" });
  }
  if (progress) markCopiesChecked(tx.db, collectionId);
  if (
    progress &&
    (collection.initial || progress.cursor !== collection.cursor || progress.version !== collection.version)
  ) {
    setCollectionCursor(tx.db, collectionId, progress.cursor, progress.version);
  }
  tx.touchedAccounts.add(accountId);
}

/**
 * Mail that shows up with an earlier time of receipt was imported or moved in, not delivered, or it was the news of
 * the daemon that ran before a restore. A time in the future was noted by a clock that has since been set back.
 */
function earliestArrival({ db, now }: Transaction, { createdAt, syncedAt }: AccountRow): number {
  const past = (time: number | null): number => (time === null || time > now ? 0 : time);
  const restoredAt = past(getMeta(db, "restoredAt"));
  return Math.max(past(createdAt) - CLOCK_SKEW_MS, past(syncedAt) - DELIVERY_DELAY_MS, restoredAt);
}

function observedCopy(
  known: CopyRow,
  observed: ObservedCopy,
  mailboxIdsOf: (paths: readonly string[]) => string[],
): CopyRow {
  return {
    ...known,
    state: isLost(known) ? "present" : known.state,
    keywords: observed.keywords ?? known.keywords,
    mailboxIds: observed.mailboxPaths ? mailboxIdsOf(observed.mailboxPaths) : known.mailboxIds,
  };
}

export function isLost({ state }: CopyRow): boolean {
  return state === "missing" || state === "gone";
}

function isSame(left: CopyRow, right: CopyRow): boolean {
  const same = (a: readonly string[] | null, b: readonly string[] | null): boolean =>
    a === b || (!!a && !!b && sameValues(a, b));
  return left.state === right.state && same(left.keywords, right.keywords) && same(left.mailboxIds, right.mailboxIds);
}
