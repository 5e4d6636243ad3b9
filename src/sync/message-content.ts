import { notFound } from "../model/errors.ts";
import type { Grant } from "../model/grant.ts";
import type { MessageDetailState, MessageReading } from "../model/message.ts";
import type { ParsedAttachment } from "../model/parsed-message.ts";
import type { StoredContent } from "../model/records.ts";
import type { OpenedMessage, State, StateReader } from "../state/index.ts";
import { compressDownload, expand } from "./compression.ts";
import type { Parsers } from "./parsers.ts";

export type MessageName = { readonly accountId: string; readonly messageId: string };
export type Attachment = ParsedAttachment & { readonly content: Uint8Array };

/** Opens stored messages. The rest of a large message is downloaded once, when first needed. */
export class MessageContent {
  readonly #state: State;
  readonly #parsers: Parsers;
  readonly #download: (name: MessageName) => Promise<Uint8Array>;
  readonly #downloading = new Map<string, Promise<StoredContent>>();

  constructor(state: State, parsers: Parsers, download: (name: MessageName) => Promise<Uint8Array>) {
    this.#state = state;
    this.#parsers = parsers;
    this.#download = download;
  }

  /** A message that is so far listed from its headers alone gets its text now. */
  async open(grant: Grant, name: MessageName, reader: StateReader = this.#state): Promise<OpenedMessage> {
    const { accountId, messageId } = name;
    const opened = await reader.read.openMessage(grant, accountId, messageId);
    if (!opened.textless) return opened;
    const bytes = await expand(opened.content.whole ? opened.content : await this.#whole(name));
    for (const message of await this.#parsers.run("index", [{ bytes, skeleton: false, size: bytes.length }]))
      await this.#state.write.supplyText(messageId, message);
    return this.#state.read.openMessage(grant, accountId, messageId);
  }

  async detail(reader: StateReader, grant: Grant, name: MessageName): Promise<MessageDetailState> {
    const { summary, content } = await this.open(grant, name, reader);
    return { ...summary, ...(await this.#parsers.run("body", content)) };
  }

  async reading(reader: StateReader, grant: Grant, name: MessageName): Promise<MessageReading> {
    const { summary, content } = await this.open(grant, name, reader);
    return { message: summary, ...(await this.#parsers.run("reading", content)) };
  }

  async raw(grant: Grant, name: MessageName): Promise<Uint8Array> {
    const { content } = await this.open(grant, name);
    return expand(content.whole ? content : await this.#whole(name));
  }

  async attachment(grant: Grant, name: MessageName, id: string): Promise<Attachment> {
    const { content } = await this.open(grant, name);
    let found = await this.#parsers.run("attachment", { content, id });
    if (found?.content === null)
      found = await this.#parsers.run("attachment", { content: await this.#whole(name), id });
    if (!found?.content) throw notFound("attachment");
    return { ...found, content: found.content };
  }

  #whole(name: MessageName): Promise<StoredContent> {
    const { messageId } = name;
    const download =
      this.#downloading.get(messageId) ??
      this.#downloadAndCache(name).finally(() => this.#downloading.delete(messageId));
    this.#downloading.set(messageId, download);
    // Each caller gets its own, since a thread that is given a large buffer keeps it.
    return download.then((content) => structuredClone(content));
  }

  async #downloadAndCache(name: MessageName): Promise<StoredContent> {
    const content = await compressDownload(await this.#download(name));
    await this.#state.write.cacheWholeMessage(name.messageId, new Uint8Array(content.compressed));
    return content;
  }
}
