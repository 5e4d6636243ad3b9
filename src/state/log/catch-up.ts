import { eventFor, passesFilter } from "../../model/event-access.ts";
import type { EventFilter } from "../../model/events.ts";
import { collapsedFrame, controlFrame, EXPIRED_FRAME, type LoggedEvent } from "../../model/frames.ts";
import type { Grant } from "../../model/grant.ts";
import type { Database } from "../../store/database.ts";
import { eventsAfter, getEvent, headSeq } from "../../store/events.ts";
import { canResume } from "./backlog.ts";
import { spool } from "./spool.ts";

type Change = { readonly before: unknown; readonly after: unknown };

export function spoolCatchUp(db: Database, grant: Grant, filter: EventFilter, afterSeq: number, path: string): void {
  spool(path, canResume(db, afterSeq) ? catchUpFrames(db, grant, filter, afterSeq) : [EXPIRED_FRAME]);
}

/** The grant picks the events that collapse, so nothing that it may not see shapes the result. The filter only picks results. */
function* catchUpFrames(db: Database, grant: Grant, filter: EventFilter, afterSeq: number): Generator<string> {
  // From an object to its first and last event. Each is put in anew, so the map is in order of the last.
  const spans = new Map<string, readonly [first: number, last: number, isWanted: boolean]>();
  // A message that only passed through a mailbox is stated too: a page or snapshot from that time still holds it.
  const { cause, ...place } = filter;
  for (const event of eventsAfter(db, afterSeq)) {
    if (eventFor(grant, event) === null) continue;
    const object = event.topic === "mutation.settled" ? String(event.seq) : `${event.topic} ${event.subject}`;
    const [first = event.seq, , wasWanted] = spans.get(object) ?? [];
    spans.delete(object);
    spans.set(object, [first, event.seq, wasWanted || passesFilter(place, event)]);
  }
  const read = (seq: number): LoggedEvent | null => {
    const event = getEvent(db, seq);
    return event ? eventFor(grant, event) : null;
  };
  for (const [first, last, isWanted] of spans.values()) {
    const latest = isWanted ? read(last) : null;
    const event =
      latest && first !== last && latest.topic !== "sync.completed" ? collapse(read(first) ?? latest, latest) : latest;
    if (event && passesFilter({ cause }, event)) yield collapsedFrame(event);
  }
  yield controlFrame("catch-up.end", { seq: headSeq(db) });
}

function collapse(first: LoggedEvent, last: LoggedEvent): LoggedEvent {
  const change = { ...(JSON.parse(first.payload) as Change), after: (JSON.parse(last.payload) as Change).after };
  return { ...last, cause: first.cause, payload: JSON.stringify(change) };
}
