// Invariants: the root was empty when writing began, each directory name is used by one folder
// whatever its letter case, and a file appears in cur/ only once it is whole.
import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { encodeAtom } from "../../../model/keyword-atoms.ts";
import { toLf } from "../bytes.ts";
import { lettersOfKeywords } from "../keywords.ts";
import { type ArchivedMessage, INBOX, type MessageSource } from "../message.ts";
import { type Metadata, metadataOf } from "../metadata.ts";
import {
  encodeFolderName,
  FLAGS,
  folderOfDirectory,
  KEYWORD_LETTERS,
  KEYWORDS_FILE,
  NOTES_FILE,
  ownName,
} from "./layout.ts";

type Directory = {
  readonly path: string;
  /** The folder that a reader takes this directory for. */
  readonly folder: readonly string[];
  readonly keywords: string[];
};

const FLAG_SEPARATOR = process.platform === "win32" ? ";" : ":";
const MAX_DIRECTORY_NAME = 240;
const PRIVATE = { mode: 0o600 };

/** Writes Maildir++ into the empty directory `root`. A message in several folders has a copy in each. */
export async function writeMaildir(root: string, messages: MessageSource): Promise<void> {
  const top = createDirectory(root, [INBOX]);
  const directories = new Map<string, Directory>();
  const taken = new Set<string>();

  function directoryFor(folder: string[]): Directory {
    const key = JSON.stringify(folder);
    const directory = directories.get(key) ?? claimDirectory(folder);
    directories.set(key, directory);
    return directory;
  }

  function claimDirectory(folder: string[]): Directory {
    const wanted = directoryName(folder);
    let name = wanted;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}~${number}`;
    taken.add(name.toLowerCase());
    if (name.toLowerCase() === ".inbox") return top;
    const directory = createDirectory(join(root, name), folderOfDirectory(name));
    writeFileSync(join(directory.path, "maildirfolder"), "", PRIVATE);
    return directory;
  }

  const run = randomBytes(8).toString("hex");
  let count = 0;
  for await (const message of messages) {
    const id = run + (count++).toString(16).padStart(8, "0");
    const content = toLf(message.raw);
    const places = new Map(message.folders.map((folder) => [directoryFor(folder), [folder]]));
    if (places.size === 0) places.set(top, []);
    for (const [directory, folders] of places) writeCopy(directory, id, content, { ...message, folders });
  }
}

/** Leaves no dot or slash of a name, so that it cannot lead out of the root, and nothing that Windows forbids. */
function directoryName(folder: readonly string[]): string {
  const safe = folder.map((name) => name.replace(/[./\\:*?"<>|\p{Cc}]/gu, "_")).join(".");
  const characters = [...safe].slice(0, MAX_DIRECTORY_NAME);
  while (encodeFolderName(characters.join("")).length > MAX_DIRECTORY_NAME) characters.pop();
  return `.${encodeFolderName(characters.join("")).replace(/\.+$/, "") || "_"}`;
}

function createDirectory(path: string, folder: readonly string[]): Directory {
  for (const part of ["cur", "new", "tmp"]) mkdirSync(join(path, part), { recursive: true, mode: 0o700 });
  return { path, folder, keywords: [] };
}

function writeCopy(directory: Directory, id: string, content: Buffer, message: ArchivedMessage): void {
  const seconds = Math.max(0, Math.floor((message.receivedAt?.getTime() ?? 0) / 1000));
  const name = ownName(seconds, id);
  const letters = message.keywords.map(
    (keyword) => lettersOfKeywords(FLAGS, [keyword]) || tagLetter(directory, keyword),
  );
  const unlettered = message.keywords.filter((_, index) => letters[index] === "");
  const note: Metadata = {
    ...(!isDeepStrictEqual(message.folders, [directory.folder]) && { folders: message.folders }),
    ...(unlettered.length > 0 && { keywords: unlettered }),
    ...(seconds === 0 && { receivedAt: metadataOf(message).receivedAt }),
  };
  if (Object.keys(note).length > 0) {
    appendFileSync(join(directory.path, NOTES_FILE), `${JSON.stringify({ file: name, ...note })}\n`, PRIVATE);
  }
  const draft = join(directory.path, "tmp", name);
  writeFileSync(draft, content, { ...PRIVATE, flag: "wx" });
  // Dovecot takes the time of arrival from the file's own.
  utimesSync(draft, seconds, seconds);
  renameSync(draft, join(directory.path, "cur", `${name}${FLAG_SEPARATOR}2,${letters.sort().join("")}`));
}

/** Empty once the folder has used up its letters. */
function tagLetter({ path, keywords }: Directory, keyword: string): string {
  if (!keywords.includes(keyword) && keywords.length < KEYWORD_LETTERS.length) {
    appendFileSync(join(path, KEYWORDS_FILE), `${keywords.length} ${encodeAtom(keyword)}\n`, PRIVATE);
    keywords.push(keyword);
  }
  return KEYWORD_LETTERS.charAt(keywords.indexOf(keyword));
}
