import { type Encoded, encodeWithList } from "../../model/encoded.ts";
import { ApiError } from "../../model/errors.ts";
import { type Grant, requireAction } from "../../model/grant.ts";
import { DEFAULT_PAGE_SIZE } from "../../model/limits.ts";
import type { ConversationPage, MessagePage, PageRequest, QueryScope } from "../../model/page.ts";
import { messageSummaryJson } from "../../model/projections.ts";
import { snippetFor } from "../../query/snippet.ts";
import { hasBacklog } from "../../store/collections.ts";
import { getText } from "../../store/contents.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { messagesByKeys, unparsedByKeys } from "../../store/messages.ts";
import { countMatches } from "../../store/search/count.ts";
import { conversationsUpTo, type Hit, matchingHits, type Position } from "../../store/search/evaluate.ts";
import type { Filter } from "../../store/search/filter.ts";
import { receivedAtOf } from "../../store/sort-key.ts";
import { envelopeOf, requireWholeConversations } from "./conversations.ts";
import { decodeCursor, encodeCursor, takePage } from "./cursor.ts";
import { scopeFilter } from "./scope-filter.ts";

export function messagePage(
  db: Database,
  grant: Grant,
  kind: Exclude<QueryScope["kind"], "conversations">,
  request: PageRequest,
): Encoded<MessagePage> {
  const { hits, ...page } = evaluatePage(db, grant, kind, request);
  return encodeWithList(page, "items", unparsedByKeys(db, keysOf(hits)).map(messageSummaryJson));
}

export function conversationPage(db: Database, grant: Grant, request: PageRequest): Encoded<ConversationPage> {
  requireWholeConversations(grant);
  const { hits, ...page } = evaluatePage(db, grant, "conversations", request);
  const envelopes = hits.map(({ conversationId }) => JSON.stringify(envelopeOf(db, grant, conversationId)));
  const placedAt = hits.map(({ key }) => new Date(receivedAtOf(key)).toISOString());
  return encodeWithList({ ...page, placedAt }, "items", envelopes);
}

function keysOf(hits: readonly Hit[]): number[] {
  return hits.map(({ key }) => key);
}

function evaluatePage(
  db: Database,
  grant: Grant,
  kind: QueryScope["kind"],
  request: PageRequest,
): Omit<MessagePage, "items"> & { hits: Hit[] } {
  requireAction(grant, "read");
  const scope = canonicalScope(kind, request);
  // An account's plain list is no search, so it leaves nothing out.
  const { filter, syntax, accountId, knownTotal } = scopeFilter(
    db,
    grant,
    request,
    kind === "mailbox" && scope.q === null,
  );
  const after = request.cursor === undefined ? undefined : decodeCursor(scope, request.cursor);
  const limit = request.limit ?? DEFAULT_PAGE_SIZE;
  const { hits, next } = (scope.sort === "relevance" ? rankedHits : sortedHits)(db, { filter, scope, after, limit });
  const total = (): number =>
    kind === "conversations" ? countMatches(db, filter, kind) : (knownTotal ?? countMatches(db, filter, "messages"));
  const snippets = (): MessagePage["snippets"] =>
    messagesByKeys(db, keysOf(hits)).map(({ id, key, facts }) => ({
      messageId: id,
      ...snippetFor(syntax, { subject: facts.subject, text: getText(db, key) }),
    }));
  return {
    scope,
    hits,
    nextCursor: next ? encodeCursor(scope, next) : null,
    seq: headSeq(db),
    complete: !hasBacklog(db, accountId, scope.mailboxId),
    ...(request.total && { total: total() }),
    ...(request.snippets && { snippets: snippets() }),
  };
}

function canonicalScope(kind: QueryScope["kind"], request: PageRequest): QueryScope {
  const {
    accountId = null,
    mailboxId = null,
    messageId = null,
    smartMailboxId = null,
    sort = "date",
    order = "desc",
  } = request;
  const q = request.q?.trim().replace(/\s+/g, " ") || null;
  if (sort === "relevance" && q === null && smartMailboxId === null)
    throw new ApiError("invalid_request", 'Sorting by relevance needs "q".');
  return { kind, accountId, mailboxId, messageId, smartMailboxId, q, sort, order };
}

type Question = {
  readonly filter: Filter;
  readonly scope: QueryScope;
  readonly after?: Position;
  readonly limit: number;
};
type Window = { readonly hits: Hit[]; readonly next: Position | undefined };

/** A conversation stands where its first matching message does, so one that matched before the cursor is past. */
function sortedHits(db: Database, { filter, scope, after, limit }: Question): Window {
  const isFirst = firstOfItsKind(scope);
  const hits = matchingHits(db, filter, scope, after);
  if (!after || scope.kind !== "conversations") {
    const { items, last } = takePage(hits, limit, isFirst);
    return { hits: items, next: last };
  }
  // Asked a page at a time, since one question may cost a whole search.
  const withoutPast = (batch: Hit[]): Hit[] => {
    const past = new Set(
      conversationsUpTo(
        db,
        batch.map(({ conversationId }) => conversationId),
        filter,
        scope,
        after,
      ),
    );
    return batch.filter(({ conversationId }) => !past.has(conversationId));
  };
  const kept: Hit[] = [];
  const batch: Hit[] = [];
  for (const hit of hits) {
    if (isFirst(hit) && batch.push(hit) > limit) kept.push(...withoutPast(batch.splice(0)));
    if (kept.length > limit) break;
  }
  const { items, last } = takePage([...kept, ...withoutPast(batch)], limit, () => true);
  return { hits: items, next: last };
}

/**
 * A score depends on all other mail: it drifts as mail arrives, and it would tell a scoped token about mail outside
 * its scope. So this cursor names the last row, with its offset for when that row has gone.
 */
function rankedHits(db: Database, { filter, scope, after, limit }: Question): Window {
  const isFirst = firstOfItsKind(scope);
  const ranked: Hit[] = [];
  let start = after ? undefined : 0;
  for (const hit of matchingHits(db, filter, scope)) {
    if (!isFirst(hit)) continue;
    ranked.push(hit);
    if (hit.key === after?.key) start = ranked.length;
    if (start !== undefined && ranked.length > start + limit) break;
  }
  start ??= Math.max(Number(after?.value) - 1 || 0, 0);
  const { items, last } = takePage(ranked.slice(start), limit, () => true);
  return { hits: items, next: last && { value: start + limit, key: last.key } };
}

function firstOfItsKind({ kind }: QueryScope): (hit: Hit) => boolean {
  const seen = new Set<string>();
  return ({ conversationId }) => kind !== "conversations" || seen.size < seen.add(conversationId).size;
}
