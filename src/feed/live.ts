import { setImmediate as nextTurn } from "node:timers/promises";
import { eventFor, passesFilter } from "../model/event-access.ts";
import type { EventFilter } from "../model/events.ts";
import { controlFrame, EXPIRED_FRAME, liveFrame } from "../model/frames.ts";
import type { Grant } from "../model/grant.ts";
import type { SettingsState } from "../model/settings.ts";
import type { LogTail } from "./log-tail.ts";

type Subscription = {
  readonly grant: Grant;
  readonly filter: EventFilter;
  readonly afterSeq: number;
  readonly settings: SettingsState;
};

/** Backlog and live events are one walk along the stored log, so there is no seam at which to lose or repeat one. */
export async function* liveFrames(
  tail: LogTail,
  { grant, filter, afterSeq, settings }: Subscription,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const backlogEnd = tail.head;
  let seq = afterSeq;
  /** Null until the checkpoint that follows the backlog. */
  let checkpointAt: number | null = null;
  while (!signal.aborted) {
    if (checkpointAt !== null && tail.head - seq > settings.maxEventLag)
      return yield controlFrame("gap", { reason: "lagged", recovery: "catch-up" });
    if (checkpointAt === null || seq < tail.head) {
      const page = await tail.pageAfter(seq);
      if (!page) return yield EXPIRED_FRAME;
      const events = page.events
        .filter((event) => passesFilter(filter, event))
        .flatMap((event) => eventFor(grant, event) ?? []);
      seq = page.throughSeq;
      if (events.length > 0) yield events.map(liveFrame).join("");
      if (seq < tail.head) await nextTurn();
    }
    const now = performance.now();
    if (checkpointAt === null ? seq >= backlogEnd : now >= checkpointAt) {
      checkpointAt = now + settings.heartbeatSeconds * 1000;
      yield controlFrame("checkpoint", { seq });
    } else if (checkpointAt !== null && seq >= tail.head && !signal.aborted)
      await tail.sleep(checkpointAt - now, signal);
  }
}
