/**
 * Picks the one index that drives a query; everything else is checked on the rows that it yields. SQLite cannot know
 * the size of a mailbox or the rarity of a word, so the choice is made here, from counts that stop at a bound.
 */
import type { Sort } from "../../model/page.ts";
import type { Database } from "../database.ts";
import { conditionOf, conjunction, enclosed, joinSql, matchCondition, type Sql, sql, VISIBLE } from "./condition.ts";
import { conjunctsOf, type Filter, setsOf } from "./filter.ts";
import { splitFullText } from "./full-text.ts";
import {
  hasFewer,
  isOrderedByKey,
  keysOf,
  type Measured,
  matchingKeys,
  roughMessageCount,
  smallestOf,
} from "./key-lists.ts";
import { type KeyRange, rangeOf, spansOf, withinAll } from "./key-range.ts";

export type Ordering = { readonly sort: Sort; readonly order: "asc" | "desc" };

export type Plan = {
  /** The FROM clause. It names `messages m`. */
  readonly source: Sql;
  /** The driver's own column for `m.key`, in whose order it yields rows. */
  readonly key: string;
  /** The column of each row's relevance, where the ordering is by that. */
  readonly score?: string;
  readonly conditions: readonly Sql[];
  /** Whether it visits few rows, however much mail there is. */
  readonly narrow: boolean;
};

type Driver = Omit<Plan, "narrow">;

/** Asking the full-text index about one row costs as much as stepping over this many of its hits. */
const HITS_PER_PROBE = 100;
const MAX_HITS_STEPPED_OVER = 10_000;
/** Weights of subject, from, to, cc, body, file name and list. bm25 is lower for a better match. */
const RELEVANCE = "-bm25(message_index, 8, 4, 2, 2, 1, 3, 1)";

const SORT_INDEXES: Partial<Record<Sort, string>> = {
  from: "messages_by_from",
  subject: "messages_by_subject",
  size: "messages_by_size",
};

/** `window` limits the keys further, as a cursor does. */
export function planOf(db: Database, filter: Filter, { sort, order }: Ordering, window: KeyRange = {}): Plan {
  const { match, scored, rest } = splitFullText(conjunctsOf(filter));
  const sortIndex = SORT_INDEXES[sort];
  const few = fewKeys(db, rest, match !== null || sortIndex !== undefined);
  const ranges = [window, ...rest.flatMap(rangeOf), ...(few ? [few] : spansOf(db, rest))];
  const tests = [VISIBLE, ...rest.filter(({ kind }) => kind !== "received").map((part) => conditionOf(part, !!few))];
  const planWith = (driver: Driver, ...more: Sql[]): Plan => ({
    ...driver,
    conditions: [...driver.conditions, ...tests, ...more],
    narrow: few !== undefined,
  });

  if (match !== null && sort === "relevance" && scored) return planWith(rankedDriver(match, ranges, few, order));
  if (match !== null && textDrives(db, match, few, sortIndex)) return planWith(textDriver(match, ranges, few));
  const driver = few
    ? keyDriver(enclosed("m.key IN", few.keys))
    : sortIndex
      ? indexDriver(sortIndex)
      : dateDriver(rest);
  return planWith(driver, withinAll(driver.key, ranges), ...(match === null ? [] : [matchCondition(match, !!few)]));
}

/**
 * Visiting a set costs its size. Meeting a page of it along another index costs 50 times the mail over its size. This
 * is where the two are equal.
 */
function smallSize(db: Database): number {
  return Math.ceil(Math.sqrt(50 * roughMessageCount(db))) + 1;
}

/** The smallest list of keys that must hold, if it is small. One that can drive in order with no rival is not measured. */
function fewKeys(db: Database, conjuncts: readonly Filter[], hasRival: boolean): Measured | undefined {
  const listed = conjuncts.filter(keysOf);
  if (!hasRival && listed.length <= 1 && listed.every(isOrderedByKey)) return undefined;
  const idFirst = listed.sort((a, b) => Number(b.kind === "message") - Number(a.kind === "message"));
  const lists = idFirst.flatMap((part) => keysOf(part) ?? []);
  const period = conjuncts.flatMap(rangeOf);
  if (period.length > 0) lists.push(enclosed("SELECT key FROM messages WHERE", withinAll("key", period)));
  return lists.length === 0 ? undefined : smallestOf(db, lists, smallSize(db));
}

function textDrives(db: Database, match: string, few: Measured | undefined, sortIndex: string | undefined): boolean {
  if (few)
    return (
      few.size > 1 && hasFewer(db, matchingKeys(match), Math.min(few.size * HITS_PER_PROBE, MAX_HITS_STEPPED_OVER))
    );
  // Sorting many hits would read the row of each. Listing their keys and walking the sort's index reads a page of rows.
  return sortIndex === undefined || hasFewer(db, matchingKeys(match), smallSize(db));
}

function dateDriver(conjuncts: readonly Filter[]): Driver {
  const thread = conjuncts.find((part) => part.kind === "thread");
  if (thread) return indexDriver("messages_by_conversation", sql("m.conversation_id = ?", thread.id));
  // Marks sort before mailbox ids, and are usually the smaller sets.
  const [set] = conjuncts
    .map(setsOf)
    .flatMap((names) => (names?.length === 1 ? names : []))
    .sort();
  if (set !== undefined) {
    const source = sql("message_sets s CROSS JOIN messages m ON m.key = s.key");
    return { source, key: "s.key", conditions: [sql("s.name = ?", set)] };
  }
  const [accountId] = conjuncts.flatMap((part) => (part.kind === "accounts" && part.ids.length === 1 ? part.ids : []));
  return accountId === undefined ? keyDriver() : indexDriver("messages_by_account", sql("m.account_id = ?", accountId));
}

function keyDriver(...conditions: Sql[]): Driver {
  return { source: sql("messages m NOT INDEXED"), key: "m.key", conditions };
}

function indexDriver(index: string, ...conditions: Sql[]): Driver {
  return { source: sql(`messages m INDEXED BY ${index}`), key: "m.key", conditions };
}

function textDriver(match: string, ranges: readonly KeyRange[], few: Measured | undefined): Driver {
  const source = sql("message_index(?) CROSS JOIN messages m ON m.key = message_index.rowid", match);
  const key = "message_index.rowid";
  return { source, key, conditions: [withinAll(key, ranges), ...(few ? [enclosed(`+${key} IN`, few.keys)] : [])] };
}

/** Ranks in the full-text index alone, so that only the rows of the page are read. LIMIT keeps the subquery apart. */
function rankedDriver(match: string, ranges: readonly KeyRange[], few: Measured | undefined, order: string): Driver {
  const source = joinSql(
    [
      sql(`(SELECT rowid AS key, ${RELEVANCE} AS score FROM message_index(?) WHERE`, match),
      joinSql(textDriver(match, ranges, few).conditions, " AND "),
      sql(`ORDER BY score ${order}, key ${order} LIMIT -1) r CROSS JOIN messages m ON m.key = r.key`),
    ],
    " ",
  );
  return { source, key: "r.key", score: "r.score", conditions: [] };
}

export function select(columns: string, plan: Plan, extra: readonly Sql[] = [], tail: string = ""): Sql {
  const where = conjunction([...plan.conditions, ...extra]);
  return joinSql([sql(`SELECT ${columns} FROM`), plan.source, sql("WHERE"), where, sql(tail)], " ");
}
