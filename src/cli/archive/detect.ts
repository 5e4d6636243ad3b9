import { basename } from "node:path";
import { withoutPreamble } from "./bytes.ts";
import { findOwnName } from "./maildir/layout.ts";
import { startsLikeMbox } from "./mbox/split.ts";
import type { ArchiveFile } from "./scan.ts";

export type ArchiveFormat = "mbox" | "maildir" | "eml" | "emlx" | "ndjson";

export type Detection =
  | { readonly kind: "mail"; readonly format: ArchiveFormat }
  /** A file that may hold mail, in a form that the user must change first. */
  | { readonly kind: "unsupported"; readonly advice: string }
  | { readonly kind: "housekeeping" }
  | { readonly kind: "other" };

const UNPACK = "Unpack it, then import the folder that comes out.";
const UNSUPPORTED: readonly (readonly [signature: string, offset: number, advice: string])[] = [
  ["PK\x03\x04", 0, `This is a zip file. ${UNPACK}`],
  ["ustar", 257, `This is a tar file. ${UNPACK}`],
  ["7z\xbc\xaf", 0, `This is a 7z file. ${UNPACK}`],
  ["Rar!", 0, `This is a RAR file. ${UNPACK}`],
  ["BZh", 0, "This is a bzip2 file. Decompress it first."],
  ["\xfd7zXZ", 0, "This is an xz file. Decompress it first."],
  ["\x28\xb5\x2f\xfd", 0, "This is a Zstandard file. Decompress it first."],
  [
    "!BDN",
    0,
    "This is an Outlook PST or OST file. Convert it with `readpst -e -o FOLDER FILE`, then import that folder.",
  ],
  [
    "\xd0\xcf\x11\xe0",
    0,
    "This is an Outlook .msg file or an Office document. Save the message as .eml and import that.",
  ],
  ["\xff\xfe", 0, "This is UTF-16 text. Save it as UTF-8."],
  ["\xfe\xff", 0, "This is UTF-16 text. Save it as UTF-8."],
];

/** Indexes and settings. A name only spares the report: a file that holds mail is read whatever it is called. */
const HOUSEKEEPING =
  /^(?:\..*|thumbs\.db|desktop\.ini|table_of_contents|info\.plist|dovecot.*|courier.*|maildirfolder|maildirsize|subscriptions|letterd-notes|msgfilterrules\.dat|popstate\.dat|filterlog\.html|.*\.msf)$/i;

const FIRST_FIELD = /^[\w.-]+:/;
const MAIL_FIELD = /^(?:from|to|subject|date|received|return-path|delivered-to|message-id|mime-version):/gim;

/** Tells what a file is from its first bytes, after any gzip has been undone. */
export function detect(head: Buffer, file: ArchiveFile): Detection {
  const name = basename(file.path);
  if (file.copies && findOwnName(name)) return { kind: "mail", format: "maildir" };
  const text = withoutPreamble(head).toString("latin1", 0, 16_384);
  const namedAsMessage = file.copies !== null || /\.eml(?:\.gz)?$/i.test(name);
  const format = formatOf(text, namedAsMessage);
  if (format) return { kind: "mail", format: file.copies ? "maildir" : format };
  // Its reader names the lines that are not messages.
  if (/\.(?:ndjson|jsonl)(?:\.gz)?$/i.test(name) && /\n\{.*"raw"/.test(text)) return { kind: "mail", format: "ndjson" };
  // Thunderbird keeps an empty file for an empty folder.
  if (HOUSEKEEPING.test(name) || (text === "" && !namedAsMessage)) return { kind: "housekeeping" };
  const advice = UNSUPPORTED.find(([signature, offset]) => text.startsWith(signature, offset))?.[2];
  if (advice) return { kind: "unsupported", advice };
  if (/^\[\s*\{\s*"(?:folders|raw)"/.test(text)) {
    return {
      kind: "unsupported",
      advice: "This is a JSON array. Put each message on its own line: `jq -c '.[]' FILE`.",
    };
  }
  if (hasOnlyCr(text) && formatOf(text.replaceAll("\r", "\n"), namedAsMessage)) {
    return { kind: "unsupported", advice: "Its lines end in CR alone. Convert them to LF or CRLF." };
  }
  return { kind: "other" };
}

function hasOnlyCr(text: string): boolean {
  return !text.includes("\n") && text.includes("\r");
}

function formatOf(text: string, namedAsMessage: boolean): ArchiveFormat | null {
  if (hasOnlyCr(text)) return null;
  if (startsLikeMbox(text)) return "mbox";
  if (/^\d+ *\r?\n[\w-]+:/.test(text) && mailFields(text) > 0) return "emlx";
  if (/^[ \t]*\{(?:"folders"|.*"raw")\s*:/.test(text)) return "ndjson";
  // Notes and YAML also have lines such as "date:", so a file of another name needs more of them.
  return FIRST_FIELD.test(text) && mailFields(text) >= (namedAsMessage ? 1 : 2) ? "eml" : null;
}

function mailFields(text: string): number {
  return text.split(/\n\r?\n/, 1)[0]?.match(MAIL_FIELD)?.length ?? 0;
}
