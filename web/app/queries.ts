/** Reads that the replica does not hold go through TanStack Query. */
import { QueryClient } from "@tanstack/react-query";
import { replica } from "./daemon.ts";

const PAUSE_MS = 300;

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

/** One round at a time, so that a first sync's flood of events does not become a flood of reads. */
async function askAgain(): Promise<void> {
  const now = replica.getSnapshot();
  const isBack = now.status !== asked.status;
  if (isAsking || now.status.state !== "live" || (now.seq === asked.seq && !isBack)) return;
  isAsking = true;
  asked = now;
  await queries.invalidateQueries({
    predicate: ({ meta, state }) => meta?.live === true || (isBack && state.status === "error"),
  });
  setTimeout(() => {
    isAsking = false;
    void askAgain();
  }, PAUSE_MS);
}

replica.subscribe(askAgain);
