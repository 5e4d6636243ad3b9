/** Stored mail is Brotli at quality 1, which is faster than any level of deflate and about as small as its lowest. */
import { promisify } from "node:util";
import {
  type BrotliOptions,
  brotliCompress,
  brotliCompressSync,
  brotliDecompress,
  brotliDecompressSync,
  constants,
} from "node:zlib";
import { WHOLE_MESSAGE_BYTES } from "../model/limits.ts";
import type { IndexedMessage, StoredContent } from "../model/records.ts";
import { collectGarbage, largeBuffersIn } from "../state/large-buffers.ts";

/** Up to this size, the trips through the thread pool cost the calling thread more than the work does. */
const EXPAND_AT_ONCE_BYTES = 16 * 1024;

/**
 * A message repeats its text, so in one stream the two take little more room than the message alone. The text stays
 * apart where a snippet would have to expand too much, and where the whole message may later replace a skeleton.
 */
export function compressMessage(
  bytes: Uint8Array,
  whole: boolean,
  body: string,
): Pick<IndexedMessage, "content" | "text"> {
  const text = Buffer.from(body);
  return whole && bytes.length <= WHOLE_MESSAGE_BYTES
    ? { content: { compressed: compress(Buffer.concat([text, bytes])), start: text.length, whole }, text: null }
    : { content: { compressed: compress(bytes), start: 0, whole }, text: compress(text) };
}

export async function compressDownload(bytes: Uint8Array): Promise<StoredContent> {
  return { compressed: await promisify(brotliCompress)(bytes, optionsFor(bytes)), start: 0, whole: true };
}

export function expandSync({ compressed, start }: StoredContent): Buffer {
  return brotliDecompressSync(compressed, roomFor(compressed)).subarray(start);
}

export async function expand(content: StoredContent): Promise<Buffer> {
  if (content.compressed.length <= EXPAND_AT_ONCE_BYTES) return expandSync(content);
  if (largeBuffersIn(content).size > 0) collectGarbage();
  return (await promisify(brotliDecompress)(content.compressed, roomFor(content.compressed))).subarray(content.start);
}

/** Output that fits one chunk is not copied together, and what is left of the chunk is never touched. Base64 fits. */
function roomFor({ length }: Uint8Array): BrotliOptions {
  return { chunkSize: Math.max(constants.Z_DEFAULT_CHUNK, Math.ceil(length * 1.4)) };
}

/** The copy frees the larger output buffer, all of which would otherwise travel between threads. */
function compress(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(brotliCompressSync(bytes, optionsFor(bytes)));
}

function optionsFor({ length }: Uint8Array): BrotliOptions {
  return {
    chunkSize: constants.Z_MIN_CHUNK + Math.floor(length * (length > WHOLE_MESSAGE_BYTES ? 0.8 : 0.5)),
    params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 19 },
  };
}
