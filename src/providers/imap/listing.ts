// Commands over a whole folder. Each covers the UIDs below `uidNext`, and is paged where the server has a limit.
import type { SearchObject } from "imapflow";
import type { Session } from "./connection.ts";
import { fetchRows } from "./rows.ts";

/** `labels` are Gmail's. */
type Marks = { readonly flags: ReadonlySet<string>; readonly labels?: ReadonlySet<string> };

/** For each UID its marks, or null where they were not asked for. */
export type Listing = Map<number, Marks | null>;

export type MailboxPathsOf = (labels: ReadonlySet<string>) => string[] | undefined;

const MARKED_DELETED: Marks = { flags: new Set(["\\Deleted"]) };

export async function listUids(session: Session, uidNext: number | null): Promise<Listing> {
  const listing: Listing = new Map();
  for (const uid of await searchFolder(session, { all: true })) if (uid < (uidNext ?? Infinity)) listing.set(uid, null);
  for (const uid of await searchFolder(session, { deleted: true }))
    if (listing.has(uid)) listing.set(uid, MARKED_DELETED);
  return listing;
}

export async function listFlags(
  session: Session,
  firstUid: number,
  uidNext: number | null,
  changedSince?: bigint,
): Promise<Listing> {
  const listing: Listing = new Map();
  await inPages(session, firstUid, async (range) => {
    const uids: number[] = [];
    for await (const { uid, flags, labels } of fetchRows(session, range, { flags: true }, changedSince)) {
      uids.push(uid);
      if (flags && uid < (uidNext ?? Infinity)) listing.set(uid, { flags, labels });
    }
    return uids;
  });
  return listing;
}

export function searchFolder(session: Session, query: SearchObject, firstUid: number = 1): Promise<number[]> {
  return inPages(session, firstUid, (uid) => session.search(uid === "1:*" ? query : { ...query, uid }));
}

/** RFC 9738 3.1: a server with a limit works from the highest UID down. A full page is taken to have more below it. */
async function inPages(
  session: Session,
  firstUid: number,
  page: (range: string) => Promise<number[]>,
): Promise<number[]> {
  const pages: number[][] = [];
  for (let top = Infinity; top >= firstUid; ) {
    let stoppedAt = Number.NaN;
    session.client.onMessageLimit((uid) => {
      stoppedAt = uid;
    });
    const uids = await page(`${firstUid}:${top === Infinity ? "*" : top}`);
    pages.push(uids);
    const lowest = stoppedAt || (uids.length >= session.messageLimit ? uids.reduce((a, b) => Math.min(a, b)) : 0);
    top = lowest <= top ? lowest - 1 : 0;
  }
  return pages.flat();
}
