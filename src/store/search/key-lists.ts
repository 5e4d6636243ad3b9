/** Filters that an index answers by itself, without reading a message's row. */
import type { Database, SqlValue } from "../database.ts";
import { enclosed, joinSql, type Sql, sql } from "./condition.ts";
import { type Filter, setsOf } from "./filter.ts";
import { matchExpression } from "./full-text.ts";
import type { KeyRange } from "./key-range.ts";

/** A list of keys with its length and its ends. */
export type Measured = KeyRange & { readonly keys: Sql; readonly size: number };

const LIST = "(SELECT value FROM json_each(?))";

/** A query for each matching `key`, in no order. It may include hidden messages, and a union may repeat a key. */
export function keysOf(filter: Filter): Sql | null {
  const sets = setsOf(filter);
  if (sets?.length === 1) return sql("SELECT key FROM message_sets WHERE name = ?", ...sets);
  if (sets) return sql(`SELECT key FROM message_sets WHERE name IN ${LIST}`, JSON.stringify(sets));
  const where = (index: string, test: string, value: SqlValue): Sql =>
    sql(`SELECT key FROM messages INDEXED BY ${index} WHERE ${test}`, value);
  switch (filter.kind) {
    case "message":
      return sql("SELECT key FROM messages WHERE id = ?", filter.id);
    case "thread":
      return where("messages_by_conversation", "conversation_id = ?", filter.id);
    case "accounts":
      return filter.ids.length === 1
        ? where("messages_by_account", "account_id = ?", filter.ids[0] ?? "")
        : where("messages_by_account", `account_id IN ${LIST}`, JSON.stringify(filter.ids));
    case "or":
      return unionOf(filter.children);
    case "size":
      return where("messages_by_size", `size ${filter.comparison === "larger" ? ">" : "<"} ?`, filter.bytes);
    default:
      return null;
  }
}

/** Whether its index holds the keys in order, so that one can be looked up. */
export function isOrderedByKey(filter: Filter): boolean {
  return filter.kind === "thread" || (filter.kind === "accounts" ? filter.ids : setsOf(filter))?.length === 1;
}

function unionOf(options: readonly Filter[]): Sql | null {
  const lists = options.flatMap((option) => {
    const expression = matchExpression(option);
    return (expression === null ? keysOf(option) : matchingKeys(expression)) ?? [];
  });
  return lists.length < options.length ? null : enclosed("SELECT key FROM", joinSql(lists, " UNION ALL "));
}

export function matchingKeys(expression: string): Sql {
  return sql("SELECT rowid AS key FROM message_index(?)", expression);
}

/** Too high where mail was deleted, which is good enough to plan by. */
export function roughMessageCount(db: Database): number {
  return db.value<number | null>("SELECT max(id) FROM message_contents") ?? 0;
}

export function hasFewer(db: Database, keys: Sql, limit: number): boolean {
  return smallestOf(db, [keys], limit) !== undefined;
}

/** The shortest list, if it is shorter than `limit`. No list is read further than the shortest before it. */
export function smallestOf(db: Database, lists: readonly Sql[], limit: number): Measured | undefined {
  let smallest: Measured | undefined;
  for (const keys of lists) {
    const bound = smallest?.size ?? limit;
    const [[size, lowest, highest] = [0, 0, 0]] = db.tuples<[number, number, number]>(
      `SELECT count(*), ifnull(min(key), 0), ifnull(max(key), 0) FROM (${keys.text} LIMIT CAST(? AS INTEGER))`,
      ...keys.values,
      bound,
    );
    if (size < bound) smallest = { keys, size, lowest, highest };
  }
  return smallest;
}
