import type { ApiErrorBody } from "../../model/error-body.ts";
import { OWNER } from "../../model/grant.ts";
import { versionToken } from "../../model/projections.ts";
import { type AccountRow, changeAccountDetails } from "../../store/accounts.ts";
import { collectionsOf, deleteVanishedCollections } from "../../store/collections.ts";
import {
  type CopyRow,
  changeCopyStates,
  copiesInState,
  copiesOfMessage,
  deleteCopy,
  putCopy,
  wantedCopies,
} from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import { reportLink } from "../accounts.ts";
import { refreshMessage } from "../mail/messages.ts";
import { publish } from "../publish.ts";
import { openAccount } from "../scope.ts";
import { resolveUncertainSends } from "../sending/progress.ts";
import type { Transaction } from "../transaction.ts";
import { isLost } from "./changes.ts";

const SWEEP_CHUNK = 2000;
const SYNCED_AT_PRECISION_MS = 3_600_000;

/** The collections that hold the other copies of joining ones: if this was a move, they have lost one. */
export function collectionsInDoubt(db: Database, accountId: string): number[] {
  const joining = copiesInState(db, accountId, "joining", SWEEP_CHUNK);
  const others = joining
    .flatMap((copy) => copiesOfMessage(db, copy.messageId ?? ""))
    .filter((copy) => copy.state === "present");
  return [...new Set(others.map((copy) => copy.collectionId))];
}

export function hasCopiesIn(
  db: Database,
  accountId: string,
  states: readonly ("joining" | "missing" | "gone")[],
): boolean {
  return states.some((state) => copiesInState(db, accountId, state, 1).length > 0);
}

/**
 * Ends a round in which every collection was checked: one chunk of the copies that joined or left. A message gains
 * and loses its copies in one step, so a move made elsewhere is one assertion. Returns whether more remains.
 */
export function sweep(tx: Transaction, accountId: string): boolean {
  const joining = copiesInState(tx.db, accountId, "joining", SWEEP_CHUNK);
  // What is listed and not yet fetched may be the very messages that seem gone.
  const awaitsNews = collectionsOf(tx.db, accountId).some(
    ({ id }) => wantedCopies(tx.db, id, { news: true, limit: 1 }).length > 0,
  );
  const gone = joining.length > 0 || awaitsNews ? [] : copiesInState(tx.db, accountId, "gone", SWEEP_CHUNK);
  for (const copy of joining) settleCopies(tx, copy, isLost);
  for (const copy of gone) settleCopies(tx, copy, ({ state }) => state === "gone");
  deleteVanishedCollections(tx.db, accountId);
  return joining.length > 0 || gone.length === SWEEP_CHUNK;
}

function settleCopies(tx: Transaction, { messageId }: CopyRow, isDropped: (copy: CopyRow) => boolean): void {
  if (messageId === null) return;
  for (const copy of copiesOfMessage(tx.db, messageId)) {
    if (isDropped(copy)) deleteCopy(tx.db, copy);
    else if (copy.state === "joining") putCopy(tx.db, { ...copy, state: "present" });
  }
  refreshMessage(tx, "remote", messageId);
}

export function retryFailedCopies(tx: Transaction, accountId: string): void {
  changeCopyStates(tx.db, accountId, "failed", "wanted");
}

export function stateTokensOf(account: AccountRow): { message: string; mailbox: string } {
  return { message: versionToken(account.messageVersion), mailbox: versionToken(account.mailboxVersion) };
}

/** A routine pass that found nothing new leaves no event, or polling alone would fill the log. */
export function completePass(
  tx: Transaction,
  accountId: string,
  requested: boolean,
  warning: ApiErrorBody | undefined,
): void {
  resolveUncertainSends(tx, accountId);
  reportLink(tx, accountId, { state: "connected", ...(warning && { warning }) });
  tx.touchedAccounts.add(accountId);
  publish(tx);
  const account = openAccount(tx.db, OWNER, accountId);
  const stateTokens = stateTokensOf(account);
  const announced = JSON.stringify(stateTokens);
  const isNews = announced !== account.announced;
  if (isNews || requested) tx.emit("sync.completed", accountId, accountId, { stateTokens });
  if (isNews || tx.now - (account.syncedAt ?? 0) > SYNCED_AT_PRECISION_MS) {
    changeAccountDetails(tx.db, accountId, { announced, syncedAt: tx.now });
  }
}
