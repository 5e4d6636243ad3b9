import { statSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ApiError } from "../../model/errors.ts";
import { MAX_MESSAGE_BYTES } from "../../model/limits.ts";
import { openContent } from "./content.ts";
import { type ArchiveFormat, detect } from "./detect.ts";
import type { ArchivedMessage, ArchiveProblem } from "./message.ts";
import { readFile } from "./read-file.ts";
import { type ArchiveFile, scan, unreadable } from "./scan.ts";

type ArchiveOptions = {
  /** Hears of everything that is left out, while `messages` is being read. */
  readonly onProblem: (problem: ArchiveProblem) => void;
  readonly maxMessageBytes?: number;
};

export type Archive = {
  /** That of the first mail found. A tree may mix formats. */
  readonly format: ArchiveFormat;
  /** The size on disk, which `bytesRead` reaches when `messages` ends. */
  readonly totalBytes: number;
  readonly bytesRead: () => number;
  /** Can be read once. */
  readonly messages: AsyncIterable<ArchivedMessage>;
};

/** Files are read synchronously, so uploads and timers get a turn after this many bytes. */
const BYTES_PER_TURN = 1024 * 1024;

/** Opens a file or a tree of mail in any supported format. Throws an ApiError that says what to do if it has none. */
export async function openArchive(path: string, options: ArchiveOptions): Promise<Archive> {
  const { onProblem, maxMessageBytes = MAX_MESSAGE_BYTES } = options;
  const { files, problems } = scanOrRefuse(path);
  const format = await firstFormat(path, files, problems);
  let bytesRead = 0;

  async function* messages(): AsyncGenerator<ArchivedMessage> {
    for (const problem of problems) onProblem(problem);
    let lastTurn = 0;
    for (const file of files) {
      const end = bytesRead + file.size;
      const report = (kind: ArchiveProblem["kind"], message: string): void =>
        onProblem({ kind, path: file.path, message });
      try {
        for await (const message of readFile(file, { maxMessageBytes, report }, (bytes) => (bytesRead += bytes))) {
          yield message;
          if (bytesRead - lastTurn < BYTES_PER_TURN) continue;
          lastTurn = bytesRead;
          await setImmediate();
        }
      } catch (error) {
        onProblem(unreadable(file.path, error));
      }
      bytesRead = end;
    }
  }

  const totalBytes = files.reduce((sum, file) => sum + file.size, 0);
  return { format, totalBytes, bytesRead: () => bytesRead, messages: messages() };
}

function scanOrRefuse(path: string): ReturnType<typeof scan> {
  let reason: string;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() || stats?.isDirectory()) return scan(resolve(path), stats);
    reason = stats ? "This is not a regular file. Save the mail to a file first." : "There is no such file or folder.";
  } catch (error) {
    reason = unreadable(path, error).message;
  }
  throw refusal(path, reason);
}

async function firstFormat(
  path: string,
  files: readonly ArchiveFile[],
  problems: readonly ArchiveProblem[],
): Promise<ArchiveFormat> {
  let obstacle: Pick<ArchiveProblem, "path" | "message"> | undefined;
  for (const file of files) {
    try {
      const { head, rest } = await openContent(file, () => {});
      await rest.return?.();
      const detection = detect(head, file);
      if (detection.kind === "mail") return detection.format;
      if (detection.kind === "unsupported") obstacle ??= { path: file.path, message: detection.advice };
    } catch (error) {
      obstacle ??= unreadable(file.path, error);
    }
  }
  obstacle ??= problems.find(({ kind }) => kind === "damaged");
  if (obstacle) throw refusal(obstacle.path, obstacle.message);
  if (files.every(({ size }) => size === 0))
    throw refusal(path, "It is empty. Check that the export or copy finished.");
  throw refusal(
    path,
    "No mail was found there. Name an mbox, .eml, .emlx or NDJSON file, a Maildir, or a folder of those.",
  );
}

function refusal(path: string, reason: string): ApiError {
  return new ApiError("invalid_request", `Cannot import ${JSON.stringify(path)}. ${reason}`);
}
