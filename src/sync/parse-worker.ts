/** All parsing of mail runs here, off the thread that serves requests. */
import { inflateRawSync } from "node:zlib";
import { parseMessage } from "../mime/parse.ts";
import type { MessageReading } from "../model/message.ts";
import type { ParsedAttachment, ParsedMessage } from "../model/parsed-message.ts";
import { attachmentStates, type MessageBody, messageBody } from "../model/projections.ts";
import type { IndexedMessage, StoredContent } from "../model/records.ts";
import { indexMessage, type RawMessage } from "./index-message.ts";

export async function index(messages: readonly RawMessage[]): Promise<IndexedMessage[]> {
  const indexed: IndexedMessage[] = [];
  for (const message of messages) indexed.push(await indexMessage(message));
  return indexed;
}

function parse({ deflated, whole }: StoredContent): Promise<ParsedMessage> {
  return parseMessage(inflateRawSync(deflated), { skeleton: !whole });
}

// The sanitizer and the reading form are loaded on first use, since threads that only index never need them.

export async function body(content: StoredContent): Promise<MessageBody> {
  const [message, { sanitizeMailHtml }] = await Promise.all([parse(content), import("../mime/safe-html.ts")]);
  return messageBody(message, message.html === null ? null : sanitizeMailHtml(message.html));
}

export async function reading(content: StoredContent): Promise<Omit<MessageReading, "message">> {
  const [message, { readingForm }] = await Promise.all([parse(content), import("../mime/reading-form.ts")]);
  return { text: readingForm(message), attachments: attachmentStates(message.attachments) };
}

export async function attachment({
  content,
  id,
}: {
  content: StoredContent;
  id: string;
}): Promise<ParsedAttachment | undefined> {
  const { attachments } = await parse(content);
  return attachments[attachmentStates(attachments).findIndex((state) => state.id === id)];
}
