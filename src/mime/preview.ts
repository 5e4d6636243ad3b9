import { withoutInvisible } from "../model/invisible.ts";
import { dropAttribution } from "./own-words.ts";

const PREVIEW_LENGTH = 200;
const SCANNED_LENGTH = 16 * 1024;

/** The start of what the sender wrote, on one line. A message that only quotes shows the quotation. */
export function previewOf(text: string): string {
  const start = text.slice(0, SCANNED_LENGTH);
  const lines: string[] = [];
  let length = 0;
  let followsOwnLine = false;
  for (const [line] of start.matchAll(/^.+/gm)) {
    if (/^[ \t]*>/.test(line)) {
      if (followsOwnLine && dropAttribution(lines)) length = lines.join(" ").length;
      followsOwnLine = false;
      continue;
    }
    if (length >= PREVIEW_LENGTH) break;
    const words = collapse(line);
    if (words === "") continue;
    length += words.length + Number(lines.push(words) > 1);
    followsOwnLine = true;
  }
  const preview = lines.join(" ") || collapse(start.replace(/^[ \t>]+/gm, ""));
  return preview
    .slice(0, PREVIEW_LENGTH)
    .replace(/\p{Surrogate}/gu, "")
    .trimEnd();
}

function collapse(text: string): string {
  return withoutInvisible(text).replace(/\s+/g, " ").trim();
}
