import { parseMessage } from "../../src/mime/parse.ts";

/** Lines joined by CRLF; each character is one byte. */
export const mail = (...lines) => Buffer.from(lines.flat().join("\r\n"), "latin1");
export const parse = (...lines) => parseMessage(mail(...lines));
export const utf8 = (text) => Buffer.from(text).toString("latin1");

export const multipart = (subtype, boundary, ...parts) => [
  `Content-Type: multipart/${subtype}; boundary="${boundary}"`,
  "",
  ...parts.flatMap((part) => [`--${boundary}`, ...part]),
  `--${boundary}--`,
  "",
];
export const plain = (text) => ["Content-Type: text/plain; charset=utf-8", "", utf8(text)];
export const html = (text) => ["Content-Type: text/html; charset=utf-8", "", utf8(text)];
