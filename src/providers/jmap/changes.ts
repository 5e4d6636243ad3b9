import type { Changes, ObservedCopy } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import type { Connection, GetResult } from "./connection.ts";
import { isProblem } from "./errors.ts";
import { keywordsOf } from "./flags.ts";
import { PROMPT_MS } from "./http.ts";
import { queryAll } from "./query.ts";
import { filterOf, PLACEMENT, type Placed, type Scope, scopeKey, shownIn } from "./scope.ts";

const MAX_CHANGES = 5000;
/** This much of the inbox is fetched ahead of newer mail in other mailboxes. */
const INBOX_AHEAD = 500;
const RANKS_PER_SECOND = 2 ** 20;
const NEWEST_FIRST = [{ property: "receivedAt", isAscending: false }];

type Page = Readonly<Record<"created" | "updated" | "destroyed", readonly string[]>> & {
  readonly newState: string;
  readonly hasMoreChanges: boolean;
};

/** A cursor is the scope's key and the server's state. */
export async function changes(connection: Connection, scope: Scope, cursor: string | null): Promise<Changes> {
  const [key, state] = cursor === null ? [] : (JSON.parse(cursor) as string[]);
  if (key !== scopeKey(scope) || state === undefined) return listing(connection, scope, cursor === null);
  try {
    return await changesSince(connection, scope, state);
  } catch (error) {
    // Cyrus calls a state that it cannot read an invalid argument.
    if (!isProblem(error, "cannotCalculateChanges", "invalidArguments")) throw error;
    return listing(connection, scope, false);
  }
}

/** The state is from before the query, so whatever happens during it shows in the next changes. */
async function listing(connection: Connection, scope: Scope, isFirst: boolean): Promise<Changes> {
  const state = await emailState(connection);
  const [first, all] = await Promise.all([
    isFirst ? newestInInbox(connection, scope) : [],
    queryAll(connection, "Email", { filter: filterOf(scope), sort: NEWEST_FIRST }),
  ]);
  const ids = [...new Set([...first, ...all])];
  // The first time all of it is about to be fetched, with its mailboxes and keywords.
  const present = isFirst
    ? ids.map((remoteId, index) => ({ remoteId, rank: ids.length - index }))
    : await observe(connection, scope, ids);
  return { cursor: cursorOf(scope, state), present, removed: "others" };
}

async function newestInInbox(connection: Connection, scope: Scope): Promise<string[]> {
  const inMailbox = scope.mailboxes.find(({ role }) => role === "inbox")?.path;
  if (inMailbox === undefined) return [];
  const query = { filter: { ...filterOf(scope), inMailbox }, sort: NEWEST_FIRST, limit: INBOX_AHEAD };
  return (await connection.call<{ ids: string[] }>("Email/query", query)).ids;
}

export async function emailState(connection: Connection): Promise<string> {
  return (
    await connection.call<GetResult<never>>("Email/get", { ids: [], properties: ["id"] }, { silenceMs: PROMPT_MS })
  ).state;
}

/** RFC 8620 5.2. */
async function changesSince(connection: Connection, scope: Scope, since: string): Promise<Changes> {
  const touched = new Set<string>();
  let state = since;
  for (let more = true; more; ) {
    const page = await connection.call<Page>("Email/changes", { sinceState: state, maxChanges: MAX_CHANGES });
    for (const id of [...page.created, ...page.updated, ...page.destroyed]) touched.add(id);
    more = page.hasMoreChanges;
    if (more && page.newState === state) throw unavailable("listing", "The server's list of changes does not advance.");
    state = page.newState;
  }
  // Destroyed ids are looked up too: Cyrus derives an id from the content, so one can come back.
  const present = await observe(connection, scope, [...touched]);
  for (const { remoteId } of present) touched.delete(remoteId);
  return { cursor: cursorOf(scope, state), present, removed: [...touched] };
}

export async function observe(connection: Connection, scope: Scope, ids: readonly string[]): Promise<ObservedCopy[]> {
  const emails = await connection.getAll<Placed>("Email", ids, PLACEMENT);
  return emails
    .map((email) => ({
      remoteId: email.id,
      rank: rankOf(email),
      keywords: keywordsOf(email.keywords),
      mailboxPaths: shownIn(scope, email),
    }))
    .filter(({ mailboxPaths }) => mailboxPaths.length > 0);
}

let ranked = 0;

/** Sync pages by rank, so messages of one second must not share one. */
function rankOf({ receivedAt }: Placed): number {
  const second = Math.min(Math.max(Math.floor(Date.parse(receivedAt) / 1000) || 0, 0), 2 ** 32);
  return second * RANKS_PER_SECOND + (ranked++ % RANKS_PER_SECOND);
}

function cursorOf(scope: Scope, state: string): string {
  return JSON.stringify([scopeKey(scope), state]);
}
