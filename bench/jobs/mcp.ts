import assert from "node:assert/strict";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { importInto, letterd } from "../cli.ts";
import type { Settings, Table } from "../job.ts";
import { median, spread } from "../measure.ts";

const MESSAGES_PER_RUN = 30;
const WORDS = ["the", "linux", "money", "list", "please"];

type Entry = { command: string; args: string[] } | { url: string; headers: Record<string, string> };
type Sample = { readonly milliseconds: number; readonly characters: number };
type Found = { messages: { id: string }[]; nextCursor: string };

export async function run({ messages, runs, corpus, scratch }: Settings): Promise<Table> {
  const [dataDir, maildir] = [join(scratch, "letterd"), join(scratch, "Maildir")];
  writeMaildir(maildir, corpus(messages));
  const daemon = await startDaemonProcess(dataDir);
  const rows: string[][] = [];
  try {
    await importInto(daemon, dataDir, maildir);
    for (const [transport, flags] of Object.entries({ stdio: [], HTTP: ["--http"] })) {
      const entry: Entry = JSON.parse((await letterd(dataDir, "mcp", "config", ...flags)).stdout).mcpServers.letterd;
      for (const [name, samples] of await measure(entry, runs * MESSAGES_PER_RUN)) {
        const size = Math.round(median(samples.map(({ characters }) => characters))).toLocaleString("en");
        rows.push([name, transport, ...spread(samples.map(({ milliseconds }) => milliseconds)), size]);
      }
    }
  } finally {
    await daemon.stop();
  }
  return {
    title: `MCP tool calls at ${messages.toLocaleString("en")} messages`,
    columns: ["call", "transport", "median", "95th percentile", "slowest", "characters"],
    rows,
    method:
      `The official client, which shares the cores, makes ${runs * MESSAGES_PER_RUN} calls of each tool after one that is ` +
      "not timed, each on another page or message of a local account. A search counts all matches of a common word, and " +
      "reads its 10 rows for their excerpts. Connecting is timed once, until the tools are listed: it includes starting " +
      "`letterd mcp`, or the daemon's loading of its MCP code. Characters are the median length of the result's text.",
  };
}

async function measure(entry: Entry, count: number): Promise<Map<string, Sample[]>> {
  const transport: Transport =
    "url" in entry
      ? new StreamableHTTPClientTransport(new URL(entry.url), { requestInit: { headers: entry.headers } })
      : new StdioClientTransport(entry);
  const client = new Client({ name: "bench", version: "1" });
  const start = performance.now();
  await client.connect(transport);
  const characters = JSON.stringify((await client.listTools()).tools).length;
  const samples = new Map([["connecting", [{ milliseconds: performance.now() - start, characters }]]]);

  const call = async <Result>(name: string, input: Record<string, unknown>): Promise<Result> => {
    const before = performance.now();
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    const milliseconds = performance.now() - before;
    assert.ok(!isError, JSON.stringify(content));
    const earlier = samples.get(`\`${name}\``);
    samples.set(
      `\`${name}\``,
      earlier ? [...earlier, { milliseconds, characters: JSON.stringify(structuredContent).length }] : [],
    );
    return structuredContent as Result;
  };

  try {
    const cursors = new Map<string, string | undefined>();
    for (let round = 0; round <= count; round++) {
      const query = WORDS[round % WORDS.length] ?? "";
      const found = await call<Found>("search_mail", { query, cursor: cursors.get(query) });
      cursors.set(query, found.nextCursor ?? undefined);
      const messageId = found.messages[0]?.id;
      assert.ok(messageId, `Nothing matches "${query}".`);
      assert.equal((await call<{ id: string }>("read_message", { messageId })).id, messageId);
      assert.ok((await call<Found>("read_conversation", { id: messageId })).messages.length > 0);
      const { draftId } = await call<{ draftId: string }>("draft_reply", { messageId, text: "Thank you." });
      await call("discard_draft", { draftId });
    }
  } finally {
    await client.close();
  }
  return samples;
}
