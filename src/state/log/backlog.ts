import type { LoggedEvent } from "../../model/frames.ts";
import type { Database } from "../../store/database.ts";
import { beginSeqRange, eventsAfter, headSeq, isSeqOfThisLog } from "../../store/events.ts";
import { getMeta } from "../../store/meta.ts";

export type LogPage = { readonly events: readonly LoggedEvent[]; readonly throughSeq: number };

const PAGE_EVENTS = 250;
const PAGE_CHARACTERS = 256 * 1024;

/** Each start takes seqs that no other copy of this database can have used. */
export function openLog(db: Database): void {
  beginSeqRange(db, Math.max(headSeq(db) + 1, Date.now() * 1000));
}

/** Whether every event after `seq` is in this log. Zero is its start. */
export function canResume(db: Database, seq: number): boolean {
  return seq >= (getMeta(db, "logFloor") ?? 0) && (seq === 0 || isSeqOfThisLog(db, seq));
}

/** The next events, or null if the log cannot go on from there. */
export function logPage(db: Database, afterSeq: number): LogPage | null {
  if (!canResume(db, afterSeq)) return null;
  const events: LoggedEvent[] = [];
  let characters = 0;
  for (const event of eventsAfter(db, afterSeq)) {
    characters += event.payload.length;
    if (events.push(event) === PAGE_EVENTS || characters > PAGE_CHARACTERS) return { events, throughSeq: event.seq };
  }
  return { events, throughSeq: headSeq(db) };
}
