import { chunked } from "../model/collections.ts";
import { ApiError } from "../model/errors.ts";
import type { Lane } from "../providers/provider.ts";
import type { SyncedCollection } from "../state/index.ts";
import type { SyncContext } from "./context.ts";
import { IngestPipeline } from "./ingest-pipeline.ts";

/** A small request comes first, so that the newest mail shows at once; later ones are large, to spare round trips. */
const FIRST_REQUEST = 100;
const LARGEST_REQUEST = 2500;
/** Well above the 14 that it takes to find one bad message in the largest request. */
const MAX_FAILURES_IN_A_ROW = 40;

type Wanted = { readonly news: boolean; readonly lane: Lane; readonly atMost?: number };

/** Fetches and stores what a collection has listed, newest first. Returns how many copies it asked for. */
export async function fetchWanted(
  context: SyncContext,
  collection: SyncedCollection,
  { news, lane, atMost = Infinity }: Wanted,
): Promise<number> {
  const pipeline = new IngestPipeline(context, collection.id);
  let asked = 0;
  let belowRank: number | undefined;
  try {
    while (asked < atMost) {
      const limit = Math.min(Math.max(FIRST_REQUEST, asked * 4), LARGEST_REQUEST, atMost - asked);
      const copies = await context.state.read.wantedCopies(collection.id, { news, limit, belowRank });
      if (copies.length === 0) break;
      await fetchInto(
        pipeline,
        context,
        collection.path,
        copies.map(({ remoteId }) => remoteId),
        lane,
      );
      await pipeline.flush();
      asked += copies.length;
      belowRank = copies.at(-1)?.rank;
    }
  } finally {
    await pipeline.drain();
  }
  return asked;
}

/** Fetches and stores just these copies, in the lane for old mail. */
export async function fetchCopies(
  context: SyncContext,
  collection: SyncedCollection,
  remoteIds: string[],
): Promise<void> {
  const pipeline = new IngestPipeline(context, collection.id);
  await fetchInto(pipeline, context, collection.path, remoteIds, "backfill").finally(() => pipeline.drain());
}

/**
 * One message may make a server refuse a whole request, or hang up. Halving finds it, and the rest get through.
 * A server that refuses everything is left alone until failed copies are next tried.
 */
async function fetchInto(
  pipeline: IngestPipeline,
  { provider }: SyncContext,
  path: string,
  remoteIds: string[],
  lane: Lane,
): Promise<void> {
  let failuresInARow = 0;
  const ask = async (ids: string[], isLastTry: boolean): Promise<void> => {
    if (failuresInARow >= MAX_FAILURES_IN_A_ROW) return pipeline.addFailed(ids);
    const awaited = new Set(ids);
    try {
      await provider.fetch(path, ids, lane, (fetched) => {
        failuresInARow = 0;
        awaited.delete("copy" in fetched ? fetched.copy.remoteId : fetched.deletedId);
        return pipeline.add(fetched);
      });
    } catch (error) {
      if (!mayBeOneMessagesFault(error)) throw error;
      failuresInARow += 1;
      await provider.ready(lane);
      if (!isLastTry) {
        const halves = chunked([...awaited], Math.ceil(awaited.size / 2) || 1);
        // In either order, so that a run of bad messages does not stand before the same good ones each time.
        for (const half of Math.random() < 0.5 ? halves : halves.reverse()) await ask(half, ids.length === 1);
        return;
      }
    }
    pipeline.addFailed(awaited);
  };
  await ask(remoteIds, false);
}

function mayBeOneMessagesFault(error: unknown): boolean {
  return error instanceof ApiError && ["refused", "busy", "disconnected"].includes(String(error.details?.reason));
}
