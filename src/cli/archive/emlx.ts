import { splitFirstLine } from "./bytes.ts";
import { dateFromHeaders } from "./dates.ts";
import { cleanMessage } from "./eml.ts";
import { keywordsOfBits, type Marks, sortedKeywords } from "./keywords.ts";
import type { ArchivedMessage, FileContext } from "./message.ts";

const FLAGS: Marks<number> = [
  [0x1, "$seen"],
  [0x4, "$answered"],
  [0x10, "$flagged"],
  [0x40, "$draft"],
  [0x100, "$forwarded"],
];
const DELETED = 0x2;

/** Apple Mail's file: a byte count, the message, and a property list. Null for a deleted message. */
export function readEmlx(content: Buffer, context: FileContext): ArchivedMessage | null {
  const [count, rest] = splitFirstLine(content);
  // The count is wrong once line ends have been converted, so the list is found from the end.
  const start = rest.lastIndexOf("<?xml");
  const tail = start === -1 ? "" : rest.toString("latin1", start);
  const plist = tail.trimEnd().endsWith("</plist>") ? tail : "";
  const numberAt = (key: string): number =>
    Number(new RegExp(`<key>${key}</key>\\s*<(?:integer|real)>([\\d.]+)<`).exec(plist)?.[1] ?? 0);
  const flags = numberAt("flags");
  if (flags & DELETED) return null;
  const raw = cleanMessage(rest.subarray(0, rest.length - plist.length));
  if (raw.includes("\r\nX-Apple-Content-Length:")) {
    context.report(
      "incomplete",
      "Apple Mail keeps this message's attachments elsewhere. To include them, use its Mailbox > Export Mailbox.",
    );
  }
  if (plist === "" && rest.length < Number(count)) context.report("incomplete", "The file is cut short.");
  const received = numberAt("date-received");
  return {
    raw,
    folders: context.folders,
    keywords: sortedKeywords(keywordsOfBits(FLAGS, flags)),
    receivedAt: received > 0 ? new Date(received * 1000) : dateFromHeaders(raw),
  };
}
