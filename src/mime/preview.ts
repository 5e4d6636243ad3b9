import { withoutInvisible } from "../model/invisible.ts";

const PREVIEW_LENGTH = 200;
const SCANNED_LENGTH = 16 * 1024;

/** The start of what the sender wrote, on one line. A message that only quotes shows the quotation. */
export function previewOf(text: string): string {
  const start = text.slice(0, SCANNED_LENGTH);
  let preview = "";
  for (const [line] of start.matchAll(/^(?![ \t]*>).+/gm)) {
    const words = collapse(line);
    if (words !== "") preview += preview === "" ? words : ` ${words}`;
    if (preview.length >= PREVIEW_LENGTH) break;
  }
  preview ||= collapse(start.replace(/^[ \t>]+/gm, ""));
  return preview
    .slice(0, PREVIEW_LENGTH)
    .replace(/\p{Surrogate}/gu, "")
    .trimEnd();
}

function collapse(text: string): string {
  return withoutInvisible(text).replace(/\s+/g, " ").trim();
}
