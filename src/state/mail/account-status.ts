import { isDeepStrictEqual } from "node:util";
import type { AccountState } from "../../model/account.ts";
import type { ApiErrorBody } from "../../model/error-body.ts";
import { type AccountRow, getAccount, setAccountState } from "../../store/accounts.ts";
import { collectionsOf } from "../../store/collections.ts";
import { copiesInState } from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import type { Transaction } from "../transaction.ts";

/** A few new messages are fetched in a moment, and would only make the status flicker. */
const BACKLOG_WORTH_SHOWING = 100;
const MAX_COUNTED_FAILURES = 1000;

function statusOf(db: Database, account: AccountRow): AccountState["status"] {
  const collections = collectionsOf(db, account.id);
  const wanted = collections.reduce((sum, collection) => sum + collection.wanted, 0);
  const total = collections.reduce((sum, collection) => sum + collection.copies, 0);
  const behind = wanted > (account.state?.status.state === "idle" ? BACKLOG_WORTH_SHOWING : 0);
  const progress = behind ? { done: total - wanted, total } : null;
  if (!account.enabled || account.removing) return { state: "disabled", error: null, progress };
  if ("error" in account.link) return { ...account.link, progress };
  const state = behind || account.link.state === "starting" ? "syncing" : "idle";
  return { state, error: account.link.warning ?? fetchFailure(db, account.id), progress };
}

function fetchFailure(db: Database, accountId: string): ApiErrorBody | null {
  const count = copiesInState(db, accountId, "failed", MAX_COUNTED_FAILURES).length;
  if (count === 0) return null;
  const message = `The server lists ${count} ${count === 1 ? "message" : "messages"} that it will not hand over. letterd keeps trying.`;
  return { code: "provider_error", message, details: { reason: "unreadable_messages", count } };
}

export function publishAccount(tx: Transaction, id: string): void {
  const account = getAccount(tx.db, id);
  if (!account) return;
  const { name, email, kind } = account;
  const after: AccountState = { id, name, email, provider: { kind }, status: statusOf(tx.db, account) };
  if (isDeepStrictEqual(account.state, after)) return;
  setAccountState(tx.db, id, after);
  tx.emit("account.changed", id, id, { id, before: account.state, after });
}
