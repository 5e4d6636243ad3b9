// At the limits and past them: the answer, and what it costs a daemon whose heap is capped.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import type { Settings, Table } from "../job.ts";
import { megabytes, peakBytesOf } from "../measure.ts";
import { type Answer, type Desk, HEAP_MB, milliseconds, openEveryWay, withDesk } from "./desk.ts";
import { SHAPES, times } from "./shapes.ts";

/** Builds the input, and gives the step that is timed. That tells what came of it. */
type Case = () => (desk: Desk) => Promise<string>;

function kept(make: () => Buffer): Case {
  return () => {
    const raw = make();
    return async (desk) => {
      const message = await desk.append(raw);
      const { items } = await desk.daemon.api<{ items: unknown[] }>("GET", "/search");
      assert.equal(items.length, 1);
      await openEveryWay(desk, message);
      assert.ok(raw.equals((await desk.request("GET", `${message}/raw`)).bytes));
      return "listed, opened, downloaded";
    };
  };
}

function refusal({ status, bytes }: Answer, limit: string): string {
  const { code, message } = JSON.parse(String(bytes));
  assert.ok(status < 500 && message.includes(limit), `${status} ${bytes}`);
  return `${status} \`${code}\``;
}

function refusedBody(path: string, limit: string, make: () => string): Case {
  return () => {
    const body = make();
    return async ({ request, account }) => refusal(await request("POST", account + path, body), limit);
  };
}

function refusedSearch(q: string, limit: string): Case {
  return () => async (desk) => refusal(await desk.request("GET", `/search?q=${encodeURIComponent(q)}`), limit);
}

async function open({ daemon }: Desk, method: string, path: string, headers: object = {}): Promise<IncomingMessage> {
  const authorization = `Bearer ${daemon.adminToken}`;
  const request = httpRequest(`${daemon.url}/v1${path}`, { method, headers: { authorization, ...headers } });
  request.flushHeaders();
  return (await once(request, "response"))[0];
}

async function refusalOf(response: IncomingMessage, limit: string): Promise<string> {
  return refusal({ status: response.statusCode ?? 0, bytes: Buffer.from(await text(response)) }, limit);
}

/** The answer must come before any of the body does. */
function refusedUnread(path: (desk: Desk) => string, type: string, limit: string): Case {
  return () => async (desk) =>
    refusalOf(await open(desk, "POST", path(desk), { "content-type": type, "content-length": 1e9 }), limit);
}

async function tooManyStreams(desk: Desk): Promise<string> {
  const streams: IncomingMessage[] = [];
  while (streams.length < 2000) streams.push(await open(desk, "GET", "/events"));
  assert.ok(streams.every(({ statusCode }) => statusCode === 200));
  const outcome = await refusalOf(await open(desk, "GET", "/events"), "2000");
  for (const stream of streams) stream.destroy();
  return outcome;
}

const CASES: Record<string, Case> = {
  "a small message, for comparison": kept(() => SHAPES.text(1)),
  "a message of 150 MB": kept(() => SHAPES.attachment(109_000)),
  "20 MB of text": kept(() => SHAPES.text(20_000)),
  "5 MB of HTML": kept(() => SHAPES.html(5000)),
  "MIME 100,000 deep": kept(() => SHAPES.depth(100_000)),
  "100,000 parts": kept(() => SHAPES.parts(100_000)),
  "20 MB of headers": kept(() => SHAPES.headers(250_000)),
  "100,000 recipients": kept(() => SHAPES.recipients(100_000)),
  "HTML 20,000 deep": kept(() => SHAPES.quotedHtml(20_000)),
  "a message of 1 GB": refusedUnread(({ inbox }) => inbox, "message/rfc822", "210 MB"),
  "a JSON body of 1 GB": refusedUnread(() => "/read", "application/json", "4 MB"),
  "a draft with a 39 MB file": refusedBody("/drafts", "50 MB", () => {
    const base64 = Buffer.alloc(39e6).toString("base64");
    return JSON.stringify({ attachments: [{ filename: "a.bin", contentType: "application/zip", base64 }] });
  }),
  "a draft to 1,000,000 recipients": refusedBody("/drafts", "1000", () =>
    JSON.stringify({ to: times(1e6, (index) => `p${index}@example.org`) }),
  ),
  "a bulk command of 1,000,000 numbers": refusedBody("/bulk/keywords", "100000", () =>
    JSON.stringify({ messageIds: times(1e6, () => 1), add: ["a"] }),
  ),
  "a search of 5,000 Japanese characters": refusedSearch("語".repeat(5000), "4096"),
  "a search of 100,000 characters": refusedSearch("a".repeat(100_000), "64 KB"),
  "2,001 streams of one token": () => tooManyStreams,
};

export async function extremes({ scratch }: Settings): Promise<Table> {
  const rows: string[][] = [];
  for (const [name, prepare] of Object.entries(CASES)) {
    const step = prepare();
    await withDesk(scratch, async (desk) => {
      let outcome = "";
      const time = await milliseconds(async () => {
        outcome = await step(desk);
      });
      rows.push([name, outcome, `${(time / 1000).toFixed(2)} s`, megabytes(peakBytesOf(desk.daemon.pid))]);
    });
  }
  return {
    title: "At the limits, and past them",
    columns: ["input", "outcome", "time", "peak memory"],
    rows,
    method:
      `One run each, on a new daemon with \`--max-old-space-size=${HEAP_MB}\`. Every refusal was checked to name its ` +
      "limit, and every download to equal what was appended. The bodies of 1 GB are refused before a byte of them is sent.",
  };
}
