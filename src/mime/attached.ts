import type { ParsedMessage } from "../model/parsed-message.ts";
import { parseMessage } from "./parse.ts";
import { searchableBody } from "./search-text.ts";

const SIGNATURE = /^application\/(?:pgp|(?:x-)?pkcs7)-signature$/;
const MESSAGE = /^message\/(?:rfc822|global)$/;
/** Each level parses its bytes once more. */
const MAX_DEPTH = 3;

/** A signature is a part, but nothing that the sender attached. */
export function hasAttachment({ attachments }: ParsedMessage): boolean {
  return attachments.some(({ inline, contentType }) => !inline && !SIGNATURE.test(contentType));
}

/** The searchable body, and after it the subject, sender and body of each attached message. */
export async function bodyWithAttachedMail(message: ParsedMessage, depth: number = 0): Promise<string> {
  let body = searchableBody(message);
  for (const { contentType, content } of depth < MAX_DEPTH ? message.attachments : []) {
    if (!content || !MESSAGE.test(contentType)) continue;
    const attached = await parseMessage(content, { headers: false });
    const about = [attached.subject, attached.from?.name, attached.from?.email].filter(Boolean).join(" ");
    body += `\n${about}\n${await bodyWithAttachedMail(attached, depth + 1)}`;
  }
  return body;
}
