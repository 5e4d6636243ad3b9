import { MAX_MESSAGE_BYTES, MAX_TEXT_BYTES, WHOLE_MESSAGE_BYTES } from "../../model/limits.ts";
import type { Fetched, Lane } from "../provider.ts";
import { tooLargeToDownload } from "../too-large.ts";
import type { Connection, GetResult } from "./connection.ts";
import { keywordsOf } from "./flags.ts";
import {
  type Described,
  isMisread,
  PART_PROPERTIES,
  type Part,
  partsToDownload,
  SHOWN_HEADERS,
  skeletonOf,
} from "./outline.ts";
import { Gate, inParallel } from "./parallel.ts";
import { PLACEMENT, type Placed, type Scope, shownIn } from "./scope.ts";

const MESSAGES_PER_REQUEST = 250;
const PARALLEL_REQUESTS = 3;
const PARALLEL_DOWNLOADS = 6;

type Blob = { readonly blobId: string; readonly size: number };
type Email = Placed & Described & Blob;

const CONTENT = {
  properties: [...PLACEMENT, ...SHOWN_HEADERS, "blobId", "size", "headers", "bodyStructure", "bodyValues"],
  bodyProperties: PART_PROPERTIES,
  fetchTextBodyValues: true,
  fetchHTMLBodyValues: true,
  maxBodyValueBytes: WHOLE_MESSAGE_BYTES,
};

/**
 * A blob costs a round trip, so old mail comes as skeletons, many in one answer, unless that would lose something.
 * New mail comes whole: it may be a message that was uploaded from here, which is recognized by its bytes.
 */
export async function fetchMessages(
  connection: Connection,
  scope: Scope,
  remoteIds: readonly string[],
  lane: Lane,
  receive: (fetched: Fetched) => Promise<void>,
): Promise<void> {
  const { accountId, limits } = await connection.session();
  const hand = async (email: Email): Promise<void> => {
    const mailboxPaths = shownIn(scope, email);
    if (mailboxPaths.length === 0) return receive({ deletedId: email.id });
    const content = await contentOf(connection, email, lane === "main");
    if (!content) return;
    const time = Date.parse(email.receivedAt);
    const facts = { serverId: `${accountId} ${email.id}`, receivedAt: time > 0 ? time : null };
    const copy = { remoteId: email.id, keywords: keywordsOf(email.keywords), mailboxPaths, ...facts };
    return receive({ copy, ...content, size: email.size });
  };
  const downloads = new Gate();
  // One request is left free for new mail and commands.
  const width = Math.max(1, Math.min(PARALLEL_REQUESTS, limits.maxConcurrentRequests - 1));
  await inParallel(await connection.batches(remoteIds, "maxObjectsInGet", MESSAGES_PER_REQUEST), width, async (ids) => {
    const { list, notFound } = await connection.call<GetResult<Email>>("Email/get", { ids, ...CONTENT });
    for (const deletedId of notFound ?? []) await receive({ deletedId });
    await inParallel(list, PARALLEL_DOWNLOADS, (email) => downloads.pass(PARALLEL_DOWNLOADS, () => hand(email)));
  });
}

/** Null if a blob has gone meanwhile. */
async function contentOf(
  connection: Connection,
  email: Email,
  isNew: boolean,
): Promise<{ bytes: Uint8Array; skeleton: boolean } | null> {
  const parts = partsToDownload(email);
  const isSmall = email.size <= WHOLE_MESSAGE_BYTES;
  if ((isSmall && (isNew || parts.length > 0)) || (email.size <= MAX_TEXT_BYTES && isMisread(email))) {
    const bytes = await downloadBlob(connection, email);
    return bytes && { bytes, skeleton: false };
  }
  const downloaded = new Map<Part, Uint8Array>();
  for (const part of parts) {
    if (part.blobId === null || part.size > MAX_TEXT_BYTES) continue;
    const body = await downloadBlob(connection, { blobId: part.blobId, size: part.size });
    if (!body) return null;
    downloaded.set(part, body);
  }
  return { bytes: skeletonOf(email, downloaded), skeleton: true };
}

export async function download(connection: Connection, remoteId: string): Promise<Uint8Array | null> {
  const [email] = await connection.getAll<Blob>("Email", [remoteId], ["blobId", "size"]);
  if (!email) return null;
  if (email.size > MAX_MESSAGE_BYTES) throw tooLargeToDownload();
  return downloadBlob(connection, email);
}

/** An empty answer for a blob that has a size is a fault of the server or of a gateway, and must not be kept as the mail. */
async function downloadBlob(connection: Connection, { blobId, size }: Blob): Promise<Uint8Array | null> {
  const bytes = await connection.download(blobId);
  return bytes?.length === 0 && size > 0 ? null : bytes;
}
