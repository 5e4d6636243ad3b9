// What people, programs and the network do to the daemon during the soak.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Client as McpClient, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { ImapFlow } from "imapflow";
import { ApiError, type Client, readSnapshot, type Schemas } from "../../src/client/index.ts";
import type { DaemonProcess } from "../../test/lab/daemon-process.ts";
import { type DatedMail, mail } from "../../test/lab/mail.ts";
import type { LabProxy } from "../../test/lab/proxy.ts";

export const INBOX_SIZE = 1000;
const FOLDER_SIZES = { INBOX: INBOX_SIZE, Sent: 20, Trash: 20 };
const QUERIES = ["the", "is:unread", "has:attachment", '"mailing list"', "lin* -free", "from:example.org OR tag:soak"];

export type Stage = {
  readonly daemon: DaemonProcess;
  readonly client: Client;
  readonly accountId: string;
  readonly mailboxes: { readonly inbox: string; readonly trash: string };
  /** Another client's connection to the server. */
  readonly other: ImapFlow;
  readonly network: LabProxy;
  readonly arrivals: Iterator<DatedMail>;
};

export type Activity = { readonly pauseMs: number; readonly act: (stage: Stage, round: number) => Promise<unknown> };

export const ACTIVITIES = {
  arrivals: { pauseMs: 1000, act: arriveAndTrim },
  commands: { pauseMs: 700, act: command },
  searches: { pauseMs: 300, act: search },
  "messages opened": { pauseMs: 500, act: open },
  sends: { pauseMs: 5000, act: send },
  streams: { pauseMs: 500, act: listen },
  "stalled streams": { pauseMs: 1000, act: stall },
  snapshots: {
    pauseMs: 20_000,
    act: ({ client, accountId }) => readSnapshot(client, { accountId, objectType: "message" }),
  },
  "MCP sessions": { pauseMs: 4000, act: callTools },
  cuts: { pauseMs: 45_000, act: async ({ network }) => network.cut() },
} satisfies Record<string, Activity>;

async function arriveAndTrim({ other, arrivals }: Stage, round: number): Promise<void> {
  const attachments = [{ filename: "scan.pdf", content: randomBytes(round % 50 === 0 ? 1e6 : 2e4) }];
  await other.append("INBOX", round % 10 === 0 ? mail({ attachments }) : arrivals.next().value.raw);
  if (round % 5 !== 0) return;
  for (const [folder, size] of Object.entries(FOLDER_SIZES)) {
    const { exists } = await other.mailboxOpen(folder);
    if (exists > size) await other.messageDelete(`1:${exists - size}`);
  }
}

/** One of the newest in the inbox, which the other client will not delete for a long while. */
async function recent(stage: Stage, round: number, q = ""): Promise<Schemas["MessageSummaryState"]> {
  const { client, mailboxes } = stage;
  const { items } = await client.get("/v1/search", { query: { mailboxId: mailboxes.inbox, limit: 7, q } });
  return items[round % items.length] ?? recent(stage, round);
}

async function command(stage: Stage, round: number): Promise<unknown> {
  const { client, accountId, mailboxes } = stage;
  const path = { accountId, messageId: (await recent(stage, round)).id };
  if (round % 10 === 0) {
    const body = { fromMailboxId: mailboxes.inbox, toMailboxId: mailboxes.trash };
    return client.post("/v1/accounts/{accountId}/messages/{messageId}/move", { path, body });
  }
  if (round % 25 === 1)
    return client.post("/v1/accounts/{accountId}/bulk/keywords", {
      path: { accountId },
      body: { q: "tag:soak", remove: ["soak"] },
    });
  const body = { add: [round % 2 === 0 ? "$seen" : "soak"] };
  return client.post("/v1/accounts/{accountId}/messages/{messageId}/keywords", { path, body });
}

function search({ client }: Stage, round: number): Promise<unknown> {
  // Ever new words and shapes, so that whatever is kept for each query would pile up.
  const q = `${QUERIES[round % QUERIES.length]} ${`-word${round} `.repeat(round % 11)}`;
  return round % 4 === 0
    ? client.get("/v1/conversations", { query: { q } })
    : client.get("/v1/search", { query: { q, total: round % 4 === 1 } });
}

async function open(stage: Stage, round: number): Promise<void> {
  const { client, accountId } = stage;
  const path = { accountId, messageId: (await recent(stage, round, round % 5 === 0 ? "has:attachment" : "")).id };
  const { attachments } = await client.get("/v1/accounts/{accountId}/messages/{messageId}", { path });
  for (const { id: attachmentId, size } of attachments) {
    const download = client.open("/v1/accounts/{accountId}/messages/{messageId}/attachments/{attachmentId}", {
      path: { ...path, attachmentId },
    });
    const response = await download.catch(unlessCut);
    if (response && size > 0) assert.ok((await response.arrayBuffer()).byteLength > 0);
  }
}

/** A download needs the server, whose connection may just have been cut. */
function unlessCut(error: unknown): undefined {
  if (!(error instanceof ApiError && error.code === "provider_unavailable")) throw error;
}

function send({ client, accountId }: Stage, round: number): Promise<unknown> {
  const file = { filename: "notes.bin", contentType: "application/octet-stream" };
  const attachments = round % 5 === 0 ? [{ ...file, base64: randomBytes(2e5).toString("base64") }] : [];
  return client.post("/v1/accounts/{accountId}/send", {
    path: { accountId },
    body: { to: [{ email: "reader@example.org" }], subject: `Soak ${round}`, text: "Still here.", attachments },
  });
}

async function openStream({ daemon }: Stage, query: string): Promise<IncomingMessage> {
  const headers = { authorization: `Bearer ${daemon.adminToken}` };
  const [response] = await once(get(`${daemon.url}/v1/events?${query}`, { headers }), "response");
  assert.equal(response.statusCode, 200);
  return response;
}

async function listen(stage: Stage): Promise<void> {
  const response = (await openStream(stage, "")).resume();
  await sleep(1500);
  response.destroy();
}

/** Asks for much, reads none of it, and hangs up. */
async function stall(stage: Stage, round: number): Promise<void> {
  const { seq } = await stage.client.get("/v1/accounts");
  const snapshot = `mode=snapshot&accountId=${stage.accountId}&objectType=message`;
  const response = await openStream(stage, round % 2 === 0 ? snapshot : `afterSeq=${seq}`);
  await sleep(15_000);
  response.destroy();
}

async function callTools(stage: Stage, round: number): Promise<void> {
  const { url, adminToken } = stage.daemon;
  const agent = new McpClient({ name: "soak", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${adminToken}` } };
  await agent.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  const calls = { search_mail: { query: "the" }, read_message: { messageId: (await recent(stage, round)).id } };
  for (const [name, input] of Object.entries(calls)) {
    const { isError, content } = await agent.callTool({ name, arguments: input });
    assert.ok(!isError, JSON.stringify(content));
  }
  await agent.close();
}
