// The one module that reaches below postal-mime's public `parse`, which re-encodes calendar attachments, appends a
// line break to an unterminated body, forgets everything at a limit, and spends a promise on every line.
import "./text-decoder.ts";
import PostalMime, { type Header } from "postal-mime";
import { headerBlock } from "./header-block.ts";
import { MAX_HEADER_BYTES, MAX_MIME_DEPTH, MAX_MIME_PARTS } from "./limits.ts";

type StructuredHeader = { readonly parsed: { value: string; readonly params: Record<string, string | undefined> } };

export type MimeNode = {
  readonly headers: readonly Header[];
  readonly contentType: StructuredHeader;
  readonly contentDisposition: StructuredHeader;
  readonly contentId?: string;
  readonly childNodes: readonly MimeNode[];
  /** With the transfer encoding undone. May be a view of the message's bytes. */
  readonly content: ArrayBuffer | Uint8Array | null;
  /** Applies the charset and format=flowed, and ends lines with LF. */
  getTextContent(): string;
};

type DecodedChunks = { maxChunkSize: number; readonly chunks: Uint8Array[]; flush(): void; finalize(): Uint8Array };

type OpenNode = MimeNode & {
  readonly state: "header" | "body" | "finished";
  readonly contentTransferEncoding: { readonly encoding: string };
  contentDecoder: { readonly output?: DecodedChunks; finalize(endedByBoundary: boolean): Uint8Array } | null;
  /** True where the line turned out to be the first of the body, and must be fed again. */
  feed(line: Uint8Array, lineBreak: Uint8Array): boolean;
};

type LineParser = {
  readonly root: OpenNode;
  readonly currentNode: OpenNode;
  readonly boundaries: { match(line: Uint8Array): unknown };
  processLine(line: Uint8Array, lineBreak: Uint8Array, isFinal: boolean): Promise<void>;
  finalize(): Promise<void>;
};

const LIMITS = { maxNestingDepth: MAX_MIME_DEPTH, maxPartCount: MAX_MIME_PARTS, maxHeadersSize: MAX_HEADER_BYTES };
const LF = 0x0a;
const CR = 0x0d;
const DECODED_CHUNK_BYTES = 8192;
/** What servers add on the way, which is most of a header, with its folded lines. */
const TRACE_FIELDS =
  /(?:(?:received|x-|dkim-|arc-|authentication-results|return-path|delivered-to)[!-9;-~]*:[^\n]*\n(?:[ \t][^\n]*\n?)*)+/iy;
/** Skipped fields do not count towards the limit on headers, so a header that may come near it is read whole. */
const SKIMMED_HEADER_BYTES = 32 * 1024;
const BASE64_PIECE_BYTES = 64 * 1024;
/** Node also reads the alphabet for URLs. */
const NOT_BASE64 = /[^\w+/=-]+/g;
const DASHED_LINE = Buffer.from("\n--");

/** The parts of a message. Past a limit, those that came before it. `skim` may leave out the root's trace fields. */
export async function readMimeTree(message: Uint8Array, skim: boolean = false): Promise<MimeNode> {
  const parser = new PostalMime(LIMITS) as unknown as LineParser;
  const bytes = new Uint8Array(message.buffer, message.byteOffset, message.length);
  const searchable = Buffer.from(message.buffer, message.byteOffset, message.length);
  const headerEnd = skim ? headerBlock(searchable).length : 0;
  const skimmed = headerEnd > SKIMMED_HEADER_BYTES ? "" : searchable.toString("latin1", 0, headerEnd);
  let position = 0;

  const takeBodyWhole = (node: OpenNode, start: number): void => {
    node.contentDecoder = {
      finalize(endedByBoundary: boolean): Uint8Array {
        // The line break before a boundary belongs to the boundary (RFC 2046 5.1.1).
        const end = endedByBoundary ? position - (bytes[position - 2] === CR ? 2 : 1) : position;
        const body = searchable.subarray(start, Math.max(start, end));
        return node.contentTransferEncoding.encoding === "base64" ? decodeBase64(body) : body;
      },
    };
  };

  try {
    while (position < bytes.length) {
      const node = parser.currentNode;
      TRACE_FIELDS.lastIndex = position;
      if (node === parser.root && node.state === "header" && TRACE_FIELDS.test(skimmed)) {
        position = TRACE_FIELDS.lastIndex;
        continue;
      }
      const lineFeed = searchable.indexOf(LF, position);
      let next = lineFeed < 0 ? bytes.length : lineFeed + 1;
      let end = lineFeed < 0 ? bytes.length : lineFeed;
      while (end > position && bytes[end - 1] === CR) end--;
      const line = bytes.subarray(position, end);
      const lineBreak = bytes.subarray(end, next);

      if (parser.boundaries.match(line)) {
        await parser.processLine(line, lineBreak, false);
      } else if (node.state === "header") {
        if (node.feed(line, lineBreak)) next = position;
        if (node.state !== "header") (isQuotedPrintable(node) ? joinWithoutBlob : takeBodyWhole)(node, next);
      } else if (isQuotedPrintable(node)) {
        node.feed(line, lineBreak);
      } else {
        const candidate = searchable.indexOf(DASHED_LINE, position);
        next = candidate < 0 ? bytes.length : candidate + 1;
      }
      position = next;
    }
  } catch {
    // Only a limit throws.
  }
  await parser.finalize();
  return parser.root;
}

function isQuotedPrintable(node: OpenNode): boolean {
  return node.contentTransferEncoding.encoding === "quoted-printable";
}

/** A Blob, and a zeroed chunk of 100 KB, cost more than decoding a typical part does. */
function joinWithoutBlob({ contentDecoder }: OpenNode): void {
  const output = contentDecoder?.output;
  if (!output) return;
  output.maxChunkSize = DECODED_CHUNK_BYTES;
  output.finalize = (): Uint8Array => {
    output.flush();
    return Buffer.concat(output.chunks);
  };
}

/** A piece at a time, so that no string is as large as the part. Node stops at the first padding, and some mailers pad every line. */
function decodeBase64(encoded: Buffer): Uint8Array {
  const decoded = Buffer.allocUnsafe(Math.ceil(encoded.length * 0.75));
  let length = 0;
  let rest = "";
  for (let start = 0; start < encoded.length; start += BASE64_PIECE_BYTES) {
    const runs = (rest + encoded.toString("latin1", start, start + BASE64_PIECE_BYTES))
      .replace(NOT_BASE64, "")
      .split("=");
    const open = runs.pop() ?? "";
    rest = open.slice(open.length - (open.length % 4));
    for (const run of [...runs, open.slice(0, open.length - rest.length)])
      length += decoded.write(run, length, "base64");
  }
  return decoded.subarray(0, length + decoded.write(rest, length, "base64"));
}
