/**
 * Pulls the server's changes into the base. Sync only reads from the server.
 *
 * A pass is made of rounds. Each round surveys the server, checks the collections that changed and fetches what is
 * new. A copy that went missing is dropped only by a later round, which has looked everywhere for it.
 */
import { chunked } from "../model/collections.ts";
import type { ApiErrorBody } from "../model/error-body.ts";
import { ApiError, hasCode } from "../model/errors.ts";
import type { RemoteCollection, Survey } from "../model/remote.ts";
import type { Depth } from "../providers/provider.ts";
import type { SyncedCollection } from "../state/index.ts";
import { collectGarbage } from "../state/large-buffers.ts";
import type { SyncContext } from "./context.ts";
import { fetchWanted } from "./fetch-wanted.ts";

export type PassOptions = {
  /** Also look at the keywords of collections whose version would not show a change to them. */
  readonly thorough: boolean;
  /** Fetch all that is new, however much. Otherwise a flood is left to the backfill. */
  readonly exhaustive: boolean;
  /** For the first round, if one has just been taken. */
  readonly survey?: Survey;
};

const MAX_ROUNDS = 4;
const NEWS_PER_CHECK = 500;
const COPIES_PER_WRITE = 5000;
const HUGE_LISTING = 200_000;

/** Returns why a collection could not be read, if one could not; the others have been synced all the same. */
export async function runPass(context: SyncContext, options: PassOptions): Promise<ApiErrorBody | undefined> {
  const { state, accountId } = context;
  // What a push that was cut short has uploaded is among the news, and only the main lane is sure to recognize it.
  const exhaustive = options.exhaustive || (await state.read.firstPendingMutation(accountId))?.push === "in_doubt";
  for (let round = 1; ; round += 1) {
    const { unreadable, raced } = await runRound(context, {
      ...(round === 1 ? options : { thorough: false }),
      exhaustive,
    });
    if (!raced) while (await state.write.sweep(accountId));
    if (round === MAX_ROUNDS || !(raced || (await state.read.hasCopiesIn(accountId, ["missing"])))) return unreadable;
  }
}

async function runRound(
  context: SyncContext,
  { thorough, exhaustive, survey: taken }: PassOptions,
): Promise<{ unreadable?: ApiErrorBody; raced: boolean }> {
  const { state, provider, accountId } = context;
  const [survey, identities] = await Promise.all([
    taken ?? provider.survey(),
    thorough ? provider.identities?.() : null,
  ]);
  const remotes = new Map(survey.collections.map((remote) => [remote.path, remote]));
  const collections = await state.write.recordSurvey(accountId, survey, identities ?? null);
  // Where a version hides changes of keywords, it also hides a copy being marked as deleted.
  const unchecked = new Map(collections.map((collection) => [collection.id, collection]));
  const result: { unreadable?: ApiErrorBody; raced: boolean } = { raced: false };

  const visit = async (collection: SyncedCollection, check: boolean): Promise<void> => {
    try {
      if (check) await checkCollection(context, collection, "all", remotes.get(collection.path)?.version ?? null);
      if (check) unchecked.delete(collection.id);
      if (check || collection.wanted > 0)
        await fetchWanted(context, collection, {
          news: true,
          lane: "main",
          atMost: exhaustive ? Infinity : NEWS_PER_CHECK,
        });
    } catch (error) {
      if (hasCode(error, "conflict")) result.raced = true;
      else if (isCollectionFault(error)) result.unreadable ??= unreadableError(collection, error);
      else throw error;
    }
  };
  for (const collection of collections)
    await visit(collection, isDue(collection, remotes.get(collection.path), thorough));
  for (const id of await state.read.collectionsInDoubt(accountId)) {
    const collection = unchecked.get(id);
    if (collection) await visit(collection, true);
  }
  return result;
}

/** After a pass that began with this survey: whether neither a like one nor the backfill would have anything to do. */
export async function isSettled({ state, accountId }: SyncContext, survey: Survey): Promise<boolean> {
  const remotes = new Map(survey.collections.map((remote) => [remote.path, remote]));
  const collections = await state.read.syncedCollections(accountId);
  return (
    collections.every(
      (collection) => collection.wanted === 0 && !isDue(collection, remotes.get(collection.path), false),
    ) &&
    !(await state.read.hasCopiesIn(accountId, ["joining", "missing", "gone"])) &&
    (await state.read.countTextless(accountId)) === 0
  );
}

function isDue(collection: SyncedCollection, remote: RemoteCollection | undefined, thorough: boolean): boolean {
  if (!remote || remote.version === null || remote.version !== collection.version) return true;
  return thorough && !remote.versionCoversKeywords;
}

function isCollectionFault(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return error.details?.reason === "busy" || (error.code === "provider_error" && error.details?.reason === "refused");
}

function unreadableError({ path, cursor }: SyncedCollection, cause: ApiError): ApiErrorBody {
  const details = { reason: "unreadable_folder", everRead: cursor !== null };
  return { code: "provider_error", message: `The folder "${path}" cannot be read. ${cause.message}`, details };
}

/** Answers a push from the server. Returns whether a whole pass must follow, as it must after a move or a deletion. */
export async function refreshCollection(context: SyncContext, path: string, depth: Depth): Promise<boolean> {
  const { state, accountId } = context;
  const collection = (await state.read.syncedCollections(accountId)).find((candidate) => candidate.path === path);
  if (!collection) return false;
  try {
    await checkCollection(context, collection, depth, null);
    await fetchWanted(context, collection, { news: true, lane: "main", atMost: NEWS_PER_CHECK });
  } catch (error) {
    if (hasCode(error, "conflict") || isCollectionFault(error)) return true;
    throw error;
  }
  return state.read.hasCopiesIn(accountId, ["joining", "missing"]);
}

/** `version` is from before the check, so a change during it shows in the next survey. */
async function checkCollection(
  { state, provider, accountId }: SyncContext,
  collection: SyncedCollection,
  depth: Depth,
  version: string | null,
): Promise<void> {
  const { cursor, present, removed, partial } = await provider.changes(collection.path, collection.cursor, depth);
  let delta = { present, removed: removed === "others" ? [] : removed };
  if (removed === "others" && collection.copies > 0)
    delta = await state.scan.diffListing(accountId, collection.id, present);
  if (provider.lookUp) {
    // A listing may have holes, and a list of changes may leave out a copy that came and went.
    const mentioned = new Set(removed === "others" ? [] : [...present.map(({ remoteId }) => remoteId), ...removed]);
    const inDoubt = removed === "others" ? delta.removed : await state.read.uncheckedCopies(collection.id);
    const unmentioned = inDoubt.filter((id) => !mentioned.has(id));
    const found = await provider.lookUp(collection.path, unmentioned);
    const gone = new Set([...delta.removed, ...unmentioned]);
    for (const { remoteId } of found) gone.delete(remoteId);
    delta = { present: [...delta.present, ...found], removed: [...gone] };
  }
  const chunks = [
    ...chunked(delta.removed, COPIES_PER_WRITE).map((ids) => ({ present: [], removed: ids })),
    ...chunked(delta.present, COPIES_PER_WRITE).map((copies) => ({ present: copies, removed: [] })),
  ];
  const last = chunks.pop() ?? delta;
  for (const chunk of chunks) await state.write.recordChanges(accountId, collection.id, chunk, null);
  await state.write.recordChanges(accountId, collection.id, last, { cursor, version: partial ? null : version });
  // V8 sized the heap while the listing was live, and would fill all of that with garbage before it looked again.
  if (present.length >= HUGE_LISTING) setImmediate(collectGarbage);
}
