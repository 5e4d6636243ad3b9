import { createHash } from "node:crypto";
import { ApiError } from "../../model/errors.ts";
import type { QueryScope } from "../../model/page.ts";
import type { Position } from "../../store/search/evaluate.ts";

function scopeDigest(scope: QueryScope): string {
  return createHash("sha256").update(JSON.stringify(scope)).digest("base64url").slice(0, 8);
}

export function encodeCursor(scope: QueryScope, { value, key }: Position): string {
  return Buffer.from(JSON.stringify([scopeDigest(scope), value, key])).toString("base64url");
}

export function decodeCursor(scope: QueryScope, cursor: string): Position {
  const [digest, value, key] = parseArray(Buffer.from(cursor, "base64url").toString());
  const isValue = value === null || typeof value === "string" || typeof value === "number";
  if (digest !== scopeDigest(scope) || !isValue || typeof key !== "number" || !Number.isSafeInteger(key))
    throw invalidCursor();
  return { value, key };
}

/** For lists that are in order of one number. Without a cursor, a position above all others. */
export function decodePositionCursor(cursor: string | undefined): number {
  if (cursor === undefined) return Number.MAX_SAFE_INTEGER;
  if (!/^\d{1,16}$/.test(cursor)) throw invalidCursor();
  return Number(cursor);
}

/** The first `limit` rows that pass. `last` is set only if more follow it. */
export function takePage<Row>(
  rows: Iterable<Row>,
  limit: number,
  passes: (row: Row) => boolean,
): { items: Row[]; last?: Row } {
  const items: Row[] = [];
  for (const row of rows) {
    if (!passes(row)) continue;
    if (items.length === limit) return { items, last: items.at(-1) };
    items.push(row);
  }
  return { items };
}

function parseArray(json: string): unknown[] {
  try {
    const value: unknown = JSON.parse(json);
    return Array.isArray(value) ? value : [];
  } catch {
    return [];
  }
}

function invalidCursor(): ApiError {
  return new ApiError(
    "invalid_cursor",
    "The cursor is not from this list. Repeat the filters and sort that gave it, or start again.",
  );
}
