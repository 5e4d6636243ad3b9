import { appendFileSync, closeSync, openSync } from "node:fs";

const BUFFER_CHARACTERS = 256 * 1024;

/** Writes a finite stream to a file at full speed, so that no read stays open for a slow client. */
export function spool(path: string, frames: Iterable<string>): void {
  const file = openSync(path, "wx", 0o600);
  try {
    let buffer = "";
    for (const frame of frames) {
      buffer += frame;
      if (buffer.length < BUFFER_CHARACTERS) continue;
      appendFileSync(file, buffer);
      buffer = "";
    }
    appendFileSync(file, buffer);
  } finally {
    closeSync(file);
  }
}
