/**
 * Picks the one index that drives a query; everything else is checked on the rows that it yields. SQLite cannot know
 * the size of a mailbox or the rarity of a tag, so the choice is made here.
 */
import type { Sort } from "../../model/page.ts";
import type { Database } from "../database.ts";
import { conditionOf, joinSql, matchCondition, type Sql, sql, VISIBLE } from "./condition.ts";
import { conjunctsOf, type Filter } from "./filter.ts";
import { splitFullText } from "./full-text.ts";
import { boundedCount, keysOf, matchingKeys, setsOf } from "./key-lists.ts";
import { type KeyRange, rangeOf, rangeOfSet, withinAll } from "./key-range.ts";

export type Plan = {
  /** The FROM clause. It names `messages m`. */
  readonly source: Sql;
  /** The driver's own column for `m.key`, in whose order it yields rows. */
  readonly key: string;
  readonly conditions: readonly Sql[];
  /** Whether the driver yields few rows, however much mail there is. */
  readonly narrow: boolean;
  /** Whether the full-text index drives with words to look for, so that rows have a relevance. */
  readonly ranked: boolean;
};

type Driver = { readonly source: Sql; readonly key: string; readonly condition?: Sql };

/** Up to here it is cheaper to visit a whole set than to hope that another index meets it early. */
const SMALL_SET = 1000;

const SORT_INDEXES: Partial<Record<Sort, string>> = {
  from: "messages_by_from",
  subject: "messages_by_subject",
  size: "messages_by_size",
};

const BY_KEY: Driver = { source: sql("messages m NOT INDEXED"), key: "m.key" };

/** `window` limits the keys further, as a cursor does. */
export function planOf(db: Database, filter: Filter, sort: Sort, window: KeyRange = {}): Plan {
  const { match, scored, rest } = splitFullText(conjunctsOf(filter));
  const sortIndex = SORT_INDEXES[sort];
  const narrow =
    sort === "relevance" && scored ? undefined : narrowDriver(db, rest, match !== null || sortIndex !== undefined);
  // Sorting many hits would read the row of each. Listing their keys and walking the sort's index reads a page of rows.
  const textDrives = !narrow && match !== null && (!sortIndex || isSmall(db, matchingKeys(match)));
  const driver = narrow ?? (textDrives ? fullTextDriver(match) : sortIndex ? indexDriver(sortIndex) : dateDriver(rest));
  // A folder of old mail is reached without passing all the newer hits.
  const spans = textDrives ? rest.flatMap(onlySetOf).map((name) => rangeOfSet(db, name)) : [];
  const probe = narrow !== undefined;
  const conditions = [
    ...(driver.condition ? [driver.condition] : []),
    withinAll(driver.key, [window, ...rest.flatMap(rangeOf), ...spans]),
    VISIBLE,
    ...rest.filter((part) => part.kind !== "received").map((part) => conditionOf(part, probe)),
    ...(match !== null && !textDrives ? [matchCondition(match, probe)] : []),
  ];
  return { source: driver.source, key: driver.key, conditions, narrow: probe, ranked: textDrives && scored };
}

/** A driver that yields few rows. A lone set with nothing to compete against needs no measuring. */
function narrowDriver(db: Database, conjuncts: readonly Filter[], hasRival: boolean): Driver | undefined {
  const message = conjuncts.find((part) => part.kind === "message");
  if (message) return indexDriver("sqlite_autoindex_messages_1", sql("m.id = ?", message.id));
  const thread = conjuncts.find((part) => part.kind === "thread");
  if (thread) return indexDriver("messages_by_conversation", sql("m.conversation_id = ?", thread.id));
  const lists = conjuncts.flatMap((part) => keysOf(part) ?? []);
  if (!hasRival && lists.length === 1 && conjuncts.flatMap(onlySetOf).length === 1) return undefined;
  const [smallest] = lists
    .map((keys) => ({ keys, size: boundedCount(db, keys, SMALL_SET) }))
    .sort((a, b) => a.size - b.size);
  if (smallest && smallest.size < SMALL_SET)
    return { ...BY_KEY, condition: joinSql([sql("m.key IN ("), smallest.keys, sql(")")], "") };
  const period = conjuncts.flatMap(rangeOf);
  const keysInPeriod = joinSql([sql("SELECT key FROM messages WHERE"), withinAll("key", period)], " ");
  return hasRival && period.length > 0 && isSmall(db, keysInPeriod) ? BY_KEY : undefined;
}

function isSmall(db: Database, keys: Sql): boolean {
  return boundedCount(db, keys, SMALL_SET) < SMALL_SET;
}

function dateDriver(conjuncts: readonly Filter[]): Driver {
  // Marks sort before mailbox ids, and are usually the smaller sets.
  const [set] = conjuncts.flatMap(onlySetOf).sort();
  if (set !== undefined) return setDriver(set);
  const [accountId] = conjuncts.flatMap((part) => (part.kind === "accounts" && part.ids.length === 1 ? part.ids : []));
  return accountId === undefined ? BY_KEY : indexDriver("messages_by_account", sql("m.account_id = ?", accountId));
}

function onlySetOf(filter: Filter): readonly string[] {
  const sets = setsOf(filter);
  return sets?.length === 1 ? sets : [];
}

function indexDriver(index: string, condition?: Sql): Driver {
  return { source: sql(`messages m INDEXED BY ${index}`), key: "m.key", condition };
}

function setDriver(name: string): Driver {
  const source = sql("message_sets s CROSS JOIN messages m ON m.key = s.key");
  return { source, key: "s.key", condition: sql("s.name = ?", name) };
}

function fullTextDriver(match: string): Driver {
  const source = sql("message_index(?) CROSS JOIN messages m ON m.key = message_index.rowid", match);
  return { source, key: "message_index.rowid" };
}
