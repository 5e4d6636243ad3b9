import type { ExpungeEvent, MailboxObject } from "imapflow";
import type { Changes, ObservedCopy } from "../../model/remote.ts";
import type { Depth } from "../provider.ts";
import type { Session } from "./connection.ts";
import { isDeleted, keywordsOf } from "./flags.ts";
import { remoteIdOf } from "./uids.ts";

/** The folder as it was when it was opened for the last answer. Messages that came later are left to the next. */
type Cursor = {
  readonly uidValidity: string;
  readonly uidNext: number | null;
  readonly exists: number;
  readonly modseq: string | null;
  readonly since: string | null;
};

/** For each UID its flags, or null where they were not asked for. */
type Listing = Map<number, ReadonlySet<string> | null>;

type Findings = { readonly listing: Listing; readonly vanished: readonly number[] | "others" };

export async function changes(
  session: Session,
  path: string,
  saved: string | null,
  depth: Depth,
  since: string | null,
): Promise<Changes> {
  const folder = await session.open(path, "read");
  const now = cursorOf(session, folder, since);
  const last = saved === null ? null : (JSON.parse(saved) as Cursor);
  const { listing, vanished } = await findChanges(session, last, now, depth);

  // A listing that is short of the server's own count is a fault, and must not be read as deletions.
  const { mailbox } = session.client;
  const partial = vanished === "others" && listing.size < Math.min(now.exists, mailbox ? mailbox.exists : now.exists);
  const recent = since === null || listing.size === 0 ? null : new Set(await session.search({ since }));
  const present: ObservedCopy[] = [];
  const absent: number[] = vanished === "others" ? [] : [...vanished];
  for (const [uid, flags] of listing) {
    if ((flags && isDeleted(flags)) || recent?.has(uid) === false) absent.push(uid);
    else
      present.push({
        remoteId: remoteIdOf(now.uidValidity, uid),
        rank: uid,
        ...(flags && { keywords: keywordsOf(flags) }),
      });
  }
  const removed = vanished === "others" && !partial ? vanished : absent.map((uid) => remoteIdOf(now.uidValidity, uid));
  return { cursor: partial ? saved : JSON.stringify(now), present, removed, partial };
}

function cursorOf({ client }: Session, folder: MailboxObject, since: string | null): Cursor {
  const hasModseq = client.enabled.has("CONDSTORE") && !folder.noModseq && folder.highestModseq;
  const modseq = hasModseq ? String(folder.highestModseq) : null;
  return {
    uidValidity: String(folder.uidValidity),
    uidNext: folder.uidNext ?? null,
    exists: folder.exists,
    modseq,
    since,
  };
}

async function findChanges(session: Session, last: Cursor | null, now: Cursor, depth: Depth): Promise<Findings> {
  if (now.exists === 0) return { listing: new Map(), vanished: "others" };
  // Everything is still to be fetched, and the flags will come with it.
  if (last?.uidValidity !== now.uidValidity) return { listing: await listUids(session, now), vanished: "others" };
  if (last.since === now.since && last.uidNext !== null && now.uidNext !== null) {
    if (last.modseq !== null && now.modseq !== null && BigInt(now.modseq) >= BigInt(last.modseq))
      return changedSince(session, last, now, last.modseq);
    const listing = depth === "new" ? await listFlags(session, now, `${last.uidNext}:*`) : null;
    if (listing && isOnlyGrowth(last, now, listing)) return { listing, vanished: [] };
  }
  return { listing: await listFlags(session, now, "1:*"), vanished: "others" };
}

/** RFC 7162: CONDSTORE gives the changed flags, and QRESYNC adds the expunged UIDs. */
async function changedSince(session: Session, last: Cursor, now: Cursor, modseq: string): Promise<Findings> {
  const vanished: number[] = [];
  const noteVanished = ({ uid }: ExpungeEvent): void => void (uid !== undefined && vanished.push(uid));
  session.client.on("expunge", noteVanished);
  const listing = await listFlags(session, now, "1:*", BigInt(modseq)).finally(() =>
    session.client.off("expunge", noteVanished),
  );
  // VANISHED is believed only where it accounts for the count. Otherwise the UIDs are listed.
  const isOld = (uid: number): boolean => uid < (last.uidNext ?? 0);
  const added = [...listing.keys()].filter((uid) => !isOld(uid)).length;
  const gone = new Set(vanished);
  const addsUp = session.client.enabled.has("QRESYNC")
    ? last.exists + added - [...gone].filter(isOld).length === now.exists
    : isOnlyGrowth(last, now, listing);
  if (addsUp) return { listing, vanished: [...gone] };
  const all = await listUids(session, now);
  for (const [uid, flags] of listing) if (all.has(uid)) all.set(uid, flags);
  return { listing: all, vanished: "others" };
}

/** Whether each UID given out since the last look is still there, and so is everything that was there then. */
function isOnlyGrowth(last: Cursor, now: Cursor, listing: Listing): boolean {
  const added = [...listing.keys()].filter((uid) => uid >= (last.uidNext ?? 0)).length;
  return added === (now.uidNext ?? 0) - (last.uidNext ?? 0) && last.exists + added === now.exists;
}

const MARKED_DELETED: ReadonlySet<string> = new Set(["\\Deleted"]);

async function listUids(session: Session, now: Cursor): Promise<Listing> {
  const listing: Listing = new Map();
  for (const uid of await session.search({ all: true })) if (uid < (now.uidNext ?? Infinity)) listing.set(uid, null);
  for (const uid of await session.search({ deleted: true })) if (listing.has(uid)) listing.set(uid, MARKED_DELETED);
  return listing;
}

async function listFlags({ client }: Session, now: Cursor, range: string, changedSince?: bigint): Promise<Listing> {
  const listing: Listing = new Map();
  for await (const { uid, flags } of client.fetch(range, { uid: true, flags: true }, { uid: true, changedSince })) {
    // An unsolicited FETCH about another client's change may come without a UID.
    if (flags && uid < (now.uidNext ?? Infinity)) listing.set(uid, flags);
  }
  return listing;
}
