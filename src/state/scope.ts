/** Every read and command finds what it names through these, so a token's caveats hold whichever route leads here. */

import { hasCode, notFound } from "../model/errors.ts";
import { forbidden, type Grant, isMailScoped, isWithin, OWNER } from "../model/grant.ts";
import type { MailboxState } from "../model/mailbox.ts";
import type { MessageRecord } from "../model/records.ts";
import { type AccountRow, getAccount } from "../store/accounts.ts";
import type { Database } from "../store/database.ts";
import { getMailbox } from "../store/mailboxes.ts";
import { getMessage } from "../store/messages.ts";
import { hasMatch } from "../store/search/evaluate.ts";
import { allOf, type Filter } from "../store/search/filter.ts";
import { getToken } from "../store/tokens.ts";
import { type Version, versionOfMessage } from "../store/versions.ts";
import { isVisible } from "./mail/assertions.ts";
import { resolveQuery } from "./reads/resolve-query.ts";

export function isRevoked(db: Database, { tokenId }: Grant): boolean {
  return tokenId !== OWNER.tokenId && !getToken(db, tokenId);
}

/** A request can take long to reach its transaction, and a revocation meanwhile finds nothing to cancel. */
export function requireUnrevoked(db: Database, grant: Grant): void {
  if (isRevoked(db, grant)) throw forbidden("The token has been revoked.");
}

function requireAccountInScope(grant: Grant, accountId: string): void {
  if (grant.homeAccountId !== null && grant.homeAccountId !== accountId) throw forbidden();
}

export function openAccount(db: Database, grant: Grant, accountId: string): AccountRow {
  requireAccountInScope(grant, accountId);
  const account = getAccount(db, accountId);
  if (!account || account.removing) throw notFound("account");
  return account;
}

/** A mailbox of another account is not told apart from one that does not exist. */
export function openMailbox(db: Database, accountId: string | null, mailboxId: string): MailboxState {
  const state = getMailbox(db, mailboxId)?.state;
  if (!state || (accountId !== null && state.accountId !== accountId)) throw notFound("mailbox in this account");
  return state;
}

/** The mail that exists for this grant. */
export function caveatFilter(db: Database, grant: Grant): Filter {
  const { homeAccountId, mailboxId, messageId } = grant;
  const filters = grant.queries.map((query) => resolveQuery(db, homeAccountId, query).filter);
  if (homeAccountId !== null) filters.push({ kind: "accounts", ids: [homeAccountId] });
  if (mailboxId !== null) filters.push({ kind: "mailboxes", ids: [mailboxId] });
  if (messageId !== null) filters.push({ kind: "message", id: messageId });
  return allOf(...filters);
}

/** Opens messages of one account. A token that is limited to some mail cannot tell a missing one from a hidden one. */
export function messageOpener(db: Database, grant: Grant, accountId: string): (messageId: string) => MessageRecord {
  openAccount(db, grant, accountId);
  const caveats = isMailScoped(grant) ? caveatFilter(db, grant) : null;
  return (id) => {
    const record = getMessage(db, id);
    const isOwnDraft = (): boolean => record?.mailboxIds.includes(ownVersion(db, grant, id)?.draftsId ?? "") ?? false;
    const named = allOf({ kind: "message", id }, { kind: "accounts", ids: [accountId] });
    if (caveats && !hasMatch(db, allOf(named, caveats)) && !isOwnDraft()) throw forbidden();
    if (!record || record.accountId !== accountId || !isVisible(record)) throw notFound("message");
    return record;
  };
}

export function isInScope(db: Database, grant: Grant, accountId: string, messageId: string): boolean {
  try {
    messageOpener(db, grant, accountId)(messageId);
    return true;
  } catch (error) {
    if (hasCode(error, "forbidden")) return false;
    throw error;
  }
}

/** The message's present version, if this token or one that descends from it wrote it. */
export function ownVersion(db: Database, grant: Grant, messageId: string): Version | undefined {
  const version = versionOfMessage(db, messageId);
  return version?.holder != null && isWithin(version.holder, grant.holder) ? version : undefined;
}
