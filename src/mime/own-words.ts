import type { ParsedMessage } from "../model/parsed-message.ts";
import * as phrases from "./reply-phrases.ts";

/** ">From " is an mbox escape, not a quotation. */
const QUOTED = /^>(?!From )/;
const MAX_PHRASE_LENGTH = 300;
const MAX_SIGNATURE_LINES = 12;
const MAX_HEADER_LINES = 10;

/** A text without its quoted history and signature. What it forwards stays whole. */
export function ownWords(text: string, message: Pick<ParsedMessage, "subject" | "references">): string {
  const lines = text.split("\n");
  // Phrases are looked for in these, which bounds the work on a long line.
  const starts = lines.map((line: string): string => line.trim().slice(0, MAX_PHRASE_LENGTH));
  const isForward = phrases.FORWARD_SUBJECT.test(message.subject);
  let isReply = message.references.length > 0 || phrases.REPLY_SUBJECT.test(message.subject);
  const kept: string[] = [];
  let own: string[] = [];
  let answersBelow = false;
  const endOwnText = (): void => {
    for (const line of withoutSignature(own)) kept.push(line);
    own = [];
  };

  for (const [index, line] of lines.entries()) {
    const start = starts[index] ?? "";
    const isQuoted = QUOTED.test(start);
    const isHistory = !answersBelow && opensHistory(starts, index, isReply || isForward);
    if (
      phrases.FORWARD_MARKS.some((mark: RegExp): boolean => mark.test(start)) ||
      (isForward && (isQuoted || isHistory))
    ) {
      endOwnText();
      return tidy([...kept, "", ...lines.slice(index)]);
    }
    if (isHistory) {
      // Answers can be told from the original only where its lines are marked.
      const isMarked = QUOTED.test(starts.slice(index + 1, index + 4).find(Boolean) ?? "");
      // With nothing above it, the answer must be inside or below the original, which then has to stay.
      answersBelow = !isMarked && starts.findIndex((text: string): boolean => /[^\s_]/.test(text)) === index;
      if (answersBelow) own.push(line);
      else if (!isMarked) break;
      isReply = true;
    } else if (isQuoted && (dropAttribution(own) || isReply)) {
      isReply = true;
      if (own.length > 0) {
        own.push("");
        endOwnText();
      }
    } else own.push(line);
  }
  endOwnText();
  return tidy(kept);
}

/** Outlook marks no lines: the original follows a title, or a block of its headers. */
function opensHistory(starts: readonly string[], index: number, expected: boolean): boolean {
  const start = starts[index] ?? "";
  if (phrases.ORIGINAL_MESSAGE.test(start)) return true;
  if (!expected || !phrases.FROM_LINE.test(start)) return false;
  const block = starts.slice(index + 1, index + MAX_HEADER_LINES);
  return [phrases.DATE_LINE, phrases.SUBJECT_LINE].every((header: RegExp): boolean =>
    block.some((line: string): boolean => header.test(line)),
  );
}

/** Removes a last "On Monday, Ann wrote:", which may be wrapped, and tells whether there was one. */
export function dropAttribution(lines: string[]): boolean {
  const index = lines.findLastIndex((line: string): boolean => line.trim() !== "");
  const [before, last] = [lines[index - 1] ?? "", lines[index]?.trim() ?? ""];
  const isWrapped =
    phrases.ATTRIBUTION_START.test(before) && /\d/.test(before) && !phrases.ATTRIBUTION_START.test(last);
  const phrase = isWrapped ? `${before} ${last}` : last;
  if (phrase.length > MAX_PHRASE_LENGTH || !/[:：]$/.test(phrase)) return false;
  const clues = [phrases.WROTE, /\S@\S/, /\d{4}|\d:\d\d/].filter((clue: RegExp): boolean => clue.test(phrase));
  if (clues.length < 2 && !/ (?:wrote|writes|schrieb|a écrit) ?:$/.test(phrase)) return false;
  lines.length = isWrapped ? index - 1 : index;
  return true;
}

/** RFC 3676 4.3; editors and HTML drop the delimiter's space. A long text after it is not taken for a signature. */
function withoutSignature(lines: readonly string[]): readonly string[] {
  let end = lines.length;
  let following = 0;
  for (let index = lines.length - 1; index >= 0 && following <= MAX_SIGNATURE_LINES; index--) {
    const line = lines[index]?.trim() ?? "";
    const isLastLine = following === 0 && line.length < MAX_PHRASE_LENGTH;
    const isDeviceLine = isLastLine && phrases.DEVICE_SIGNATURE.test(line) && line.split(" ").length <= 8;
    if (line === "--" || isDeviceLine || (isLastLine && /^_{10,}$/.test(line))) end = index;
    else if (line !== "") following++;
  }
  return end === lines.length ? lines : [...lines.slice(0, end), ""];
}

function tidy(lines: readonly string[]): string {
  return lines
    .map((line: string): string => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+/, "")
    .trimEnd();
}
