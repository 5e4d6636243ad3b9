import type { ListResponse } from "imapflow";
import { groupBy } from "../../model/collections.ts";
import type { MailboxRole } from "../../model/mailbox.ts";
import type { RemoteCollection, RemoteMailbox, Survey } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import type { Session } from "./connection.ts";

/** imapflow gives these from SPECIAL-USE (RFC 6154) or, without it, from the folder's name in many languages. */
const ROLES: Readonly<Record<string, MailboxRole>> = {
  "\\Inbox": "inbox",
  "\\Sent": "sent",
  "\\Drafts": "drafts",
  "\\Trash": "trash",
  "\\Junk": "junk",
  "\\Archive": "archive",
};

/** Below this a UIDVALIDITY is a counter or a constant, as on Exchange, and a new folder may repeat an old one's. */
const LOWEST_CLOCK_UIDVALIDITY = 500_000_000n;

export async function survey(session: Session): Promise<Survey> {
  // STATUS must not be relied on for the selected folder (RFC 3501 6.3.10).
  await session.leaveFolder();
  const statusQuery = { messages: true, uidNext: true, uidValidity: true, unseen: true, highestModseq: true };
  const listed = await session.succeed((client) => client.list({ statusQuery }));
  const folders = [...new Map(listed.map((folder) => [folder.path, folder])).values()];
  // Every account has one (RFC 3501 5.1), so this is a server fault and not a deletion.
  if (!folders.some(({ path }) => path === "INBOX"))
    throw unavailable("listing", "The server's list of folders has no inbox.");
  const { prefix = "", delimiter = null } = session.client.namespace ?? {};
  return {
    traits: { labels: false, separator: delimiter ?? folders[0]?.delimiter ?? null },
    mailboxes: mailboxTree(folders, prefix),
    collections: folders.filter(holdsMail).map(collectionOf),
  };
}

function holdsMail({ flags }: ListResponse): boolean {
  return ![...flags].some((flag) => flag.toLowerCase() === "\\noselect");
}

function collectionOf({ path, status }: ListResponse): RemoteCollection {
  if (!status || status.uidNext === undefined) return { path, version: null, versionCoversKeywords: false };
  const { uidValidity, uidNext, messages, unseen, highestModseq } = status;
  return {
    path,
    version: [uidValidity, uidNext, messages, unseen, highestModseq].join(" "),
    versionCoversKeywords: Boolean(highestModseq),
  };
}

export function surveyedUidValidity(surveyed: Survey | undefined, path: string): bigint | null {
  const [validity] = surveyed?.collections.find((collection) => collection.path === path)?.version?.split(" ") ?? [];
  return validity ? BigInt(validity) : null;
}

/** A namespace prefix such as `INBOX.` is the server's spelling, and no level of the tree. */
function mailboxTree(folders: readonly ListResponse[], prefix: string): RemoteMailbox[] {
  const byPath = new Map(folders.map((folder) => [folder.path, folder]));
  const byValidity = groupBy(folders, ({ status }) => (status ? status.uidValidity : undefined));
  const tree = new Map<string, RemoteMailbox>();
  const add = (path: string, delimiter: string): void => {
    if (tree.has(path)) return;
    const cut = delimiter ? path.lastIndexOf(delimiter) : -1;
    const parentPath = cut <= 0 || path.slice(0, cut + 1) === prefix ? null : path.slice(0, cut);
    // A server need not list the levels in between (RFC 9051 6.3.9).
    if (parentPath !== null) add(parentPath, delimiter);
    const folder = byPath.get(path);
    const validity = folder?.status ? folder.status.uidValidity : undefined;
    const identifies =
      path !== "INBOX" &&
      validity !== undefined &&
      validity >= LOWEST_CLOCK_UIDVALIDITY &&
      byValidity.get(validity)?.length === 1;
    tree.set(path, {
      path,
      identity: identifies ? String(validity) : null,
      name: path.slice(cut + 1),
      parentPath,
      role: ROLES[folder?.specialUse ?? ""] ?? null,
      holdsMail: folder !== undefined && holdsMail(folder),
    });
  };
  for (const { path, delimiter } of folders) add(path, delimiter);
  return [...tree.values()];
}
