import { isDeepStrictEqual } from "node:util";
import type { AccountState } from "../model/account.ts";
import { ApiError, notFound } from "../model/errors.ts";
import { type Grant, OWNER } from "../model/grant.ts";
import type { List } from "../model/page.ts";
import { accountFor } from "../model/projections.ts";
import {
  type AccountDetails,
  accountIdByIdentity,
  allAccounts,
  changeAccountDetails,
  getAccount,
  getSealedConfig,
  insertAccount,
  type Link,
  type SealedConfig,
  setSealedConfig,
} from "../store/accounts.ts";
import { collectionsOf, forgetCollectionVersions, setCollectionPath } from "../store/collections.ts";
import { loseAllCopies } from "../store/copies.ts";
import type { Database } from "../store/database.ts";
import { headSeq } from "../store/events.ts";
import { someMessagesOfAccount } from "../store/messages.ts";
import { beginCompaction, continueCompaction, deleteAccount, deleteAccountRows } from "../store/purge.ts";
import { eraseMessage } from "./mail/messages.ts";
import { publish } from "./publish.ts";
import { openAccount, requireUnrevoked } from "./scope.ts";
import type { Transaction } from "./transaction.ts";

export type { AccountRow, Link, SealedConfig } from "../store/accounts.ts";

const PURGE_CHUNK = 1000;

export function listAccounts(db: Database, grant: Grant, accountId: string | undefined): List<AccountState> {
  const shown = allAccounts(db).filter(({ id }) => id === (accountId ?? id) && id === (grant.homeAccountId ?? id));
  return { items: shown.flatMap(({ state }) => (state ? accountFor(grant, state) : [])), seq: headSeq(db) };
}

export function accountState(db: Database, grant: Grant, accountId: string): AccountState {
  const { state } = openAccount(db, grant, accountId);
  if (!state) throw notFound("account");
  return accountFor(grant, state);
}

export function refuseDuplicate(db: Database, identity: string, exceptId?: string): void {
  const accountId = accountIdByIdentity(db, identity);
  if (accountId !== undefined && accountId !== exceptId) {
    throw new ApiError("conflict", "This account has been added already.", { accountId });
  }
}

export function createAccount(
  tx: Transaction,
  grant: Grant,
  account: Pick<AccountDetails, "name" | "email" | "kind" | "scope">,
  config: SealedConfig,
): AccountState {
  requireUnrevoked(tx.db, grant);
  refuseDuplicate(tx.db, config.identity);
  const id = tx.newId("a");
  const details: AccountDetails = {
    ...account,
    enabled: true,
    removing: false,
    traits: { labels: false, separator: null },
    link: { state: "starting" },
    createdAt: tx.now,
    syncedAt: null,
    announced: null,
  };
  insertAccount(tx.db, id, config, details, tx.seq);
  return publishedAccount(tx, id);
}

export function changeAccount(
  tx: Transaction,
  grant: Grant,
  accountId: string,
  change: Partial<Pick<AccountDetails, "name" | "enabled" | "scope" | "link">>,
  config: SealedConfig | null,
): AccountState {
  requireUnrevoked(tx.db, grant);
  openAccount(tx.db, grant, accountId);
  if (config) {
    refuseDuplicate(tx.db, config.identity, accountId);
    if (getSealedConfig(tx.db, accountId)?.identity !== config.identity) distrustRemoteIds(tx.db, accountId);
    setSealedConfig(tx.db, accountId, config);
  }
  if (change.scope) forgetCollectionVersions(tx.db, accountId);
  changeAccountDetails(tx.db, accountId, change);
  return publishedAccount(tx, accountId);
}

/** Another server may use the same remote ids for other mail. Messages are matched again by content. */
function distrustRemoteIds(db: Database, accountId: string): void {
  for (const { id } of collectionsOf(db, accountId)) {
    setCollectionPath(db, id, null);
    loseAllCopies(db, id);
  }
}

export function reportLink(tx: Transaction, accountId: string, link: Link): void {
  const account = getAccount(tx.db, accountId);
  if (!account || isDeepStrictEqual(account.link, link)) return;
  changeAccountDetails(tx.db, accountId, { link });
  tx.touchedAccounts.add(accountId);
}

function publishedAccount(tx: Transaction, id: string): AccountState {
  tx.touchedAccounts.add(id);
  publish(tx);
  return accountState(tx.db, OWNER, id);
}

/** From here on the account cannot be opened, and a restart goes on with its removal. */
export function beginRemoval(tx: Transaction, accountId: string): void {
  changeAccountDetails(tx.db, accountId, { removing: true });
  tx.touchedAccounts.add(accountId);
}

/** One chunk of an account's rows. Returns whether more remain. */
export function continueRemoval(tx: Transaction, accountId: string): boolean {
  const messages = someMessagesOfAccount(tx.db, accountId, PURGE_CHUNK);
  for (const record of messages) eraseMessage(tx, record);
  if (messages.length > 0 || deleteAccountRows(tx.db, accountId, PURGE_CHUNK * 5) > 0) return true;
  beginCompaction(tx.db);
  return false;
}

/** One chunk of the traces that those rows left, and last the account itself. Returns whether more remains. */
export function finishRemoval(tx: Transaction, accountId: string): boolean {
  const account = getAccount(tx.db, accountId);
  if (!account) return false;
  if (continueCompaction(tx.db, PURGE_CHUNK) || tx.db.shrink(PURGE_CHUNK * 5) > 0) return true;
  deleteAccount(tx.db, accountId);
  tx.emit("account.changed", accountId, accountId, { id: accountId, before: account.state, after: null });
  return false;
}
