import { isUtf8 } from "node:buffer";
import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import type { Header } from "postal-mime";
import type { ParsedMessage } from "../model/parsed-message.ts";
import { readContent } from "./content.ts";
import { decodeHeader, readEnvelope } from "./envelope.ts";
import { headerBlock } from "./header-block.ts";
import { readMimeTree } from "./mime-tree.ts";
import { noteTextCoversHtml } from "./search-text.ts";
import { omittedSize, originalHeaders } from "./skeleton.ts";

type ParseOptions = {
  /** The bytes come from `buildSkeleton`. */
  readonly skeleton?: boolean;
  /** False leaves `headers` empty. */
  readonly headers?: boolean;
};

/** Never throws: a malformed message, or one past a limit, gives what could be read. */
export async function parseMessage(bytes: Uint8Array, options: ParseOptions = {}): Promise<ParsedMessage> {
  const root = await readMimeTree(bytes, options.headers === false && !options.skeleton);
  const { textCoversHtml, charset, ...content } = readContent(root, options.skeleton ? omittedSize : (): null => null);
  const allHeaders = (await legacyHeaders(bytes, charset)) ?? root.headers;
  const headers = options.skeleton ? originalHeaders(allHeaders) : allHeaders;
  const message = {
    ...readEnvelope(headers),
    headers: options.headers === false ? [] : headers.map(toNameAndValue),
    ...content,
  };
  if (textCoversHtml) noteTextCoversHtml(message);
  return message;
}

/** Raw 8-bit headers are UTF-8 (RFC 6532), but older mailers write them in the body's charset. */
async function legacyHeaders(bytes: Uint8Array, charset: string | undefined): Promise<readonly Header[] | null> {
  const encoding = normalizeEncoding(charset ?? "");
  if (encoding === null || /^(?:utf-|replacement|windows-1252)/.test(encoding)) return null;
  const block = headerBlock(bytes);
  if (isUtf8(block) && encoding !== "iso-2022-jp") return null;
  return (await readMimeTree(Buffer.from(new TextDecoder(encoding).decode(block)))).headers;
}

function toNameAndValue({ originalKey, value }: Header): { name: string; value: string } {
  return { name: decodeHeader(originalKey).trim(), value: decodeHeader(value) };
}
