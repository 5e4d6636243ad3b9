import { chunked } from "../../model/collections.ts";

/** A UID means something only under its folder's UIDVALIDITY (RFC 9051 2.3.1.1), so a remote id holds both. */
export function remoteIdOf(uidValidity: bigint | string, uid: number): string {
  return `${uidValidity}:${uid}`;
}

/** Null if the folder has been renumbered since the id was given. */
export function uidOf(remoteId: string, uidValidity: bigint): number | null {
  const [validity, uid] = remoteId.split(":");
  return validity === String(uidValidity) ? Number(uid) : null;
}

/** RFC 7162 section 4 asks clients to keep a command line under 8,192 octets. */
const MAX_SET_LENGTH = 7000;

/** The UIDs as sequence sets, as few as fit on command lines and name at most `maxCount` messages each. */
export function uidSets(uids: Iterable<number>, maxCount: number = Infinity): string[] {
  const sorted = [...new Set(uids)].sort((a, b) => a - b);
  return sorted.length > maxCount ? chunked(sorted, maxCount).flatMap(packed) : packed(sorted);
}

function packed(sorted: readonly number[]): string[] {
  const ranges: [first: number, last: number][] = [];
  for (const uid of sorted) {
    const range = ranges.at(-1);
    if (range?.[1] === uid - 1) range[1] = uid;
    else ranges.push([uid, uid]);
  }
  const sets: string[] = [];
  for (const [first, last] of ranges) {
    const range = first === last ? String(first) : `${first}:${last}`;
    const set = sets.at(-1);
    if (set !== undefined && set.length + range.length < MAX_SET_LENGTH) sets[sets.length - 1] = `${set},${range}`;
    else sets.push(range);
  }
  return sets;
}
