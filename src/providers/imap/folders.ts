import type { ListResponse } from "imapflow";
import { unavailable } from "../connection-errors.ts";
import type { Session } from "./connection.ts";

const STATUS_ITEMS = { messages: true, uidNext: true, uidValidity: true, unseen: true, highestModseq: true };

/** The user's own folders with their status. One of `knownPaths` is missing only if two listings in a row lack it. */
export async function listFolders(session: Session, knownPaths: readonly string[]): Promise<ListResponse[]> {
  // STATUS may show the selected folder as it was when it was opened (RFC 3501 6.3.10), but for an inbox that is not
  // open Dovecot loads every UID. With QRESYNC an open folder tells of each change, so the inbox can stay open.
  if (session.client.enabled.has("QRESYNC")) await session.keepOpen("INBOX").catch(() => session.leaveFolder());
  else await session.leaveFolder();
  const lacksAny = (folders: Map<string, ListResponse>): boolean => knownPaths.some((path) => !folders.has(path));
  let folders = await list(session);
  if (lacksAny(folders)) {
    const { garbledLines } = session;
    folders = await list(session);
    if (lacksAny(folders) && session.garbledLines > garbledLines)
      throw unavailable("listing", "Part of the server's list of folders cannot be read.");
  }
  // Every account has one (RFC 3501 5.1), so this is a server fault and not a deletion.
  if (!folders.has("INBOX")) throw unavailable("listing", "The server's list of folders has no inbox.");
  return [...folders.values()];
}

async function list({ client }: Session): Promise<Map<string, ListResponse>> {
  const listed = await client.list({ statusQuery: STATUS_ITEMS });
  // imapflow puts the personal prefix before every path, so it cannot address a folder of another namespace.
  const prefix = client.namespace?.prefix ?? "";
  const own = listed.filter(({ path, pathAsListed }) => path === "INBOX" || pathAsListed.startsWith(prefix));
  return new Map(own.map((folder) => [folder.path, folder]));
}

/** Attributes are atoms, whose case does not matter (RFC 9051 9). */
export function hasAttribute({ flags }: ListResponse, ...attributes: string[]): boolean {
  return [...flags].some((flag) => attributes.some((attribute) => attribute.toLowerCase() === flag.toLowerCase()));
}

export function holdsMail(folder: ListResponse): boolean {
  return !hasAttribute(folder, "\\Noselect");
}
