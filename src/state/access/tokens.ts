import { createHash, randomBytes } from "node:crypto";
import { scopeOf } from "../../model/caveats.ts";
import { ApiError, hasCode, notFound } from "../../model/errors.ts";
import { forbidden, type Grant, isMailScoped, isWithin, OWNER, requireAction, type Scope } from "../../model/grant.ts";
import type { List } from "../../model/page.ts";
import { tokenState } from "../../model/projections.ts";
import type { Caveats, TokenState } from "../../model/token.ts";
import { parseQuery } from "../../query/parse.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { getMailbox } from "../../store/mailboxes.ts";
import { getMessage } from "../../store/messages.ts";
import { getMeta, setMeta } from "../../store/meta.ts";
import { mutationsOfEntity } from "../../store/mutations.ts";
import { deleteTokensWithin, getToken, insertToken, type TokenRow, tokensWithin } from "../../store/tokens.ts";
import { messageOpener, openAccount, openMailbox, requireUnrevoked } from "../scope.ts";
import { cancelSendsWithin } from "../sending/conclude.ts";
import type { Transaction } from "../transaction.ts";

const MAX_TOKENS = 10_000;

/** The admin token's id, and the salt of the key that signs all tokens. `replace` ends every token there is. */
export function tokenRoot(tx: Transaction, replace: boolean): { adminId: string; salt: string } {
  if (replace) endTokensWithin(tx, OWNER.holder);
  const admin = tokensWithin(tx.db, OWNER.holder).find(({ holder }) => holder === OWNER.holder);
  const known = getMeta(tx.db, "tokenSalt");
  if (admin && known !== null) return { adminId: admin.id, salt: known };
  const root = { adminId: tx.newId("t"), salt: randomBytes(16).toString("base64url") };
  insertToken(tx.db, { id: root.adminId, name: "admin", holder: OWNER.holder, caveats: [], createdAt: tx.now });
  setMeta(tx.db, "tokenSalt", root.salt);
  return root;
}

/** The grant for a token whose signature holds, or null if it has been revoked. */
export function grantOf(db: Database, tokenId: string, caveats: readonly string[]): Grant | null {
  const token = getToken(db, tokenId);
  if (!token) return null;
  // Each caveat added offline is one more step down, so a narrowed token owns nothing of its parent's or siblings'.
  const steps = caveats
    .slice(token.caveats.length)
    .map((caveat) => `~${createHash("sha256").update(caveat).digest("base64url").slice(0, 16)}/`);
  const scope = scopeOf(caveats);
  const actions = scope.queries.every(isValidQuery) ? scope.actions : [];
  return { ...scope, actions, tokenId, holder: token.holder + steps.join(""), homeAccountId: homeAccountOf(db, scope) };
}

function isValidQuery(query: string): boolean {
  try {
    parseQuery(query, 0);
    return true;
  } catch (error) {
    if (hasCode(error, "invalid_query")) return false;
    throw error;
  }
}

/** The empty id, which no account has, stands for a mailbox or message that is gone. */
function homeAccountOf(db: Database, { accountId, mailboxId, messageId }: Scope): string | null {
  if (accountId !== null) return accountId;
  if (mailboxId !== null) return getMailbox(db, mailboxId)?.accountId ?? "";
  return messageId === null
    ? null
    : ((getMessage(db, messageId) ?? mutationsOfEntity(db, messageId)[0])?.accountId ?? "");
}

export function describeGrant(db: Database, grant: Grant): TokenState {
  return tokenState(getToken(db, grant.tokenId) ?? { id: grant.tokenId, name: "admin", createdAt: 0 }, grant);
}

/** `caveats` are the minter's own and then the `requested` ones, encoded. */
export function createToken(
  tx: Transaction,
  grant: Grant,
  name: string,
  requested: Caveats,
  caveats: readonly string[],
): string {
  requireAction(grant, "manage");
  requireUnrevoked(tx.db, grant);
  checkRequest(tx, grant, requested);
  if (tokensWithin(tx.db, OWNER.holder).length > MAX_TOKENS)
    throw new ApiError("conflict", `There can be at most ${MAX_TOKENS} tokens. Revoke some first.`);
  const id = tx.newId("t");
  insertToken(tx.db, { id, name, holder: `${grant.holder}${id}/`, caveats, createdAt: tx.now });
  return id;
}

function checkRequest({ db, now }: Transaction, grant: Grant, requested: Caveats): void {
  const { actions = [], accountId, mailboxId, messageId, query, expiresAt } = requested;
  for (const action of actions) requireAction(grant, action, "Minting such a token");
  for (const axis of ["mailboxId", "messageId"] as const) {
    if (grant[axis] !== null && grant[axis] !== (requested[axis] ?? grant[axis]))
      throw forbidden("A token cannot exceed its minter.");
  }
  const home = accountId === undefined ? grant.homeAccountId : openAccount(db, grant, accountId).id;
  if (mailboxId !== undefined) openMailbox(db, home, mailboxId);
  if (messageId !== undefined) {
    const owner = home ?? getMessage(db, messageId)?.accountId;
    if (owner === undefined) throw isMailScoped(grant) ? forbidden() : notFound("message");
    messageOpener(db, grant, owner)(messageId);
  }
  if (query !== undefined) parseQuery(query, now);
  if (expiresAt !== undefined && Date.parse(expiresAt) <= now)
    throw new ApiError("invalid_request", '"expiresAt" is in the past.');
}

/** Those minted by this token or by its descendants. */
export function listTokens(db: Database, grant: Grant): List<TokenState> {
  const minted = tokensWithin(db, grant.holder).filter(({ holder }) => holder !== grant.holder);
  return { items: minted.map((token: TokenRow) => tokenState(token, scopeOf(token.caveats))), seq: headSeq(db) };
}

/** Returns the holder under which all tokens have ended. */
export function revokeToken(tx: Transaction, grant: Grant, id: string): string {
  requireAction(grant, "manage");
  const token = getToken(tx.db, id);
  if (!token || !isWithin(token.holder, grant.holder)) throw notFound("token");
  if (token.holder === OWNER.holder)
    throw new ApiError("conflict", "The admin token cannot be revoked, only replaced.");
  endTokensWithin(tx, token.holder);
  return token.holder;
}

function endTokensWithin(tx: Transaction, holder: string): void {
  deleteTokensWithin(tx.db, holder);
  cancelSendsWithin(tx, holder);
}
