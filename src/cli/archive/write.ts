import { type FileHandle, mkdir, open, readdir, rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ApiError } from "../../model/errors.ts";
import { writeMaildir } from "./maildir/write.ts";
import { encodeMbox } from "./mbox/write.ts";
import type { MessageSource } from "./message.ts";
import { encodeNdjson } from "./ndjson.ts";

const ENCODERS = { mbox: encodeMbox, ndjson: encodeNdjson };

type StreamFormat = keyof typeof ENCODERS;
export type ExportFormat = StreamFormat | "maildir";

/** Writes to a new file or, for Maildir, to a new or empty directory, which only the user can read. */
export async function writeArchive(format: ExportFormat, path: string, messages: MessageSource): Promise<void> {
  if (format === "maildir") {
    await createEmptyDirectory(path).catch((error: unknown) => refuse(path, error));
    return writeMaildir(path, messages);
  }
  const file = await createFile(path).catch((error: unknown) => refuse(path, error));
  try {
    await streamArchive(format, file.createWriteStream({ highWaterMark: 1024 * 1024, flush: true }), messages);
  } catch (error) {
    // Half an export would pass for a whole one.
    await rm(path, { force: true });
    throw error;
  }
}

/** Writes to a stream, such as standard output. */
export async function streamArchive(format: StreamFormat, output: Writable, messages: MessageSource): Promise<void> {
  await pipeline(async function* (): AsyncGenerator<Buffer> {
    for await (const message of messages) yield ENCODERS[format](message);
  }, output);
}

async function createFile(path: string): Promise<FileHandle> {
  await mkdir(dirname(path), { recursive: true });
  return open(path, "wx", 0o600);
}

async function createEmptyDirectory(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  if ((await readdir(path)).length > 0) throw new Error("The folder is not empty. Choose a new name.");
}

function refuse(path: string, error: unknown): never {
  if (!(error instanceof Error)) throw error;
  const reason = "code" in error && error.code === "EEXIST" ? "It exists already. Choose a new name." : error.message;
  throw new ApiError("invalid_request", `Cannot export to ${JSON.stringify(path)}. ${reason}`);
}
