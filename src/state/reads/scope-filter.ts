import { type Grant, isMailScoped } from "../../model/grant.ts";
import type { PageRequest } from "../../model/page.ts";
import type { QueryNode } from "../../query/syntax.ts";
import type { Database } from "../../store/database.ts";
import { allOf, type Filter } from "../../store/search/filter.ts";
import { caveatFilter, openAccount, openMailbox } from "../scope.ts";
import { openSmartMailbox } from "../smart-mailboxes.ts";
import { resolveQuery } from "./resolve-query.ts";

type Filters = Pick<PageRequest, "accountId" | "mailboxId" | "messageId" | "smartMailboxId" | "q">;

export type ScopeFilter = {
  readonly filter: Filter;
  /** What was searched for, to highlight. */
  readonly syntax: QueryNode;
  readonly accountId: string | null;
  /** Set where the scope is exactly one mailbox, whose counter then gives the total. */
  readonly knownTotal: number | null;
};

/** A request's filters and the grant's caveats as one filter. */
export function scopeFilter(db: Database, grant: Grant, request: Filters, withBins: boolean = false): ScopeFilter {
  if (request.accountId !== undefined) openAccount(db, grant, request.accountId);
  const namedAccountId = request.accountId ?? grant.homeAccountId;
  const mailbox = request.mailboxId === undefined ? null : openMailbox(db, namedAccountId, request.mailboxId);
  const accountId = mailbox?.accountId ?? namedAccountId;
  const saved = request.smartMailboxId === undefined ? undefined : openSmartMailbox(db, request.smartMailboxId).query;
  const queries = [saved, request.q].flatMap((text) => (text?.trim() ? resolveQuery(db, accountId, text) : []));

  const filters = [caveatFilter(db, grant), ...queries.map((query) => query.filter)];
  if (mailbox) filters.push({ kind: "mailboxes", ids: [mailbox.id] });
  else if (accountId !== null) filters.push({ kind: "accounts", ids: [accountId] });
  if (request.messageId !== undefined) filters.push({ kind: "message", id: request.messageId });
  if (!withBins && !mailbox && request.messageId === undefined && !queries.some(({ named }) => named === "anywhere")) {
    const ids = queries.flatMap(({ named }) => named);
    filters.push(
      ids.length === 0
        ? { kind: "unbinned" }
        : { kind: "or", children: [{ kind: "unbinned" }, { kind: "mailboxes", ids }] },
    );
  }
  const isWholeMailbox = queries.length === 0 && request.messageId === undefined && !isMailScoped(grant);
  return {
    filter: allOf(...filters),
    syntax: { kind: "and", children: queries.map((query) => query.syntax) },
    accountId,
    knownTotal: isWholeMailbox ? (mailbox?.totalMessages ?? null) : null,
  };
}
