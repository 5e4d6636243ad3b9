import { chunked } from "../../model/collections.ts";
import type { SqlValue } from "../database.ts";
import { firstKeyFrom } from "../sort-key.ts";
import type { Filter } from "./filter.ts";
import { matchExpression } from "./full-text.ts";

/** SQL text with its parameters in order. Nothing that a user typed is ever part of the text. */
export type Sql = { readonly text: string; readonly values: readonly SqlValue[] };

export function sql(text: string, ...values: SqlValue[]): Sql {
  return { text, values };
}

export function joinSql(parts: readonly Sql[], separator: string): Sql {
  return { text: parts.map((part) => part.text).join(separator), values: parts.flatMap((part) => part.values) };
}

export function enclosed(before: string, { text, values }: Sql): Sql {
  return { text: `${before} (${text})`, values };
}

/** SQLite counts each AND in a row as a level of an expression, of which it allows 1,000. */
export function conjunction(parts: readonly Sql[]): Sql {
  const groups = chunked(parts, 100).map((group) => enclosed("", joinSql(group, " AND ")));
  return joinSql(groups, " AND ");
}

export const VISIBLE: Sql = sql("m.mailbox_ids <> ''");

/** `probe` asks the index about each row, which wins where the rows are few. Otherwise all hits are listed once. */
export function matchCondition(expression: string, probe: boolean): Sql {
  // A prefix is expanded anew on every probe.
  return probe && !expression.includes(" *")
    ? sql("EXISTS (SELECT 1 FROM message_index(?) WHERE rowid = m.key)", expression)
    : sql("+m.key IN (SELECT rowid FROM message_index(?))", expression);
}

/** The filter as a condition on `messages m`. A unary plus keeps SQLite from an index, since the plan picks that. */
export function conditionOf(filter: Filter, probe: boolean): Sql {
  // Listing the messages that have a word is usually less work than listing those that lack it.
  const expression = filter.kind === "not" ? null : matchExpression(filter);
  if (expression !== null) return matchCondition(expression, probe);
  switch (filter.kind) {
    case "and":
    case "or": {
      const parts = filter.children.map((child) => conditionOf(child, probe));
      return parts.length === 0
        ? sql(filter.kind === "and" ? "1" : "0")
        : enclosed("", joinSql(parts, ` ${filter.kind} `));
    }
    case "not":
      return enclosed("NOT", conditionOf(filter.child, probe));
    case "mailboxes":
      // Ids have one length and start with their kind, so one is found in the list only as a whole.
      return filter.ids.length === 1
        ? sql("instr(m.mailbox_ids, ?) > 0", ...filter.ids)
        : sql("EXISTS (SELECT 1 FROM json_each(?) WHERE instr(m.mailbox_ids, value) > 0)", JSON.stringify(filter.ids));
    case "accounts":
      return sql("+m.account_id IN (SELECT value FROM json_each(?))", JSON.stringify(filter.ids));
    case "unbinned":
      return sql("NOT m.binned");
    case "keyword":
      return keywordCondition(filter.keyword);
    case "message":
      return sql("+m.id = ?", filter.id);
    case "thread":
      return sql("+m.conversation_id = ?", filter.id);
    case "attachment":
      return sql("m.has_attachment");
    case "received":
      return sql(`+m.key ${filter.comparison === "before" ? "<" : ">="} ?`, firstKeyFrom(filter.instant));
    case "size":
      return sql(`+m.size ${filter.comparison === "larger" ? ">" : "<"} ?`, filter.bytes);
    case "text":
      throw new Error("A text filter always has a match expression.");
  }
}

function keywordCondition(keyword: string): Sql {
  // Keywords are a JSON array, and the delimiters pin both ends of an element.
  const element = JSON.stringify(keyword);
  const candidates = [`[${element}]`, `[${element},`, `,${element},`, `,${element}]`];
  return sql(`(${candidates.map(() => "instr(m.keywords, ?) > 0").join(" OR ")})`, ...candidates);
}
