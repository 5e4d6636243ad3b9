import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { ArchiveProblem } from "../../src/cli/archive/message.ts";
import { openArchive } from "../../src/cli/archive/open.ts";

/** A temporary directory with the given files, removed after the test. */
export function tree(files: Record<string, string | Buffer> = {}) {
  const root = mkdtempSync(join(tmpdir(), "letterd-archive-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export async function read(path: string, maxMessageBytes?: number) {
  const problems: ArchiveProblem[] = [];
  const archive = await openArchive(path, { maxMessageBytes, onProblem: (problem) => problems.push(problem) });
  const messages = [];
  for await (const { raw, receivedAt, ...rest } of archive.messages) {
    messages.push({ ...rest, raw: Buffer.from(raw).toString("latin1"), receivedAt: receivedAt?.toISOString() ?? null });
  }
  return { archive, messages, problems };
}

export const readOne = (name: string, content: string | Buffer, maxMessageBytes?: number) =>
  read(join(tree({ [name]: content }), name), maxMessageBytes);

export const mail = (headers = "", body = "Hello\n") => `${headers}From: a@example.com\nSubject: Hi\n\n${body}`;
export const entry = (message = mail(), fromLine = "From a@example.com Mon Jan  6 10:00:00 2020") =>
  `${fromLine}\n${message}\n`;
export const crlf = (text: string) => text.replaceAll("\n", "\r\n");
