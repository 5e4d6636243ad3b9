import type { ExpungeEvent, MailboxObject } from "imapflow";
import type { Changes, ObservedCopy } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import type { Depth } from "../provider.ts";
import type { Session } from "./connection.ts";
import { isDeleted, keywordsOf } from "./flags.ts";
import { type Listing, listFlags, listUids, type MailboxPathsOf, searchFolder } from "./listing.ts";
import { remoteIdOf } from "./uids.ts";

/** The folder as it was when it was opened for the last answer. Messages that came later are left to the next. */
type Cursor = {
  readonly uidValidity: string;
  readonly uidNext: number | null;
  readonly exists: number;
  readonly modseq: string | null;
  readonly since: string | null;
};

export type ListingOptions = {
  readonly since: string | null;
  /** Read every message's flags and labels, whatever the cursor says. */
  readonly relist?: boolean;
  readonly mailboxPathsOf?: MailboxPathsOf;
};

type Findings = { readonly listing: Listing; readonly vanished: readonly number[] | "others" };

export async function changes(
  session: Session,
  path: string,
  saved: string | null,
  depth: Depth,
  { since, relist = false, mailboxPathsOf }: ListingOptions,
): Promise<Changes> {
  const { garbledLines } = session;
  const folder = await session.open(path, "read");
  const now = cursorOf(session, folder, since);
  const last = saved === null ? null : (JSON.parse(saved) as Cursor);
  const { listing, vanished } = await findChanges(session, last, now, depth, relist);

  // A listing that is short of the server's own count is a fault, and must not be read as deletions.
  const { mailbox } = session.client;
  const isShort = vanished === "others" && listing.size < Math.min(now.exists, mailbox ? mailbox.exists : now.exists);
  // A dropped line may have held a change that the server will not report again.
  const partial = isShort || (Boolean(last?.modseq) && session.garbledLines > garbledLines);
  // Asking for the old ones, since an answer that is wrongly empty then removes nothing.
  const old = new Set(since === null || listing.size === 0 ? [] : await searchFolder(session, { before: since }));
  const present: ObservedCopy[] = [];
  const absent: number[] = vanished === "others" ? [] : [...vanished];
  for (const [uid, marks] of listing) {
    const mailboxPaths = marks?.labels && mailboxPathsOf?.(marks.labels);
    if ((marks && isDeleted(marks.flags)) || old.has(uid) || mailboxPaths?.length === 0) absent.push(uid);
    else
      present.push({
        remoteId: remoteIdOf(now.uidValidity, uid),
        rank: uid,
        ...(marks && { keywords: keywordsOf(marks.flags) }),
        ...(mailboxPaths && { mailboxPaths }),
      });
  }
  const removed = vanished === "others" && !isShort ? vanished : absent.map((uid) => remoteIdOf(now.uidValidity, uid));
  return { cursor: partial ? saved : JSON.stringify(now), present, removed, partial };
}

/** A part of the changes to the folder that is open already: its new mail. Null if it shows none. */
export async function arrivals(session: Session, saved: string, since: string | null): Promise<Changes | null> {
  const { uidValidity, uidNext } = JSON.parse(saved) as Cursor;
  const { mailbox } = session.client;
  if (!mailbox || String(mailbox.uidValidity) !== uidValidity || uidNext === null) return null;
  const uids = await searchFolder(session, { deleted: false, ...(since !== null && { since }) }, uidNext);
  // `n:*` includes the last message even if its UID is below n (RFC 9051 6.4.9).
  const present = uids.flatMap((uid) => (uid < uidNext ? [] : { remoteId: remoteIdOf(uidValidity, uid), rank: uid }));
  return present.length === 0 ? null : { cursor: saved, present, removed: [], partial: true };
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

async function findChanges(
  session: Session,
  last: Cursor | null,
  now: Cursor,
  depth: Depth,
  relist: boolean,
): Promise<Findings> {
  if (now.exists === 0) {
    // A folder that has just become empty must say so twice.
    if (last?.exists && (await listUids(session, now.uidNext)).size > 0)
      throw unavailable("busy", "The server counts no mail in the folder, and yet lists some.");
    return { listing: new Map(), vanished: "others" };
  }
  if (relist) return { listing: await listFlags(session, 1, now.uidNext), vanished: "others" };
  // Everything is still to be fetched, and the flags will come with it.
  if (last?.uidValidity !== now.uidValidity)
    return { listing: await listUids(session, now.uidNext), vanished: "others" };
  if (last.since === now.since && last.uidNext !== null && now.uidNext !== null) {
    if (last.modseq !== null && now.modseq !== null && BigInt(now.modseq) >= BigInt(last.modseq))
      return changedSince(session, last, now, last.modseq);
    const listing = depth === "new" ? await listFlags(session, last.uidNext, now.uidNext) : null;
    if (listing && isOnlyGrowth(last, now, listing)) return { listing, vanished: [] };
  }
  return { listing: await listFlags(session, 1, now.uidNext), vanished: "others" };
}

/** RFC 7162: CONDSTORE gives the changed flags, and QRESYNC adds the expunged UIDs. */
async function changedSince(session: Session, last: Cursor, now: Cursor, modseq: string): Promise<Findings> {
  const vanished: number[] = [];
  const noteVanished = ({ uid }: ExpungeEvent): void => void (uid !== undefined && vanished.push(uid));
  session.client.on("expunge", noteVanished);
  const listing = await listFlags(session, 1, now.uidNext, BigInt(modseq)).finally(() =>
    session.client.off("expunge", noteVanished),
  );
  // iCloud has reported mail as vanished that was still there, so VANISHED must account for the count.
  const isOld = (uid: number): boolean => uid < (last.uidNext ?? 0);
  const added = [...listing.keys()].filter((uid) => !isOld(uid)).length;
  const gone = new Set(vanished);
  const goneOld = [...gone].filter(isOld).length;
  // Cyrus leaves out UIDs above the highest that it still has, and a copy that we made may be one of them.
  const coversNew = added + gone.size - goneOld === (now.uidNext ?? 0) - (last.uidNext ?? 0);
  const addsUp = session.client.enabled.has("QRESYNC")
    ? coversNew && last.exists + added - goneOld === now.exists
    : isOnlyGrowth(last, now, listing);
  if (addsUp) return { listing, vanished: [...gone] };
  const all = await listUids(session, now.uidNext);
  for (const [uid, marks] of listing) if (all.has(uid)) all.set(uid, marks);
  return { listing: all, vanished: "others" };
}

/** Whether each UID given out since the last look is still there, and so is everything that was there then. */
function isOnlyGrowth(last: Cursor, now: Cursor, listing: Listing): boolean {
  const added = [...listing.keys()].filter((uid) => uid >= (last.uidNext ?? 0)).length;
  return added === (now.uidNext ?? 0) - (last.uidNext ?? 0) && last.exists + added === now.exists;
}
