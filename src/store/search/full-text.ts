import { EVERY_MESSAGE } from "../contents.ts";
import type { Filter } from "./filter.ts";

/** FTS5's parser has a stack of 100 (`fts5YYSTACKDEPTH`), and a level takes up to 6. SQL joins the levels above these. */
const MAX_LEVELS = 12;

function levelsOf(filter: Filter): number {
  if (filter.kind === "not") return 1 + levelsOf(filter.child);
  return "children" in filter ? 1 + Math.max(0, ...filter.children.map(levelsOf)) : 0;
}

/** The FTS5 expression for a filter that is about words alone, else null. Words go in as quoted strings only. */
export function matchExpression(filter: Filter): string | null {
  if (levelsOf(filter) > MAX_LEVELS) return null;
  switch (filter.kind) {
    case "text": {
      const phrase = `"${filter.words.join(" ").replaceAll('"', '""')}"${filter.prefix ? " *" : ""}`;
      return filter.field === "any" ? `-list : ${phrase}` : `"${filter.field}" : ${phrase}`;
    }
    case "or": {
      const options = filter.children.map(matchExpression);
      return options.length === 0 || options.includes(null) ? null : `(${options.join(" OR ")})`;
    }
    case "and": {
      const { match, rest } = splitFullText(filter.children);
      return rest.length === 0 ? match : null;
    }
    case "not":
      return splitFullText([filter]).match;
    default:
      return null;
  }
}

/** Takes out of a conjunction all that FTS5 can answer. `scored` is false where that only excludes words. */
export function splitFullText(conjuncts: readonly Filter[]): {
  match: string | null;
  scored: boolean;
  rest: readonly Filter[];
} {
  const required: string[] = [];
  const excluded: string[] = [];
  const rest: Filter[] = [];
  for (const filter of conjuncts) {
    const expression = matchExpression(filter.kind === "not" ? filter.child : filter);
    if (expression === null) rest.push(filter);
    else (filter.kind === "not" ? excluded : required).push(expression);
  }
  const scored = required.length > 0;
  if (!scored && excluded.length === 0) return { match: null, scored, rest };
  const all = scored ? `(${required.join(" AND ")})` : `"${EVERY_MESSAGE}"`;
  return { match: excluded.length === 0 ? all : `(${all} NOT (${excluded.join(" OR ")}))`, scored, rest };
}
