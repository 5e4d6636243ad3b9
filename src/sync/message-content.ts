import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import { notFound } from "../model/errors.ts";
import type { Grant } from "../model/grant.ts";
import type { MessageDetailState, MessageReading } from "../model/message.ts";
import type { ParsedAttachment } from "../model/parsed-message.ts";
import type { StoredContent } from "../model/records.ts";
import type { OpenedMessage, State, StateReader } from "../state/index.ts";
import type { Parsers } from "./parsers.ts";

export type MessageName = { readonly accountId: string; readonly messageId: string };
export type Attachment = ParsedAttachment & { readonly content: Uint8Array };

export const inflate: (deflated: Uint8Array) => Promise<Buffer> = promisify(inflateRaw);

/** Opens stored messages. The text is always here; the rest of a large message is downloaded once, when first needed. */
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

  async detail(reader: StateReader, grant: Grant, name: MessageName): Promise<MessageDetailState> {
    const { summary, content } = await open(reader, grant, name);
    return { ...summary, ...(await this.#parsers.run("body", content)) };
  }

  async reading(reader: StateReader, grant: Grant, name: MessageName): Promise<MessageReading> {
    const { summary, content } = await open(reader, grant, name);
    return { message: summary, ...(await this.#parsers.run("reading", content)) };
  }

  async raw(grant: Grant, name: MessageName): Promise<Uint8Array> {
    const { content } = await open(this.#state, grant, name);
    return inflate((content.whole ? content : await this.#whole(name)).deflated);
  }

  async attachment(grant: Grant, name: MessageName, id: string): Promise<Attachment> {
    const { content } = await open(this.#state, grant, name);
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
    return download;
  }

  async #downloadAndCache(name: MessageName): Promise<StoredContent> {
    const deflated = await promisify(deflateRaw)(await this.#download(name), { level: 1 });
    await this.#state.write.cacheWholeMessage(name.messageId, deflated);
    return { deflated, whole: true };
  }
}

function open(reader: StateReader, grant: Grant, { accountId, messageId }: MessageName): Promise<OpenedMessage> {
  return reader.read.openMessage(grant, accountId, messageId);
}
