import { headerBlock } from "./header-block.ts";

/** Takes out the headers whose names match, and puts `added` lines first. Every other byte stays as it is. */
export function editHeaders(message: Uint8Array, removed: RegExp, added: readonly string[] = []): Uint8Array {
  const block = headerBlock(message);
  const fields = Buffer.from(block)
    .toString("latin1")
    .split(/(?<=\n)(?![ \t])/);
  // RFC 5322 4.5: there may be white space before the colon.
  const kept = fields.filter((field) => !removed.test(field.slice(0, field.indexOf(":")).trim()));
  const additions = Buffer.from(added.map((line) => `${line}\r\n`).join(""));
  return Buffer.concat([additions, Buffer.from(kept.join(""), "latin1"), message.subarray(block.length)]);
}

export function withoutBcc(message: Uint8Array): Uint8Array {
  return editHeaders(message, /^(resent-)?bcc$/i);
}
