/** SQLite seeks by one bound on each side and only tests the others, so all bounds on the key are merged first. */
import type { Database } from "../database.ts";
import { firstKeyFrom } from "../sort-key.ts";
import { type Sql, sql } from "./condition.ts";
import { type Filter, setsOf } from "./filter.ts";

/** Both ends are included. */
export type KeyRange = { readonly lowest?: number; readonly highest?: number };

export function rangeOf(filter: Filter): KeyRange[] {
  if (filter.kind !== "received") return [];
  const first = firstKeyFrom(filter.instant);
  return [filter.comparison === "before" ? { highest: first - 1 } : { lowest: first }];
}

/** From the oldest to the newest message of each set, so that old mail is reached without passing all that is newer. */
export function spansOf(db: Database, conjuncts: readonly Filter[]): KeyRange[] {
  const end = (which: string): string =>
    `ifnull(${which}((SELECT ${which}(key) FROM message_sets WHERE name = value)), 0)`;
  const ends = `SELECT ${end("min")} AS lowest, ${end("max")} AS highest FROM json_each(?)`;
  return conjuncts.map(setsOf).flatMap((names) => (names && db.get<KeyRange>(ends, JSON.stringify(names))) ?? []);
}

/** FTS5 ignores a rowid bound that is not an integer, and JavaScript numbers are bound as floats. */
export function withinAll(key: string, ranges: readonly KeyRange[]): Sql {
  return sql(
    `${key} BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER)`,
    Math.max(0, ...ranges.flatMap(({ lowest }) => lowest ?? [])),
    Math.min(Number.MAX_SAFE_INTEGER, ...ranges.flatMap(({ highest }) => highest ?? [])),
  );
}
