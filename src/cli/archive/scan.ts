import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { findOwnName, folderOfDirectory } from "./maildir/layout.ts";
import { type MaildirCopy, type MaildirFolder, readMaildirFolder } from "./maildir/read.ts";
import { type ArchiveProblem, INBOX } from "./message.ts";

export type ArchiveFile = {
  readonly path: string;
  readonly size: number;
  /** The folder that the file's directory stands for; null for a file that was named on its own. */
  readonly parent: string[] | null;
  /** Null outside a Maildir. */
  readonly copies: MaildirCopy[] | null;
};

type Scan = {
  readonly files: ArchiveFile[];
  readonly problems: ArchiveProblem[];
  readonly visited: Set<string>;
  readonly ownCopies: Map<string, MaildirCopy[]>;
};

/** Search indexes, some of which hold shortened copies of the mail. */
const INDEX_DIRECTORY = /^(?:__MACOSX|\.git|\.notmuch|.*\.mozmsgs)$/i;
const APPLE_MAILBOX = /\.(?:mbox|imapmbox)$/i;
const APPLE_ACCOUNT = /^[0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12}$/;
const MAILDIR_PARTS = ["cur", "new", "tmp"];

/** Lists the files at or under `root`, in a fixed order, without opening any mail. */
export function scan(root: string, stats: Stats): Pick<Scan, "files" | "problems"> {
  const found: Scan = { files: [], problems: [], visited: new Set(), ownCopies: new Map() };
  const name = basename(root);
  if (!stats.isDirectory()) found.files.push({ path: root, size: stats.size, parent: null, copies: null });
  else if (name === "cur") scanMaildirPart(found, root, readMaildirFolder(dirname(root), [], [INBOX]));
  else {
    const namesFolder = APPLE_MAILBOX.test(name) || /\.sbd$/i.test(name) || readdirSync(root).includes("maildirfolder");
    scanDirectory(found, root, [], namesFolder, false);
  }
  return found;
}

/** An mbox file is a folder by itself, unless its name is Apple's "mbox" or suggests loose messages. */
export function foldersOfFile({ path, parent }: ArchiveFile, isMbox: boolean): string[][] {
  if (parent === null) return [];
  const name = basename(path).replace(/\.gz$/i, "");
  const namesFolder = isMbox && !/^\.?mbox$|\.(?:eml|txt)$/i.test(name);
  const folder = namesFolder ? [...parent, name.replace(/(?<=.)\.(?:mbox|mbx)$/i, "").normalize("NFC")] : parent;
  return folder.length > 0 ? [folder] : [];
}

function scanDirectory(
  found: Scan,
  path: string,
  parent: string[],
  namesFolder: boolean,
  inAppleMailbox: boolean,
): void {
  const real = realpathSync(path);
  if (found.visited.has(real)) return;
  found.visited.add(real);
  const name = basename(path);
  const entries = readdirSync(path).sort();
  const isMaildir = looksLikeMaildir(path, entries);
  const names = isMaildir
    ? folderOfDirectory(name)
    : [name.replace(/(?<=.)\.(?:sbd|mbox|imapmbox)$/i, "").normalize("NFC")];
  const folder = namesFolder ? [...parent, ...names] : parent;
  const maildir = isMaildir ? readMaildirFolder(path, entries, folder.length > 0 ? folder : [INBOX]) : null;
  const isApple = inAppleMailbox || APPLE_MAILBOX.test(name);

  forEachEntry(found, path, entries, (entry, child, stats) => {
    if (stats.isFile()) found.files.push({ path: child, size: stats.size, parent: folder, copies: null });
    else if (maildir && MAILDIR_PARTS.includes(entry)) scanMaildirPart(found, child, maildir);
    else if (entry === "Attachments" && entries.includes("Messages") && isApple) {
      found.problems.push({
        kind: "not-mail",
        path: child,
        message: "These are attachments that Apple Mail stored apart.",
      });
    } else if (!INDEX_DIRECTORY.test(entry)) {
      const isProfileStore = entries.includes("prefs.js") && /^(?:Imap)?Mail$/.test(entry);
      const isPlumbing =
        isProfileStore || APPLE_ACCOUNT.test(entry) || (isApple && /^(?:Data|Messages|\d)$/.test(entry));
      scanDirectory(found, child, folder, !isPlumbing, isApple);
    }
  });
}

/** Archivers drop empty directories, so new/ may be all that is left. */
function looksLikeMaildir(path: string, entries: readonly string[]): boolean {
  const has = (part: string): boolean => entries.includes(part) && statSync(join(path, part)).isDirectory();
  return (
    has("cur") || (has("new") && (has("tmp") || readdirSync(join(path, "new")).some((name) => /^\d{9,}\./.test(name))))
  );
}

function scanMaildirPart(found: Scan, path: string, folder: MaildirFolder): void {
  const isTmp = basename(path) === "tmp";
  forEachEntry(found, path, readdirSync(path).sort(), (name, child, stats) => {
    if (stats.isDirectory()) return scanDirectory(found, child, folder.folders[0] ?? [], true, false);
    if (isTmp) {
      if (!name.startsWith("."))
        found.problems.push({ kind: "damaged", path: child, message: "Its delivery was never finished." });
      return;
    }
    const ownName = findOwnName(name);
    const copies = (ownName && found.ownCopies.get(ownName)) || [];
    if (ownName) found.ownCopies.set(ownName, copies);
    copies.push({ name, modifiedMs: stats.mtimeMs, folder });
    if (copies.length === 1) found.files.push({ path: child, size: stats.size, parent: null, copies });
  });
}

/** Visits files and directories. One that cannot be read is reported and does not stop the rest. */
function forEachEntry(
  found: Scan,
  directory: string,
  names: readonly string[],
  visit: (name: string, path: string, stats: Stats) => void,
): void {
  for (const name of names) {
    const path = directory + sep + name;
    try {
      const stats = statSync(path);
      if (stats.isFile() || stats.isDirectory()) visit(name, path, stats);
      else found.problems.push({ kind: "not-mail", path, message: "This is not a regular file." });
    } catch (error) {
      found.problems.push(unreadable(path, error));
    }
  }
}

/** Describes a failure of the file system or of gzip. Any other error is a bug, and is thrown again. */
export function unreadable(path: string, error: unknown): ArchiveProblem {
  if (!(error instanceof Error && "errno" in error)) throw error;
  return { kind: "damaged", path, message: `It could not be read to the end (${error.message}).` };
}
