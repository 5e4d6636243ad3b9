import { isDeepStrictEqual } from "node:util";
import type { AccountState } from "../../model/account.ts";
import type { ApiErrorBody } from "../../model/error-body.ts";
import { type AccountRow, getAccount, setAccountState } from "../../store/accounts.ts";
import { countTextless } from "../../store/allowance.ts";
import { collectionsOf } from "../../store/collections.ts";
import { copiesInState } from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import { allowanceOf } from "../sync/allowance.ts";
import type { Transaction } from "../transaction.ts";

/** A few new messages are fetched in a moment, and would only make the status flicker. */
const BACKLOG_WORTH_SHOWING = 100;
const MAX_COUNTED_FAILURES = 1000;

const ALLOWANCE_SPENT: ApiErrorBody = {
  code: "provider_unavailable",
  message: "Today's allowance for old mail is spent, and the rest follows within it. New mail and commands go on.",
  details: { reason: "daily_allowance" },
};

function statusOf(db: Database, account: AccountRow): AccountState["status"] {
  const collections = collectionsOf(db, account.id);
  const wanted = collections.reduce((sum, collection) => sum + collection.wanted, countTextless(db, account.id));
  const total = collections.reduce((sum, collection) => sum + collection.copies, 0);
  const behind = wanted > (account.state?.status.state === "idle" ? BACKLOG_WORTH_SHOWING : 0);
  const progress = behind ? { done: total - wanted, total } : null;
  if (!account.enabled || account.removing) return { state: "disabled", error: null, progress };
  if ("error" in account.link) return { ...account.link, progress };
  if (behind && (allowanceOf(db, account.id)?.left ?? 1) <= 0)
    return { state: "throttled", error: ALLOWANCE_SPENT, progress };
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
