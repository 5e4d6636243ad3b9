/** The one evaluator behind search, mailbox lists, smart mailboxes, bulk commands and the `query` caveat. */
import type { Sort } from "../../model/page.ts";
import type { Database } from "../database.ts";
import { conditionOf, joinSql, type Sql, sql, VISIBLE } from "./condition.ts";
import type { Filter } from "./filter.ts";
import { type Ordering, planOf, select } from "./plan.ts";

/** A place in an ordering. `value` is null where the key alone gives the order. */
export type Position = { readonly value: string | number | null; readonly key: number };

export type Hit = Position & { readonly conversationId: string };

export const NEWEST_FIRST: Ordering = { sort: "date", order: "desc" };

const SORT_VALUES: Partial<Record<Sort, string>> = { from: "m.sort_from", subject: "m.sort_subject", size: "m.size" };

/** Lazily and in order, so a caller that stops early pays for what it took. `after` is not for relevance. */
export function* matchingHits(
  db: Database,
  filter: Filter,
  ordering: Ordering,
  after?: Position,
): IterableIterator<Hit> {
  const { text, values } = hitsQuery(db, filter, ordering, after);
  for (const [value, key, conversationId] of db.iterateTuples<[Hit["value"], number, string]>(text, ...values))
    yield { value, key, conversationId };
}

export function hitsQuery(db: Database, filter: Filter, ordering: Ordering, after?: Position): Sql {
  const column = SORT_VALUES[ordering.sort];
  const window = after && (ordering.order === "desc" ? { highest: after.key - 1 } : { lowest: after.key + 1 });
  const plan = planOf(db, filter, ordering, column ? undefined : window);
  const value = plan.score ?? column;
  const order = `${value ? `value ${ordering.order}, ` : ""}${plan.key} ${ordering.order}`;
  const columns = `${value ?? "NULL"} AS value, m.key, m.conversation_id AS conversationId`;
  return select(columns, plan, after && column ? [beyond(ordering, after)] : [], `ORDER BY ${order}`);
}

export function hasMatch(db: Database, filter: Filter): boolean {
  const { text, values } = select("1", planOf(db, filter, NEWEST_FIRST), [], "LIMIT 1");
  return db.value(text, ...values) !== undefined;
}

/** Those of the conversations that have a match at or before the position. */
export function conversationsUpTo(
  db: Database,
  ids: readonly string[],
  filter: Filter,
  ordering: Ordering,
  position: Position,
): string[] {
  const past = beyond(ordering, position);
  const { text, values } = joinSql(
    [sql(`NOT ${past.text}`, ...past.values), VISIBLE, conditionOf(filter, true)],
    " AND ",
  );
  return db.column(
    `SELECT c.value FROM json_each(?) c WHERE EXISTS (
       SELECT 1 FROM messages m INDEXED BY messages_by_conversation WHERE m.conversation_id = c.value AND ${text})`,
    JSON.stringify(ids),
    ...values,
  );
}

function beyond({ sort, order }: Ordering, { value, key }: Position): Sql {
  const past = order === "desc" ? "<" : ">";
  const column = SORT_VALUES[sort];
  return column ? sql(`(${column}, m.key) ${past} (?, ?)`, value, key) : sql(`m.key ${past} ?`, key);
}
