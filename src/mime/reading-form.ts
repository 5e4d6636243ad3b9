import { withoutInvisible } from "../model/invisible.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import { ownWords } from "./own-words.ts";
import { visibleText } from "./visible-text.ts";

/** The message for a program: what its sender wrote and a person would see, as plain text with its links. */
export function readingForm(message: ParsedMessage): string {
  const { html } = message;
  // Beside HTML the plain part is never used, even if the HTML shows nothing: no person would have seen it.
  if (html === null) return ownWords(withoutInvisible(message.text), message);
  const read = (signatures: boolean): string => ownWords(visibleText(html, { signatures }), message);
  // People sometimes type their whole message inside the signature's element.
  return read(false) || read(true);
}
