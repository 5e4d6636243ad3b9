/** Reads that the replica does not hold go through TanStack Query. */
import { QueryClient } from "@tanstack/react-query";
import { replica } from "./daemon.ts";

const PAUSE_MS = 250;

/** Spread into a query's options to have it asked again after any event. */
export const LIVE = { meta: { live: true } } as const;

export const queries = new QueryClient({
  // The daemon is often on this machine, so the browser's idea of being online says nothing.
  defaultOptions: {
    queries: { retry: false, networkMode: "always", gcTime: 60_000 },
    mutations: { networkMode: "always" },
  },
});

let asked = replica.getSnapshot();
let isAsking = false;

/** After a pause, so that what the user is waiting for goes first, and a flood of events is no flood of reads. */
async function askAgain(): Promise<void> {
  const { status, seq } = replica.getSnapshot();
  const isBack = status !== asked.status;
  if (isAsking || status.state !== "live" || (seq === asked.seq && !isBack)) return;
  isAsking = true;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  asked = { ...replica.getSnapshot(), status };
  await queries.invalidateQueries({
    predicate: ({ meta, state }) => meta?.live === true || (isBack && state.status === "error"),
  });
  isAsking = false;
  void askAgain();
}

replica.subscribe(askAgain);
