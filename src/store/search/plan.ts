/**
 * Picks the one index that drives a query; everything else is checked on the rows that it yields. SQLite cannot know
 * the size of a mailbox or the rarity of a tag, so the choice is made here.
 */
import type { Sort } from "../../model/page.ts";
import type { Database } from "../database.ts";
import { ATTACHMENT_SET, boundedSetSize, keywordSet, UNREAD_SET } from "../message-sets.ts";
import { conditionOf, matchCondition, receivedCondition, type Sql, sql } from "./condition.ts";
import { conjunctsOf, type Filter } from "./filter.ts";
import { splitFullText } from "./full-text.ts";

export type Plan = {
  /** The FROM clause. It names `messages m`. */
  readonly source: Sql;
  /** The driver's own column for `m.key`, in whose order it yields rows. */
  readonly key: string;
  readonly conditions: readonly Sql[];
  /** Whether the full-text index drives, so that rows have a relevance. */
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

export function planOf(db: Database, filter: Filter, sort: Sort): Plan {
  const { match, rest } = splitFullText(conjunctsOf(filter));
  const narrow =
    sort === "relevance" && match !== null ? undefined : narrowDriver(db, rest, match !== null || sort !== "date");
  const ranked = narrow === undefined && match !== null;
  const driver = narrow ?? (match === null ? wideDriver(rest, sort) : fullTextDriver(match));
  const probe = narrow !== undefined;
  const conditions = [
    sql("m.mailbox_ids <> ''"),
    ...(driver.condition ? [driver.condition] : []),
    ...rest.map((part) => (part.kind === "received" ? receivedCondition(driver.key, part) : conditionOf(part, probe))),
    ...(match !== null && !ranked ? [matchCondition(match, probe)] : []),
  ];
  return { source: driver.source, key: driver.key, conditions, ranked };
}

/** A driver that yields few rows. A lone set with nothing to compete against needs no measuring. */
function narrowDriver(db: Database, conjuncts: readonly Filter[], hasRival: boolean): Driver | undefined {
  const message = conjuncts.find((part) => part.kind === "message");
  if (message) return indexDriver("sqlite_autoindex_messages_1", sql("m.id = ?", message.id));
  const thread = conjuncts.find((part) => part.kind === "thread");
  if (thread) return indexDriver("messages_by_conversation", sql("m.conversation_id = ?", thread.id));
  const sets = conjuncts.flatMap(setOf);
  if (sets.length === 1 && !hasRival) return undefined;
  const [smallest] = sets
    .map((name) => ({ name, size: boundedSetSize(db, name, SMALL_SET) }))
    .sort((a, b) => a.size - b.size);
  return smallest && smallest.size < SMALL_SET ? setDriver(smallest.name) : undefined;
}

function wideDriver(conjuncts: readonly Filter[], sort: Sort): Driver {
  const sortIndex = SORT_INDEXES[sort];
  if (sortIndex) return indexDriver(sortIndex);
  // Marks sort before mailbox ids, and are usually the smaller sets.
  const [set] = conjuncts.flatMap(setOf).sort();
  if (set !== undefined) return setDriver(set);
  const [accountId] = conjuncts.flatMap((part) => (part.kind === "accounts" && part.ids.length === 1 ? part.ids : []));
  if (accountId !== undefined) return indexDriver("messages_by_account", sql("m.account_id = ?", accountId));
  return { source: sql("messages m NOT INDEXED"), key: "m.key" };
}

function setOf(filter: Filter): string[] {
  if (filter.kind === "mailboxes") return filter.ids.length <= 1 ? [filter.ids[0] ?? ""] : [];
  if (filter.kind === "attachment") return [ATTACHMENT_SET];
  if (filter.kind === "keyword") return filter.keyword === "$seen" ? [] : [keywordSet(filter.keyword)];
  return filter.kind === "not" && filter.child.kind === "keyword" && filter.child.keyword === "$seen"
    ? [UNREAD_SET]
    : [];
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
