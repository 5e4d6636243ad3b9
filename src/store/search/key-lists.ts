/** Filters that an index answers by itself, without reading a message's row. */
import type { Database } from "../database.ts";
import { ATTACHMENT_SET, keywordSet, UNREAD_SET } from "../message-sets.ts";
import { type Sql, sql } from "./condition.ts";
import type { Filter } from "./filter.ts";

/** Hidden messages are in no mailbox, so they are among these. */
export const BINNED_KEYS: Sql = sql("SELECT key FROM messages INDEXED BY messages_binned WHERE binned");

/** The sets whose union is the filter, or null. */
export function setsOf(filter: Filter): readonly string[] | null {
  switch (filter.kind) {
    case "mailboxes":
      return filter.ids;
    case "attachment":
      return [ATTACHMENT_SET];
    case "keyword":
      return filter.keyword === "$seen" ? null : [keywordSet(filter.keyword)];
    case "not":
      return filter.child.kind === "keyword" && filter.child.keyword === "$seen" ? [UNREAD_SET] : null;
    case "or": {
      const options = filter.children.map(setsOf);
      return options.includes(null) ? null : options.flatMap((names) => names ?? []);
    }
    default:
      return null;
  }
}

/** A query for each matching `key`, once and in no order. It may include hidden messages. */
export function keysOf(filter: Filter): Sql | null {
  const sets = setsOf(filter);
  if (sets?.length === 1) return sql("SELECT key FROM message_sets WHERE name = ?", ...sets);
  if (sets) return sql(`SELECT DISTINCT key FROM message_sets WHERE name IN ${LIST}`, JSON.stringify(sets));
  if (filter.kind === "accounts")
    return sql(`SELECT key FROM messages WHERE account_id IN ${LIST}`, JSON.stringify(filter.ids));
  if (filter.kind === "size")
    return sql(`SELECT key FROM messages WHERE size ${filter.comparison === "larger" ? ">" : "<"} ?`, filter.bytes);
  return null;
}

const LIST = "(SELECT value FROM json_each(?))";

export function matchingKeys(expression: string): Sql {
  return sql("SELECT rowid AS key FROM message_index(?)", expression);
}

/** How many keys there are, or `limit` if more. */
export function boundedCount(db: Database, { text, values }: Sql, limit: number): number {
  return db.value<number>(`SELECT count(*) FROM (${text} LIMIT ${limit})`, ...values) ?? 0;
}
