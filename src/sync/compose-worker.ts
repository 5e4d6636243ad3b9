/** Building mail runs here, off the thread that serves requests. */

import { composeMessage, finishMessage, type Letter } from "../mime/compose.ts";
import { type ReplyRequest, replyContext } from "../mime/reply.ts";
import type { ReplyContext } from "../model/compose.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import type { IndexedMessage, StoredContent } from "../model/records.ts";
import { expandSync } from "./compression.ts";
import { indexMessage } from "./index-message.ts";
import { parseStored } from "./parse-stored.ts";

export type Heading = Omit<ParsedMessage, "text" | "html" | "attachments">;

function index(bytes: Uint8Array): Promise<IndexedMessage> {
  return indexMessage({ bytes, skeleton: false, size: bytes.length });
}

export async function heading(content: StoredContent): Promise<Heading> {
  const { text, html, attachments, ...rest } = await parseStored(content);
  return rest;
}

export async function reply({ content, ...request }: ReplyRequest & { content: StoredContent }): Promise<ReplyContext> {
  return replyContext(await parseStored(content), request);
}

/** A draft, or with `sendAt` a message to send. */
export async function compose({ letter, sendAt }: { letter: Letter; sendAt: number | null }): Promise<IndexedMessage> {
  const draft = await composeMessage(letter);
  const has = { from: true, bcc: letter.bcc.length > 0 };
  return index(sendAt === null ? draft : finishMessage(draft, letter.from.email, sendAt, has));
}

export function finish(draft: {
  content: StoredContent;
  from: string;
  sendAt: number;
  has: { from: boolean; bcc: boolean };
}): Promise<IndexedMessage> {
  return index(finishMessage(expandSync(draft.content), draft.from, draft.sendAt, draft.has));
}
