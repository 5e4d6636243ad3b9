import { CRLF, splitFirstLine, toCrlf, withFinalNewline } from "../bytes.ts";
import { dateFromHeaders, dateOf } from "../dates.ts";
import { headerBlock } from "../headers.ts";
import { type ArchivedMessage, type FileContext, reportDeleted, reportTooLarge, withinLimit } from "../message.ts";
import { messageOf, parseMetadata } from "../metadata.ts";
import { readStatus, withoutStatus } from "../status-headers.ts";
import { splitMbox, stampOf } from "./split.ts";
import { OWN_FIELD, OWN_SENDER } from "./write.ts";

const OWN_HEADERS = new RegExp(String.raw`^(?:(?:Status|X-Status|X-Keywords):.*\r\n)*${OWN_FIELD}: (.*)\r\n`);
/** Thunderbird's From_ line has the time of a download or compaction, and that of git format-patch is a constant. */
const UNRELIABLE_FROM_LINE = /^From (?:- |[0-9a-f]{40,64} Mon Sep 17 00:00:00 2001)/;

export async function* readMbox(chunks: AsyncIterable<Buffer>, context: FileContext): AsyncGenerator<ArchivedMessage> {
  let number = 0;
  for await (const entry of splitMbox(chunks, context.maxMessageBytes)) {
    const subject = `Message ${++number}`;
    if (entry === null) {
      reportTooLarge(context, subject);
      continue;
    }
    const [fromLine, content] = splitFirstLine(entry);
    const raw = unquote(withoutSeparator(withFinalNewline(toCrlf(content))));
    const message = ownMessage(fromLine, raw) ?? foreignMessage(fromLine, raw, context);
    if (message) yield* withinLimit(message, context, subject);
    else reportDeleted(context, subject);
  }
}

function withoutSeparator(entry: Buffer): Buffer {
  return entry.toString("latin1", entry.length - 4) === "\r\n\r\n" ? entry.subarray(0, -CRLF.length) : entry;
}

/** mboxrd's rule, which also undoes all that can be undone of mboxo's. */
function unquote(entry: Buffer): Buffer {
  if (!entry.includes(">From ")) return entry;
  return Buffer.from(entry.toString("latin1").replace(/\n>(>*From )/g, "\n$1"), "latin1");
}

/** Our header counts only where we put it, since anyone can send mail that has one. */
function ownMessage(fromLine: string, raw: Buffer): ArchivedMessage | null {
  const [added, json] = (fromLine.startsWith(`From ${OWN_SENDER} `) && OWN_HEADERS.exec(headerBlock(raw))) || [];
  if (added === undefined || json === undefined) return null;
  const metadata = parseMetadata(json);
  if (typeof metadata === "string") return null;
  return messageOf(raw.subarray(added.length, metadata.newlineAdded ? -CRLF.length : undefined), metadata);
}

/** Null for a deleted message. */
function foreignMessage(fromLine: string, raw: Buffer, context: FileContext): ArchivedMessage | null {
  const { folders, keywords, deleted } = readStatus(raw);
  if (deleted) return null;
  const stamped = dateOf(stampOf(fromLine));
  const receivedAt = UNRELIABLE_FROM_LINE.test(fromLine)
    ? (dateFromHeaders(raw) ?? stamped)
    : (stamped ?? dateFromHeaders(raw));
  return { raw: withoutStatus(raw), folders: folders ?? context.folders, keywords, receivedAt };
}
