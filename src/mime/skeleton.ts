// Every part of a skeleton opens with the same five headers, the last of them SIZE_HEADER. At the root the original
// header block follows them; the first of two equal headers wins, so nothing in it can pose as ours.
import { createHash } from "node:crypto";
import type { Header } from "postal-mime";
import type { PartOutline } from "../model/parsed-message.ts";
import { mediaType } from "./body-text.ts";
import { headerBlock } from "./header-block.ts";
import { MAX_MIME_DEPTH } from "./limits.ts";
import type { MimeNode } from "./mime-tree.ts";

export { isBodyText } from "./body-text.ts";

/** Empty where the part's body is present. */
const SIZE_HEADER = "x-letterd-omitted-size";
const CRLF = Buffer.from("\r\n");

/** A small message with the structure of a large one, for `parseMessage(bytes, { skeleton: true })`. */
export function buildSkeleton(header: Uint8Array, outline: PartOutline): Uint8Array {
  const block = headerBlock(header);
  const isUnterminated = block.length > 0 && block.at(-1) !== 0x0a;
  return writePart(outline, isUnterminated ? Buffer.concat([block, CRLF]) : block, 0);
}

export function omittedSize(node: MimeNode): number | null {
  const size = node.headers.find(isSizeHeader)?.value;
  return size ? Number(size) : null;
}

export function originalHeaders(headers: readonly Header[]): readonly Header[] {
  return headers.slice(headers.findIndex(isSizeHeader) + 1);
}

/** The header block that the skeleton was built from. */
export function originalHeaderBlock(skeleton: Uint8Array): Uint8Array {
  const block = Buffer.from(headerBlock(skeleton));
  return block.subarray(block.indexOf(CRLF, block.indexOf(`\r\n${SIZE_HEADER}:`) + CRLF.length) + CRLF.length);
}

function isSizeHeader({ key }: Header): boolean {
  return key === SIZE_HEADER;
}

function writePart(part: PartOutline, originalHeader: Uint8Array, depth: number): Buffer {
  // An attached message has children too, but stays one attachment.
  const children = /^multipart\//i.test(part.contentType) && depth <= MAX_MIME_DEPTH ? (part.children ?? []) : [];
  const { contentType, body } = children.length > 0 ? multipart(part, children, depth) : leaf(part);
  const headers = [
    `Content-Type: ${contentType}`,
    `Content-Transfer-Encoding: ${token(part.body ? part.transferEncoding : undefined)}`,
    `Content-Disposition: ${token(part.disposition)}${parameter("filename", part.filename)}`,
    `Content-ID: ${part.contentId?.replace(/[\r\n]/g, "") ?? ""}`,
    `${SIZE_HEADER}: ${body ? "" : part.size}`,
  ];
  return Buffer.concat([Buffer.from(`${headers.join("\r\n")}\r\n`), originalHeader, CRLF, body ?? new Uint8Array()]);
}

type Entity = { readonly contentType: string; readonly body: Uint8Array | undefined };

function leaf({ contentType, charset, parameters, body }: PartOutline): Entity {
  const flow = parameter("format", parameters?.format) + parameter("delsp", parameters?.delsp);
  return { contentType: mediaType(contentType) + parameter("charset", charset) + flow, body };
}

function multipart(part: PartOutline, children: readonly PartOutline[], depth: number): Entity {
  const written = children.map((child: PartOutline): Buffer => writePart(child, new Uint8Array(), depth + 1));
  // No text can contain its own hash.
  const boundary = createHash("sha256").update(Buffer.concat(written)).digest("hex").slice(0, 40);
  const delimiter = Buffer.from(`--${boundary}\r\n`);
  return {
    contentType: `multipart/${token(part.contentType.slice("multipart/".length))}; boundary=${boundary}`,
    body: Buffer.concat([
      ...written.flatMap((child: Buffer): Buffer[] => [delimiter, child, CRLF]),
      Buffer.from(`--${boundary}--\r\n`),
    ]),
  };
}

function token(value: string | undefined): string {
  return /^[\w.+-]*/.exec(value ?? "")?.[0] ?? "";
}

/** RFC 2231 4, which can carry any character. */
function parameter(name: string, value: string | undefined): string {
  return value ? `; ${name}*=utf-8''${Buffer.from(value).toString("hex").replace(/../g, "%$&")}` : "";
}
