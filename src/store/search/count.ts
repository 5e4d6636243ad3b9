import type { Database } from "../database.ts";
import { enclosed, joinSql, type Sql, sql } from "./condition.ts";
import { NEWEST_FIRST } from "./evaluate.ts";
import { conjunctsOf, type Filter, setsOf } from "./filter.ts";
import { splitFullText } from "./full-text.ts";
import { hasFewer, isOrderedByKey, keysOf, matchingKeys, roughMessageCount, smallestOf } from "./key-lists.ts";
import { rangeOf, spansOf, withinAll } from "./key-range.ts";
import { planOf, select } from "./plan.ts";

type Unit = "messages" | "conversations";

/** Hidden messages are in no mailbox, so they are among these. */
const BINNED_KEYS = sql("SELECT key FROM messages INDEXED BY messages_binned WHERE binned");
const KEYS_BY_CONVERSATION = sql("SELECT key, conversation_id FROM messages INDEXED BY messages_by_conversation");
/** Reading a message's row costs as much as stepping over this many entries of an index. */
const ENTRIES_PER_ROW = 10;
const MAX_PROBED_SETS = 10;
/** SQLite allows 500 queries in one UNION. */
const MAX_LISTS = 200;

export function countMatches(db: Database, filter: Filter, unit: Unit): number {
  const { text, values } = countQuery(db, filter, unit);
  return db.value<number>(text, ...values) ?? 0;
}

export function countQuery(db: Database, filter: Filter, unit: Unit): Sql {
  const plan = planOf(db, filter, NEWEST_FIRST);
  const count = unit === "messages" ? "count(*)" : "count(DISTINCT +m.conversation_id)";
  return (!plan.narrow && countInIndexes(db, filter, unit)) || select(count, plan);
}

/** `distinct` if it repeats no key, and `probed` if it is quick to ask about a single key. */
type KeyList = Sql & { readonly distinct: boolean; readonly probed: boolean };

/** The conjuncts but for dates, as lists of keys to be in and lists not to be in. */
function listsOf(conjuncts: readonly Filter[]): { included: KeyList[]; excluded: Sql[] } | null {
  const included: KeyList[] = [];
  const excluded: Sql[] = [];
  for (const part of new Map(conjuncts.map((one) => [JSON.stringify(one), one])).values()) {
    const keys = keysOf(part);
    const opposite =
      part.kind === "unbinned" ? BINNED_KEYS : keysOf(part.kind === "not" ? part.child : { kind: "not", child: part });
    const distinct = isOrderedByKey(part);
    if (keys)
      included.push({ ...keys, distinct, probed: distinct || (setsOf(part)?.length ?? Infinity) <= MAX_PROBED_SETS });
    else if (opposite) excluded.push(opposite);
    else if (part.kind !== "received") return null;
  }
  return included.length + excluded.length > MAX_LISTS ? null : { included, excluded };
}

/** Null where the indexes cannot tell, or would be slower than the rows. */
function countInIndexes(db: Database, filter: Filter, unit: Unit): Sql | null {
  const { match, rest } = splitFullText(conjunctsOf(filter));
  const lists = listsOf(rest);
  // Only these two leave out hidden messages.
  if (!lists || !rest.some((part) => part.kind === "unbinned" || setsOf(part))) return null;
  const words = match === null ? undefined : { ...matchingKeys(match), distinct: true, probed: false };
  const included = words ? [words, ...lists.included] : lists.included;
  const period = rest.flatMap(rangeOf);
  const ranges = [...period, ...spansOf(db, rest)];
  const many = Math.ceil(roughMessageCount(db) / ENTRIES_PER_ROW);
  const among = (keys: Sql): Sql => enclosed("+d.key IN", keys);
  const counted = (count: string, from: Sql, tests: readonly Sql[]): Sql => {
    const all = [
      withinAll("d.key", ranges),
      ...lists.excluded.map((keys) => enclosed("+d.key NOT IN", keys)),
      ...tests,
    ];
    return joinSql([enclosed(`SELECT ${count} FROM`, from), sql("d WHERE"), joinSql(all, " AND ")], " ");
  };

  if (unit === "conversations") {
    if (period.length > 0 || included.some((keys) => hasFewer(db, keys, many))) return null;
    return counted("count(DISTINCT conversation_id)", KEYS_BY_CONVERSATION, included.map(among));
  }
  const smallest = words || included.length < 2 ? undefined : smallestOf(db, included, 2 * many);
  const driver = included.find((keys) => keys === smallest?.keys) ?? included[0];
  if (!driver) {
    const left = enclosed("SELECT count(DISTINCT key) FROM", joinSql(lists.excluded, " UNION ALL "));
    return period.length > 0 ? null : enclosed("SELECT (SELECT count(*) FROM messages) -", left);
  }
  const probe = ({ text, values }: Sql): Sql =>
    sql(`EXISTS (SELECT 1 FROM (${text}) k WHERE k.key = d.key)`, ...values);
  const tests = included.filter((keys) => keys !== driver).map((keys) => (keys.probed ? probe(keys) : among(keys)));
  return counted(driver.distinct ? "count(*)" : "count(DISTINCT d.key)", driver, tests);
}
