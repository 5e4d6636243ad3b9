import { splitFirstLine, toCrlf, withFinalNewline, withoutPreamble } from "./bytes.ts";
import { dateFromHeaders } from "./dates.ts";
import type { ArchivedMessage, FileContext } from "./message.ts";
import { readStatus } from "./status-headers.ts";

/** The message in a file that holds just one, however it was saved. */
export function cleanMessage(content: Buffer): Buffer {
  const text = withoutPreamble(content);
  const hasFromLine = text.toString("latin1", 0, 5) === "From ";
  return withFinalNewline(toCrlf(hasFromLine ? splitFirstLine(text)[1] : text));
}

export function readEml(content: Buffer, context: FileContext): ArchivedMessage {
  const raw = cleanMessage(content);
  const { folders, keywords } = readStatus(raw);
  return { raw, folders: folders ?? context.folders, keywords, receivedAt: dateFromHeaders(raw) };
}
