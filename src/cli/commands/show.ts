import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { type Connection, connect } from "../daemon/connect.ts";
import { pagesOf } from "../daemon/pages.ts";
import { usageError } from "../failure.ts";
import type { Message } from "../mail/columns.ts";
import { findMessage, pathOf } from "../mail/find.ts";
import { renderMessage } from "../mail/render.ts";
import { filled } from "../options.ts";
import { print, toJson } from "../terminal/output.ts";

type Flags = { thread?: boolean; brief?: boolean; raw?: boolean; attachment?: string; output?: string };

const MESSAGE = "/v1/accounts/{accountId}/messages/{messageId}";

export function declare(command: Command): void {
  const forText = ["thread", "brief"];
  command
    .description("Print a message, its thread or an attachment; nothing is marked as read")
    .argument("<id>", "a message's id, as `search` prints it")
    .option("--thread", "its whole conversation, oldest first")
    .option("--brief", "leave out quoted history, signatures and hidden text")
    .addOption(new Option("--raw", "the message byte for byte").conflicts([...forText, "attachment"]))
    .addOption(new Option("--attachment <id>", "that attachment's bytes").argParser(filled).conflicts(forText))
    .option("--output <file>", "a new file for --raw or --attachment; standard output by default", filled)
    .action(show);
}

async function show(id: string, flags: Flags, command: Command): Promise<void> {
  const wantsBytes = flags.raw || flags.attachment !== undefined;
  if (flags.output !== undefined && !wantsBytes) throw usageError("--output goes with --raw or --attachment.");
  const connection = await connect(command);
  const message = await findMessage(connection, id);
  if (wantsBytes) return writeBytes(connection, message, flags);
  const opened = [];
  for (const one of flags.thread ? await threadOf(connection, message) : [message])
    opened.push(await open(connection, one, flags));
  const values = opened.map(({ value }) => value);
  await print(
    connection.json ? toJson(flags.thread ? values : values[0]) : opened.map(({ text }) => text).join("\n\n"),
  );
}

/** By search, which a token that is limited to some mail may use too. */
async function threadOf({ client, scope }: Connection, { conversation }: Message): Promise<Message[]> {
  const query = { ...scope, q: `thread:${conversation.conversationId} in:anywhere`, order: "asc" as const };
  const messages: Message[] = [];
  for await (const page of pagesOf(Infinity, (paging) => client.get("/v1/search", { query: { ...query, ...paging } })))
    messages.push(...page);
  return messages;
}

async function open(
  { client }: Connection,
  message: Message,
  { brief }: Flags,
): Promise<{ value: object; text: string }> {
  const path = pathOf(message);
  if (brief) {
    const value = await client.get(`${MESSAGE}/reading`, { path });
    return { value, text: renderMessage({ ...value.message, attachments: value.attachments }, value.text) };
  }
  const value = await client.get(MESSAGE, { path });
  return { value, text: renderMessage(value, value.body.text) };
}

async function writeBytes(
  { client }: Connection,
  message: Message,
  { attachment: attachmentId, output }: Flags,
): Promise<void> {
  const toTerminal = output === undefined && process.stdout.isTTY;
  if (toTerminal && attachmentId !== undefined)
    throw usageError("Name a file with --output, or send the output to a pipe.");
  const path = pathOf(message);
  const response = await (attachmentId === undefined
    ? client.open(`${MESSAGE}/raw`, { path })
    : client.open(`${MESSAGE}/attachments/{attachmentId}`, { path: { ...path, attachmentId } }));
  if (toTerminal) return print(await response.text());
  const bytes = Readable.from([Buffer.from(await response.arrayBuffer())]);
  await pipeline(
    bytes,
    output === undefined ? process.stdout : createWriteStream(output, { flags: "wx", mode: 0o600 }),
  );
}
