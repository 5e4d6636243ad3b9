import type { FetchMessageObject, FetchQueryObject, MailboxObject, MessageStructureObject } from "imapflow";
import { buildSkeleton, isBodyText } from "../../mime/skeleton.ts";
import { groupBy } from "../../model/collections.ts";
import { ApiError } from "../../model/errors.ts";
import { MAX_MESSAGE_BYTES, MAX_TEXT_BYTES, WHOLE_MESSAGE_BYTES } from "../../model/limits.ts";
import type { PartOutline } from "../../model/parsed-message.ts";
import type { CopyAddress } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import type { Fetched } from "../provider.ts";
import type { Session } from "./connection.ts";
import { collectionChanged } from "./errors.ts";
import { isDeleted, keywordsOf } from "./flags.ts";
import type { MailboxPathsOf } from "./listing.ts";
import { fetchRows } from "./rows.ts";
import { remoteIdOf, uidOf } from "./uids.ts";

const FACTS: FetchQueryObject = { flags: true, internalDate: true };

/** Opens the folder, unless it is open and has told of all of these. */
export async function openToFetch(session: Session, path: string, remoteIds: readonly string[]): Promise<void> {
  const opened = session.stillOpen(path);
  if (!opened || !knowsAll(opened, remoteIds)) await session.open(path, "read");
}

/** From the folder that is open. */
export async function fetchMessages(
  session: Session,
  remoteIds: readonly string[],
  receive: (fetched: Fetched) => Promise<void>,
  { mailboxPathsOf, textless = false }: { readonly mailboxPathsOf: MailboxPathsOf; readonly textless?: boolean },
): Promise<void> {
  const { mailbox } = session.client;
  if (!mailbox) throw unavailable("disconnected", "The connection to the server ended.");
  const { uidValidity } = mailbox;
  const uids = remoteIds.map((remoteId) => uidOf(remoteId, uidValidity)).filter((uid) => uid !== null);
  if (uids.length < remoteIds.length) throw collectionChanged();
  const hand = (message: FetchMessageObject, bytes: Uint8Array, skeleton: boolean): Promise<void> => {
    const { uid, flags = [], labels, emailId, internalDate, size = bytes.length } = message;
    const remoteId = remoteIdOf(uidValidity, uid);
    const mailboxPaths = labels && mailboxPathsOf(labels);
    if (isDeleted(flags) || mailboxPaths?.length === 0) return receive({ deletedId: remoteId });
    const receivedAt = internalDate instanceof Date && internalDate.getTime() > 0 ? internalDate.getTime() : null;
    return receive({
      copy: {
        remoteId,
        keywords: keywordsOf(flags),
        mailboxPaths,
        serverId: emailId || null,
        receivedAt,
        textless: textless && skeleton,
      },
      bytes,
      skeleton,
      size,
    });
  };

  const structures = await fetchStructures(session, textless ? uids : await largeAmong(session, uids));
  const fetchWhole = async (whole: readonly number[]): Promise<void> => {
    for await (const message of fetchUids(session, whole, { ...FACTS, source: true })) {
      if (isGiven(message.source)) await hand(message, message.source, false);
    }
  };
  // A large message whose structure is beyond the server or imapflow comes whole too, as does one with parts missing.
  await fetchWhole(uids.filter((uid) => !structures.has(uid)));
  const incomplete = new Set<number>();
  for await (const [message, skeleton] of fetchSkeletons(session, structures, textless ? () => [] : textParts)) {
    if (skeleton) await hand(message, skeleton, true);
    // Without a header it is only news of another client's change.
    else if (message.headers !== undefined) incomplete.add(message.uid);
  }
  await fetchWhole([...incomplete]);
}

/** For a message that another client has just expunged, or that it cannot read, a server may give NIL or "". */
function isGiven(section: Buffer | undefined): section is Buffer {
  return Boolean(section && section.length > 0);
}

function knowsAll({ uidValidity, uidNext }: MailboxObject, remoteIds: readonly string[]): boolean {
  return remoteIds.every((remoteId) => (uidOf(remoteId, uidValidity) ?? Infinity) < uidNext);
}

async function largeAmong(session: Session, uids: readonly number[]): Promise<number[]> {
  const large: number[] = [];
  for (const uid of session.uidSets(uids)) large.push(...(await session.search({ uid, larger: WHOLE_MESSAGE_BYTES })));
  return large;
}

type Structures = ReadonlyMap<number, MessageStructureObject>;

async function fetchStructures(session: Session, uids: Iterable<number>): Promise<Structures> {
  const structures = new Map<number, MessageStructureObject>();
  for await (const { uid, bodyStructure } of fetchUids(session, uids, { bodyStructure: true })) {
    if (bodyStructure) structures.set(uid, bodyStructure);
  }
  return structures;
}

/** One command for the headers and text of all messages of one shape. Null where the server left some of that out. */
async function* fetchSkeletons(
  session: Session,
  structures: Structures,
  partsOf: (structure: MessageStructureObject) => MessageStructureObject[],
): AsyncGenerator<[FetchMessageObject, Uint8Array | null]> {
  const sectionsOf = (structure: MessageStructureObject): string[] => partsOf(structure).map(sectionOf);
  for (const group of groupBy(structures, ([, structure]) => sectionsOf(structure).join()).values()) {
    const bodyParts = sectionsOf(group[0][1]).map((key) => ({ key, maxLength: MAX_TEXT_BYTES }));
    for await (const message of fetchUids(
      session,
      group.map(([uid]) => uid),
      { ...FACTS, size: true, headers: true, bodyParts },
    )) {
      const structure = structures.get(message.uid);
      if (!structure) continue;
      const { headers, bodyParts: bodies } = message;
      const hasText = partsOf(structure).every((part) => !part.size || isGiven(bodies?.get(sectionOf(part))));
      yield [message, isGiven(headers) && hasText ? buildSkeleton(headers, outlineOf(structure, bodies)) : null];
    }
  }
}

async function* fetchUids(
  session: Session,
  uids: Iterable<number>,
  query: FetchQueryObject,
): AsyncGenerator<FetchMessageObject> {
  for (const set of session.uidSets(uids)) yield* fetchRows(session, set, query);
}

function textParts(node: MessageStructureObject): MessageStructureObject[] {
  if (isMultipart(node)) return (node.childNodes ?? []).flatMap(textParts);
  return isBodyText(describe(node)) ? [node] : [];
}

function outlineOf(node: MessageStructureObject, bodies: Map<string, Buffer> | undefined): PartOutline {
  if (isMultipart(node))
    return { ...describe(node), children: (node.childNodes ?? []).map((child) => outlineOf(child, bodies)) };
  return { ...describe(node), body: bodies?.get(sectionOf(node)) || undefined };
}

function isMultipart({ type }: MessageStructureObject): boolean {
  return type.startsWith("multipart/");
}

/** The body of a message that has no parts is its part 1 (RFC 9051 6.4.5.1). */
function sectionOf({ part }: MessageStructureObject): string {
  return part ?? "1";
}

function describe({
  type,
  parameters = {},
  dispositionParameters,
  disposition,
  id,
  encoding,
  size = 0,
}: MessageStructureObject): PartOutline {
  const { charset, name, format, delsp } = parameters;
  return {
    contentType: type,
    charset,
    parameters: { ...(format && { format }), ...(delsp && { delsp }) },
    filename: dispositionParameters?.filename ?? name,
    disposition,
    contentId: id,
    transferEncoding: encoding,
    // Base64 has 57 bytes in each line of 78 (RFC 2045 6.8).
    size: encoding === "base64" ? Math.round((size * 57) / 78) : size,
  };
}

export async function download(session: Session, { collection, remoteId }: CopyAddress): Promise<Uint8Array | null> {
  const uid = uidOf(remoteId, (await session.open(collection, "read")).uidValidity);
  if (uid === null) return null;
  if ((await session.search({ uid, larger: MAX_MESSAGE_BYTES })).length > 0) {
    throw new ApiError(
      "too_large",
      `The message is over ${MAX_MESSAGE_BYTES / 2 ** 20} MB, so only its text is available here.`,
    );
  }
  let source: Uint8Array | null = null;
  for await (const message of fetchUids(session, [uid], { source: true }))
    if (isGiven(message.source)) source = message.source;
  return source;
}
