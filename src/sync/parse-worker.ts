/** All parsing of mail runs here, off the thread that serves requests. */
import { serialize } from "node:v8";
import { move, transferableSymbol, valueSymbol } from "piscina";
import { chunked } from "../model/collections.ts";
import type { MessageReading } from "../model/message.ts";
import type { ParsedAttachment } from "../model/parsed-message.ts";
import { attachmentStates, type MessageBody, messageBody } from "../model/projections.ts";
import type { IndexedMessage, Packed, StoredContent } from "../model/records.ts";
import type { Fetched } from "../providers/provider.ts";
import type { FetchResult } from "../state/index.ts";
import { indexMessage, type RawMessage } from "./index-message.ts";
import { parseStored } from "./parse-stored.ts";

const PART_MESSAGES = 25;

export async function index(messages: readonly RawMessage[]): Promise<IndexedMessage[]> {
  const indexed: IndexedMessage[] = [];
  for (const message of messages) indexed.push(await indexMessage(message));
  return indexed;
}

export type FetchedBatch = {
  readonly fetched: readonly Fetched[];
  /** What the bytes of `fetched` are views of. */
  readonly slabs: ArrayBuffer[];
};

/** The results are packed a few at a time, so that they die young. */
export async function indexFetched({ fetched, slabs }: FetchedBatch): Promise<Packed<FetchResult[]>[]> {
  const parts: ArrayBuffer[] = [];
  for (const part of chunked(fetched, PART_MESSAGES)) {
    const results: FetchResult[] = [];
    for (const item of part)
      results.push("copy" in item ? { copy: item.copy, message: await indexMessage(item) } : item);
    parts.push(serialize(results).buffer);
  }
  // The slabs are old by now. Handed to new objects, they are freed by the next minor collection instead of a major one.
  structuredClone(slabs, { transfer: slabs });
  return move({ [transferableSymbol]: parts, [valueSymbol]: parts }) as unknown as ArrayBuffer[];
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
