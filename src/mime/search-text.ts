import type { ParsedMessage } from "../model/parsed-message.ts";
import { htmlToText } from "./html-text.ts";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Above this share of new words the HTML is another text, and is added whole so that its phrases are found. */
const DIFFERENT_TEXT_SHARE = 0.1;

/** Only saves converting the same HTML twice: the result is the same without it. */
const covered = new WeakSet<ParsedMessage>();

export function noteTextCoversHtml(message: ParsedMessage): void {
  covered.add(message);
}

/** Every word that a reader could see, in either form of the body. */
export function searchableBody(message: ParsedMessage): string {
  if (message.html === null || covered.has(message)) return message.text;
  const htmlText = htmlToText(message.html);
  const known = new Set(message.text.match(WORD));
  const words = htmlText.match(WORD) ?? [];
  const missing = words.filter((word: string): boolean => !known.has(word));
  if (missing.length === 0) return message.text;
  return `${message.text}\n${missing.length > words.length * DIFFERENT_TEXT_SHARE ? htmlText : missing.join(" ")}`;
}
