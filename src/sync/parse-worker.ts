/** All parsing of mail runs here, off the thread that serves requests. */
import { deserialize } from "node:v8";
import { inflateRawSync } from "node:zlib";
import { move } from "piscina";
import { parseMessage } from "../mime/parse.ts";
import type { MessageReading } from "../model/message.ts";
import type { ParsedAttachment, ParsedMessage } from "../model/parsed-message.ts";
import { attachmentStates, type MessageBody, messageBody } from "../model/projections.ts";
import type { IndexedMessage, Packed, StoredContent } from "../model/records.ts";
import type { Fetched } from "../providers/provider.ts";
import type { FetchResult } from "../state/index.ts";
import { indexMessage, type RawMessage } from "./index-message.ts";
import { pack } from "./pack.ts";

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
