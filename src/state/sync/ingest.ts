import type { Placement } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import type { IndexedMessage } from "../../model/records.ts";
import type { FetchedCopy } from "../../model/remote.ts";
import { markTextless } from "../../store/allowance.ts";
import { getCollection } from "../../store/collections.ts";
import { type CopyRow, deleteCopy, getCopy, putCopy } from "../../store/copies.ts";
import { findSameMessage, setServerId } from "../../store/messages.ts";
import { exhume } from "../../store/tombstones.ts";
import { runRules } from "../automation/run-rules.ts";
import { createMessage, refreshMessage } from "../mail/messages.ts";
import { adoptServerCopy } from "../sending/server-copy.ts";
import type { Transaction } from "../transaction.ts";
import { supplyText } from "./allowance.ts";
import { mailboxIdsResolver } from "./mailbox-paths.ts";

export type FetchResult =
  | { readonly copy: FetchedCopy; readonly message: IndexedMessage }
  /** Asked for, and found to be deleted. */
  | { readonly deletedId: string };

/**
 * Stores a batch of copies; the `failed` ones were asked for and not given. One that is not wanted was removed or
 * stored meanwhile, or has come for its text.
 */
export function ingest(
  tx: Transaction,
  collectionId: number,
  failed: readonly string[],
  ...parts: FetchResult[][]
): void {
  const collection = getCollection(tx.db, collectionId);
  if (!collection) return;
  const { accountId, mailboxId } = collection;
  const mailboxIdsOf = mailboxIdsResolver(tx.db, accountId);
  const wanted = (remoteId: string): CopyRow[] => {
    const copy = getCopy(tx.db, collectionId, remoteId);
    return copy?.state === "wanted" ? [copy] : [];
  };
  const arrivals: string[] = [];
  const results = parts.flat();
  const deleted = results.filter((result) => "deletedId" in result).map(({ deletedId }) => deletedId);
  for (const { copy, message } of results.filter((result) => "copy" in result)) {
    const listed = getCopy(tx.db, collectionId, copy.remoteId);
    if (listed?.messageId && !copy.textless) supplyText(tx, listed.messageId, message);
    if (listed?.state !== "wanted") continue;
    // What a listing said wins: it may be newer than the fetch, and if it is older the next listing mends it.
    const placement = {
      mailboxIds: listed.mailboxIds ?? (copy.mailboxPaths ? mailboxIdsOf(copy.mailboxPaths) : [mailboxId ?? ""]),
      keywords: listed.keywords ?? copy.keywords,
    };
    const arrivalId = storeCopy(tx, accountId, { ...listed, ...placement }, copy, message);
    if (arrivalId !== null) arrivals.push(arrivalId);
  }
  for (const copy of deleted.flatMap(wanted)) deleteCopy(tx.db, copy);
  for (const copy of failed.flatMap(wanted)) putCopy(tx.db, { ...copy, state: "failed" });
  tx.touchedAccounts.add(accountId);
  runRules(tx, accountId, arrivals);
}

/** Returns the message's id if it is an arrival. */
function storeCopy(
  tx: Transaction,
  accountId: string,
  copy: CopyRow & Placement,
  fetched: FetchedCopy,
  message: IndexedMessage,
): string | null {
  const { serverId, receivedAt } = fetched;
  const isOldMail = copy.arrivesAfter === null;
  const knownId = findSameMessage(tx.db, accountId, serverId, message.fingerprint);
  if (knownId !== undefined) {
    if (serverId !== null) setServerId(tx.db, knownId, serverId);
    putCopy(tx.db, { ...copy, messageId: knownId, state: isOldMail ? "present" : "joining" });
    refreshMessage(tx, isOldMail ? "backfill" : "remote", knownId);
    return null;
  }
  if (adoptServerCopy(tx, accountId, copy, fetched, message)) return null;
  const formerId = exhume(tx.db, accountId, serverId, message.fingerprint);
  const id = formerId ?? tx.newId("m");
  const cause: Cause = isOldMail
    ? "backfill"
    : formerId === undefined && isArrival(tx, copy, receivedAt)
      ? "arrival"
      : "remote";
  const placement = { mailboxIds: copy.mailboxIds, keywords: copy.keywords };
  putCopy(tx.db, { ...copy, messageId: id, state: "present" });
  const { key } = createMessage(tx, cause, {
    id,
    accountId,
    message,
    placement,
    receivedAt,
    rank: isOldMail ? copy.rank : null,
    serverId,
  });
  if (fetched.textless) markTextless(tx.db, accountId, key);
  // Commands may still be waiting for it.
  if (formerId !== undefined) refreshMessage(tx, cause, id);
  return cause === "arrival" ? id : null;
}

function isArrival(tx: Transaction, copy: CopyRow & Placement, receivedAt: number | null): boolean {
  if (copy.keywords.includes("$draft") || (receivedAt ?? tx.now) < (copy.arrivesAfter ?? 0)) return false;
  const roles = copy.mailboxIds.map((id) => tx.mailbox(id)?.base?.role);
  return roles.includes("inbox") || !(roles.includes("sent") || roles.includes("drafts"));
}
