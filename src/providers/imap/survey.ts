import type { ListResponse } from "imapflow";
import { groupBy } from "../../model/collections.ts";
import type { MailboxRole } from "../../model/mailbox.ts";
import type { RemoteCollection, RemoteMailbox, Survey } from "../../model/remote.ts";
import type { Session } from "./connection.ts";
import { hasAttribute, holdsMail } from "./folders.ts";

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

/** RFC 6154: these only show mail that is stored in other folders. Proton Bridge refuses to take any out of them. */
const VIRTUAL = ["\\All", "\\Flagged", "\\Important"];

/** Known to put a copy of submitted mail in Sent: Microsoft, Yahoo and Proton Bridge. */
const FILES_SENT_COPY = /Microsoft Exchange|Y!IMAP|Proton ?Mail Bridge/i;

export function survey(
  { client }: Session,
  listed: readonly ListResponse[],
  lowestIdentity: bigint = LOWEST_CLOCK_UIDVALIDITY,
): Survey {
  const folders = listed.filter((folder) => !hasAttribute(folder, ...VIRTUAL));
  const { prefix = "", delimiter = null } = client.namespace ?? {};
  return {
    traits: {
      labels: false,
      separator: delimiter ?? folders[0]?.delimiter ?? null,
      filesSentCopy: FILES_SENT_COPY.test(`${client.greeting} ${client.serverInfo?.name}`),
    },
    mailboxes: mailboxTree(folders, prefix, lowestIdentity),
    collections: folders.filter(holdsMail).map(collectionOf),
  };
}

/** Exchange and iCloud mark folders without advertising SPECIAL-USE, and then imapflow goes by names alone. */
function rolesByPath(folders: readonly ListResponse[]): Map<string, MailboxRole> {
  const roles = new Map<string, MailboxRole>();
  for (const [use, role] of Object.entries(ROLES)) {
    const marked = folders.filter((folder) => hasAttribute(folder, use));
    const guessed = folders.find(({ specialUse }) => specialUse === use);
    const folder = marked.find((candidate) => candidate === guessed) ?? marked[0] ?? guessed;
    if (folder && !roles.has(folder.path)) roles.set(folder.path, role);
  }
  return roles;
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
function mailboxTree(folders: readonly ListResponse[], prefix: string, lowestIdentity: bigint): RemoteMailbox[] {
  const byPath = new Map(folders.map((folder) => [folder.path, folder]));
  const byValidity = groupBy(folders, ({ status }) => (status ? status.uidValidity : undefined));
  const roles = rolesByPath(folders);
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
      validity >= lowestIdentity &&
      byValidity.get(validity)?.length === 1;
    tree.set(path, {
      path,
      identity: identifies ? String(validity) : null,
      name: path.slice(cut + 1),
      parentPath,
      role: roles.get(path) ?? null,
      holdsMail: folder !== undefined && holdsMail(folder),
    });
  };
  for (const { path, delimiter } of folders) add(path, delimiter);
  return [...tree.values()];
}
