import { chunked } from "../model/collections.ts";
import { ApiError } from "../model/errors.ts";
import type { Lane } from "../providers/provider.ts";
import type { SyncedCollection } from "../state/index.ts";
import type { SyncContext } from "./context.ts";
import { IngestPipeline } from "./ingest-pipeline.ts";

/** A small request comes first, so that the newest mail shows at once; later ones are large, to spare round trips. */
const FIRST_REQUEST = 100;
const LARGEST_REQUEST = 2500;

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

/** One message may make a server refuse a whole request, or hang up. Halving finds it, and the rest get through. */
async function fetchInto(
  pipeline: IngestPipeline,
  context: SyncContext,
  path: string,
  remoteIds: string[],
  lane: Lane,
  isLastTry: boolean = false,
): Promise<void> {
  const awaited = new Set(remoteIds);
  try {
    await context.provider.fetch(path, remoteIds, lane, (fetched) => {
      awaited.delete("copy" in fetched ? fetched.copy.remoteId : fetched.deletedId);
      return pipeline.add(fetched);
    });
  } catch (error) {
    if (!mayBeOneMessagesFault(error)) throw error;
    await context.provider.ready(lane);
    if (!isLastTry) {
      for (const half of chunked([...awaited], Math.ceil(awaited.size / 2) || 1))
        await fetchInto(pipeline, context, path, half, lane, remoteIds.length === 1);
      return;
    }
  }
  pipeline.addFailed(awaited);
}

function mayBeOneMessagesFault(error: unknown): boolean {
  return error instanceof ApiError && ["refused", "busy", "disconnected"].includes(String(error.details?.reason));
}
