/** All parsing of mail runs here, off the thread that serves requests. */
import { deserialize } from "node:v8";
import { move } from "piscina";
import type { MessageReading } from "../model/message.ts";
import type { ParsedAttachment } from "../model/parsed-message.ts";
import { attachmentStates, type MessageBody, messageBody } from "../model/projections.ts";
import type { IndexedMessage, Packed, StoredContent } from "../model/records.ts";
import type { Fetched } from "../providers/provider.ts";
import type { FetchResult } from "../state/index.ts";
import { indexMessage, type RawMessage } from "./index-message.ts";
import { pack } from "./pack.ts";
import { parseStored } from "./parse-stored.ts";

export async function index(messages: readonly RawMessage[]): Promise<IndexedMessage[]> {
  const indexed: IndexedMessage[] = [];
  for (const message of messages) indexed.push(await indexMessage(message));
  return indexed;
}

export type FetchedBatch = { readonly parts: Packed<Fetched[]>[]; readonly failed: readonly string[] };

export async function indexFetched({ parts, failed }: FetchedBatch): Promise<Packed<FetchResult>> {
  const fetched: FetchResult["fetched"][number][] = [];
  const deleted: string[] = [];
  for (const item of parts.flatMap((part) => deserialize(Buffer.from(part)) as Fetched[])) {
    if ("copy" in item) fetched.push({ copy: item.copy, message: await indexMessage(item) });
    else deleted.push(item.deletedId);
  }
  return move(pack<FetchResult>({ fetched, deleted, failed })) as Packed<FetchResult>;
}

// The sanitizer and the reading form are loaded on first use, since threads that only index never need them.

export async function body(content: StoredContent): Promise<MessageBody> {
  const [message, { sanitizeMailHtml }] = await Promise.all([parseStored(content), import("../mime/safe-html.ts")]);
  return messageBody(message, message.html === null ? null : sanitizeMailHtml(message.html));
}

export async function reading(content: StoredContent): Promise<Omit<MessageReading, "message">> {
  const [message, { readingForm }] = await Promise.all([parseStored(content), import("../mime/reading-form.ts")]);
  return { text: readingForm(message), attachments: attachmentStates(message.attachments) };
}

export async function attachment({
  content,
  id,
}: {
  content: StoredContent;
  id: string;
}): Promise<ParsedAttachment | undefined> {
  const { attachments } = await parseStored(content);
  return attachments[attachmentStates(attachments).findIndex((state) => state.id === id)];
}
