/**
 * Fetches what passes have left: inbox first, and news before old mail.
 *
 * Under a daily allowance the newest mail is fetched as usual with its first quarter. All the rest is then stored from
 * its headers, so that every message is listed early, and gets its text, newest first, as the allowance permits.
 */
import { groupBy } from "../model/collections.ts";
import { hasCode } from "../model/errors.ts";
import { WHOLE_MESSAGE_BYTES } from "../model/limits.ts";
import type { Provider } from "../providers/provider.ts";
import type { SyncedCollection } from "../state/index.ts";
import type { SyncContext } from "./context.ts";
import { fetchCopies, fetchWanted } from "./fetch-wanted.ts";

const SHARE_FOR_NEWEST = 1 / 4;
const LARGE_HEADER_BYTES = 16 * 1024;
const LARGEST_SLICE = 1000;

/** Returns whether it got anywhere. */
export async function backfill(context: SyncContext): Promise<boolean> {
  const { state, accountId } = context;
  const isCapped = (await state.read.allowanceOf(accountId)) !== null;
  let asked = 0;
  for (const news of [true, false]) {
    for (const collection of await state.read.syncedCollections(accountId)) {
      if (collection.wanted === 0) continue;
      const fetching = isCapped
        ? fetchWithinAllowance(context, collection, news)
        : fetchWanted(context, collection, { news, lane: "backfill" });
      asked += await fetching.catch(nothingIfChanged);
    }
  }
  return asked > 0 || (isCapped && (await fetchTexts(context)));
}

/** The next pass finds out what became of the collection. */
function nothingIfChanged(error: unknown): number {
  if (hasCode(error, "conflict")) return 0;
  throw error;
}

async function fetchWithinAllowance(
  context: SyncContext,
  collection: SyncedCollection,
  news: boolean,
): Promise<number> {
  for (let asked = 0; ; ) {
    const allowance = await context.state.read.allowanceOf(context.accountId);
    if (!allowance || allowance.left <= 0) return asked;
    const { daily, left, listsFirst } = allowance;
    const textless = listsFirst && !news && left < daily * (1 - SHARE_FOR_NEWEST);
    const atMost = sliceFor(left, textless ? LARGE_HEADER_BYTES : WHOLE_MESSAGE_BYTES);
    const more = await metered(context, textless, (meter) =>
      fetchWanted(meter, collection, { news, lane: "backfill", atMost }),
    );
    if (more === 0) return asked;
    asked += more;
  }
}

/** Returns whether any message got its text. */
async function fetchTexts(context: SyncContext): Promise<boolean> {
  const { state, accountId } = context;
  const waiting = await state.read.countTextless(accountId);
  for (let belowKey = Number.MAX_SAFE_INTEGER; belowKey > 0; ) {
    const left = (await state.read.allowanceOf(accountId))?.left ?? 0;
    if (left <= 0) break;
    const copies = await state.read.textlessCopies(accountId, belowKey, sliceFor(left, WHOLE_MESSAGE_BYTES));
    const byCollection = groupBy(copies, ({ collectionId }) => collectionId);
    for (const collection of await state.read.syncedCollections(accountId)) {
      const remoteIds = byCollection.get(collection.id)?.map(({ remoteId }) => remoteId);
      if (remoteIds)
        await metered(context, false, (meter) => fetchCopies(meter, collection, remoteIds)).catch(nothingIfChanged);
    }
    belowKey = copies.at(-1)?.key ?? 0;
  }
  return (await state.read.countTextless(accountId)) < waiting;
}

/** As many messages as fit in what is left even if each is large, and at least one. */
function sliceFor(left: number, bytesEach: number): number {
  return Math.min(Math.ceil(left / bytesEach), LARGEST_SLICE);
}

/** Runs `work` with a provider whose fetches count against the allowance. */
async function metered<Result>(
  context: SyncContext,
  textless: boolean,
  work: (context: SyncContext) => Promise<Result>,
): Promise<Result> {
  const { provider, state, accountId } = context;
  let bytes = 0;
  const fetch: Provider["fetch"] = (collection, remoteIds, lane, receive) => {
    const count: typeof receive = (fetched) => {
      bytes += "bytes" in fetched ? fetched.bytes.length : 0;
      return receive(fetched);
    };
    return provider.fetch(collection, remoteIds, lane, count, { textless });
  };
  try {
    return await work({ ...context, provider: { ...provider, fetch } });
  } finally {
    if (bytes > 0) await state.write.recordDownload(accountId, bytes);
  }
}
