import { closeSync, openSync, readSync } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { ArchiveFile } from "./scan.ts";

const CHUNK_BYTES = 1024 * 1024;

/** A file's bytes with gzip undone: the first chunk, and those after it. */
type Content = { readonly head: Buffer; readonly rest: AsyncIterableIterator<Buffer> };

/** The caller ends `rest`, which closes the file. `onRead` hears of the bytes taken from the disk. */
export async function openContent(file: ArchiveFile, onRead: (bytes: number) => void): Promise<Content> {
  const stored = await peek(readChunks(file, onRead));
  if (stored.head[0] !== 0x1f || stored.head[1] !== 0x8b) return stored;
  const compressed = Readable.from(chunksOf(stored), { objectMode: false });
  // A failure reaches the reader through the iterator.
  const plain = pipeline(compressed, createGunzip({ chunkSize: 65_536 }), () => {});
  return peek(plain[Symbol.asyncIterator]());
}

export async function* chunksOf({ head, rest }: Content): AsyncGenerator<Buffer> {
  try {
    yield head;
    yield* rest;
  } finally {
    await rest.return?.();
  }
}

async function peek(chunks: AsyncIterableIterator<Buffer>): Promise<Content> {
  const first = await chunks.next();
  return { head: first.done ? Buffer.alloc(0) : first.value, rest: chunks };
}

/** Synchronous calls, because a trip through the thread pool costs more than reading a small file. */
async function* readChunks({ path, size }: ArchiveFile, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (let left = size; left > 0; ) {
      const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK_BYTES));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      left -= length;
      onRead(length);
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}
