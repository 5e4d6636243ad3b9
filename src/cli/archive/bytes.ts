export const LF = 0x0a;
const CR = 0x0d;
export const CRLF = Buffer.from("\r\n");

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function toCrlf(bytes: Buffer): Buffer {
  let bare = 0;
  for (let at = bytes.indexOf(LF); at !== -1; at = bytes.indexOf(LF, at + 1)) {
    if (bytes[at - 1] !== CR) bare++;
  }
  if (bare === 0) return bytes;
  const converted = Buffer.allocUnsafe(bytes.length + bare);
  for (let from = 0, to = 0, previous = 0; from < bytes.length; from++) {
    const byte = bytes[from] ?? 0;
    if (byte === LF && previous !== CR) converted[to++] = CR;
    converted[to++] = byte;
    previous = byte;
  }
  return converted;
}

/** The inverse of `toCrlf`. A line that ends in a stray CR keeps its CRLF, or that CR would be lost. */
export function toLf(bytes: Uint8Array): Buffer {
  const text = asBuffer(bytes).toString("latin1");
  return Buffer.from(text.replace(/(?<!\r)\r\n/g, "\n"), "latin1");
}

export function withFinalNewline(bytes: Buffer): Buffer {
  return bytes.at(-1) === LF ? bytes : Buffer.concat([bytes, CRLF]);
}

/** Drops a UTF-8 byte order mark and blank lines from the start. */
export function withoutPreamble(bytes: Buffer): Buffer {
  const preamble = /^(?:\xef\xbb\xbf)?(?:[ \t\r]*\n)*/.exec(bytes.toString("latin1", 0, 1024));
  return bytes.subarray(preamble?.[0].length);
}

/** Gathers one record, and lets go of it once it outgrows `capacity`, so that memory stays bounded. */
export class Collector {
  readonly #capacity: number;
  #parts: Buffer[] = [];
  #size = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(part: Buffer): void {
    this.#size += part.length;
    if (this.#size > this.#capacity) this.#parts = [];
    else this.#parts.push(part);
  }

  /** The record, or null if it was too large. The next `add` starts another. */
  take(): Buffer | null {
    const record = this.#size > this.#capacity ? null : Buffer.concat(this.#parts);
    this.#parts = [];
    this.#size = 0;
    return record;
  }
}

/** Room for a message of `maxMessageBytes` with any format's overhead, of which base64 is the largest. */
export function collectorFor(maxMessageBytes: number): Collector {
  return new Collector(maxMessageBytes * 1.4 + 65_536);
}

export function splitFirstLine(bytes: Buffer): [line: string, rest: Buffer] {
  const end = bytes.indexOf(LF) + 1;
  return [bytes.toString("latin1", 0, end), bytes.subarray(end)];
}
