import iconv from "iconv-lite";
import type { Marks } from "../keywords.ts";

export const FLAGS: Marks<string> = [
  ["D", "$draft"],
  ["F", "$flagged"],
  ["P", "$forwarded"],
  ["R", "$answered"],
  ["S", "$seen"],
];

/** Lines of "number keyword", where 0 stands for the flag "a". */
export const KEYWORDS_FILE = "dovecot-keywords";
export const KEYWORD_LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** What a Maildir cannot say about some of the files in one folder, as a line of JSON for each. */
export const NOTES_FILE = "letterd-notes";

export function ownName(seconds: number, id: string): string {
  return `${seconds}.${id}.letterd`;
}

/** The part of a file's name that `ownName` made, which the copies of one message share. */
export function findOwnName(fileName: string): string | undefined {
  return /^\d+\.[0-9a-f]{24}\.letterd\b/.exec(fileName)?.[0];
}

/** The flags in a file's name. Windows forbids the colon, so programs there use ";" or "!". */
export function findFlags(fileName: string): string | undefined {
  return /[:;!]2,([A-Za-z]*)(?:\.gz|\.eml)?$/.exec(fileName)?.[1];
}

/** Modified UTF-7 (RFC 3501 section 5.1.3). */
export function encodeFolderName(name: string): string {
  return iconv.encode(name, "utf7imap").toString("latin1");
}

/** Some programs store names as they are, so "R&D" must stay what it is. */
function decodeFolderName(name: string): string {
  const decoded = iconv.decode(Buffer.from(name), "utf7imap");
  return encodeFolderName(decoded) === name ? decoded : name.normalize("NFC");
}

/** Maildir++ keeps the folder Work/Plans in the directory ".Work.Plans". */
export function folderOfDirectory(directory: string): string[] {
  const names = directory.startsWith(".") ? directory.split(".").filter(Boolean) : [directory];
  return names.map(decodeFolderName);
}
