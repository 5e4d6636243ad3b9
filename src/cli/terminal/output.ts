// All that the command line prints goes through here, since mail may hold text that a terminal would obey.
import { once } from "node:events";

/** Control characters other than tab and line feed, and the marks that reorder the text after them. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

let statusLine = "";

export function harmless(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, "\ufffd");
}

/** For text that must not start a line or a column of its own. */
export function oneLine(text: string): string {
  return harmless(text.replace(/\s+/g, " ").trim());
}

/** Prints a result, and waits for a slow reader. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(`${harmless(text)}\n`)) await once(process.stdout, "drain");
}

/** JSON leaves some unsafe characters as they are. Escaped, they parse to the same value. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printResult(json: boolean, value: unknown, text: string): Promise<void> {
  return print(json ? toJson(value) : text);
}

/** Tells the person something that is no part of the result. */
export function note(text: string): void {
  process.stderr.write(`${statusLine && "\r\x1b[K"}${harmless(text)}\n${statusLine}`);
}

/** Rewrites the terminal's last line, which stays below any notes. An empty text removes it. */
export function setStatusLine(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  const line = harmless(text).slice(0, (process.stderr.columns || 80) - 1);
  if (line !== statusLine) process.stderr.write(`\r${line}\x1b[K`);
  statusLine = line;
}
