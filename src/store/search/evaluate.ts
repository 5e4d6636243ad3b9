/** The one evaluator behind search, mailbox lists, smart mailboxes, bulk commands and the `query` caveat. */
import type { Sort } from "../../model/page.ts";
import type { Database } from "../database.ts";
import { INTEGER_PARAMETER, joinSql, type Sql, sql } from "./condition.ts";
import type { Filter } from "./filter.ts";
import { type Plan, planOf } from "./plan.ts";

export type Ordering = { readonly sort: Sort; readonly order: "asc" | "desc" };

/** A place in an ordering. `value` is null where the key alone gives the order. */
export type Position = { readonly value: string | number | null; readonly key: number };

export type Hit = Position & { readonly conversationId: string };

export const NEWEST_FIRST: Ordering = { sort: "date", order: "desc" };

const SORT_VALUES: Partial<Record<Sort, string>> = { from: "m.sort_from", subject: "m.sort_subject", size: "m.size" };
/** Weights of subject, from, to, cc, body, file name and list. bm25 is lower for a better match. */
const RELEVANCE = "-bm25(message_index, 8, 4, 2, 2, 1, 3, 1)";

/** Lazily and in order, so a caller that stops early pays for what it took. `after` is not for relevance. */
export function matchingHits(
  db: Database,
  filter: Filter,
  ordering: Ordering,
  after?: Position,
): IterableIterator<Hit> {
  const { text, values } = hitsQuery(db, filter, ordering, after);
  return db.iterate(text, ...values);
}

export function hitsQuery(db: Database, filter: Filter, ordering: Ordering, after?: Position): Sql {
  const plan = planOf(db, filter, ordering.sort);
  const value = ordering.sort === "relevance" && plan.ranked ? RELEVANCE : SORT_VALUES[ordering.sort];
  const order = `${value ? `value ${ordering.order}, ` : ""}${plan.key} ${ordering.order}`;
  const columns = `${value ?? "NULL"} AS value, m.key, m.conversation_id AS conversationId`;
  return select(columns, plan, after ? [beyond(plan, ordering, after)] : [], `ORDER BY ${order}`);
}

/** With `upTo`, only a match at or before that position counts. */
export function hasMatch(db: Database, filter: Filter, upTo?: { ordering: Ordering; position: Position }): boolean {
  const plan = planOf(db, filter, "date");
  const bound = upTo && beyond(plan, upTo.ordering, upTo.position);
  const { text, values } = select("1", plan, bound ? [sql(`NOT (${bound.text})`, ...bound.values)] : [], "LIMIT 1");
  return db.value(text, ...values) !== undefined;
}

export function countMatches(db: Database, filter: Filter, unit: "messages" | "conversations"): number {
  const count = unit === "messages" ? "count(*)" : "count(DISTINCT +m.conversation_id)";
  const { text, values } = select(count, planOf(db, filter, "date"), [], "");
  return db.value<number>(text, ...values) ?? 0;
}

function beyond(plan: Plan, { sort, order }: Ordering, { value, key }: Position): Sql {
  const past = order === "desc" ? "<" : ">";
  const column = SORT_VALUES[sort];
  return column
    ? sql(`(${column}, m.key) ${past} (?, ?)`, value, key)
    : sql(`${plan.key} ${past} ${INTEGER_PARAMETER}`, key);
}

function select(columns: string, plan: Plan, extra: readonly Sql[], tail: string): Sql {
  const where = joinSql([...plan.conditions, ...extra], " AND ");
  return joinSql([sql(`SELECT ${columns} FROM`), plan.source, sql("WHERE"), where, sql(tail)], " ");
}
