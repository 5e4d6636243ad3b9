import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeAtom } from "../../../model/keyword-atoms.ts";
import { toCrlf } from "../bytes.ts";
import { dateFromHeaders } from "../dates.ts";
import { cleanMessage } from "../eml.ts";
import { foreignKeywords, keywordsOfLetters, type Marks, sortedKeywords } from "../keywords.ts";
import type { ArchivedMessage } from "../message.ts";
import { type Metadata, parseMetadata } from "../metadata.ts";
import { readStatus } from "../status-headers.ts";
import { FLAGS, findFlags, findOwnName, KEYWORD_LETTERS, KEYWORDS_FILE, NOTES_FILE } from "./layout.ts";

export type MaildirFolder = {
  readonly folders: string[][];
  readonly tags: Marks<string>;
  readonly notes: ReadonlyMap<string | undefined, Metadata>;
};

/** One file of a message. Only a message that letterd exported is known to have several. */
export type MaildirCopy = { readonly name: string; readonly modifiedMs: number; readonly folder: MaildirFolder };

/** `entries` are the names in `directory`. */
export function readMaildirFolder(directory: string, entries: readonly string[], path: string[]): MaildirFolder {
  const linesOf = (file: string): string[] =>
    entries.includes(file) ? readFileSync(join(directory, file), "utf8").split("\n") : [];
  const tags = linesOf(KEYWORDS_FILE).flatMap((line) => {
    const [, number, atom] = /^(\d+) (.+)/.exec(line.trim()) ?? [];
    const letter = KEYWORD_LETTERS[Number(number)];
    return letter && atom ? [[letter, atom] as const] : [];
  });
  const notes = linesOf(NOTES_FILE)
    .filter(Boolean)
    .map((line) => parseMetadata(line.trim()))
    .filter((note) => typeof note !== "string");
  return { folders: [path], tags, notes: new Map(notes.map((note) => [note.file, note])) };
}

/** Null if every copy is marked as deleted. */
export function readMaildirMessage(content: Buffer, copies: readonly MaildirCopy[]): ArchivedMessage | null {
  const kept = copies.filter(({ name }) => !findFlags(name)?.includes("T"));
  const [first] = kept;
  if (!first) return null;
  const ownName = findOwnName(first.name);
  return ownName ? ownMessage(content, ownName, kept) : foreignMessage(content, first);
}

function ownMessage(content: Buffer, ownName: string, copies: readonly MaildirCopy[]): ArchivedMessage {
  const keywords = copies.flatMap(({ name, folder }) => [
    ...keywordsOfLetters([...FLAGS, ...folder.tags], findFlags(name) ?? "").map(decodeAtom),
    ...(folder.notes.get(ownName)?.keywords ?? []),
  ]);
  const time = Number.parseInt(ownName, 10) * 1000 || copies[0]?.folder.notes.get(ownName)?.receivedAt;
  return {
    raw: toCrlf(content),
    folders: copies.flatMap(({ folder }) => folder.notes.get(ownName)?.folders ?? folder.folders),
    keywords: sortedKeywords(keywords),
    receivedAt: time ? new Date(time) : null,
  };
}

function foreignMessage(content: Buffer, copy: MaildirCopy): ArchivedMessage {
  const raw = cleanMessage(content);
  const flags = findFlags(copy.name);
  // Thunderbird's Maildir keeps flags in headers, not in names.
  const keywords =
    flags === undefined
      ? readStatus(raw).keywords
      : foreignKeywords(keywordsOfLetters([...FLAGS, ...copy.folder.tags], flags));
  return { raw, folders: copy.folder.folders, keywords: sortedKeywords(keywords), receivedAt: arrival(raw, copy) };
}

/** Some archivers reset every file's time to 1970 or 1980. */
const EARLIEST_FILE_TIME = Date.UTC(1981, 0);

function arrival(raw: Buffer, { name, modifiedMs }: MaildirCopy): Date | null {
  const namedMs = Number(/^\d{9,10}(?=[._])/.exec(name)?.[0]) * 1000;
  const modified = modifiedMs > EARLIEST_FILE_TIME ? new Date(Math.floor(modifiedMs / 1000) * 1000) : null;
  if (Number.isNaN(namedMs)) return dateFromHeaders(raw) ?? modified;
  // Copying a file makes it newer. One that is older than its name was dated on purpose, as Dovecot does.
  if (modified && modifiedMs < namedMs - 60_000) return modified;
  // mbsync and OfflineIMAP, which add ",U=", name a file for the time of its download.
  return (name.includes(",U=") ? dateFromHeaders(raw) : null) ?? new Date(namedMs);
}
