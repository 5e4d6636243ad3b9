import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import type { MessagePage } from "../../src/model/page.ts";
import type { DaemonProcess } from "../../test/lab/daemon-process.ts";
import type { Settings, Table } from "../job.ts";
import { median } from "../measure.ts";
import { casesOf } from "../search/cases.ts";
import { benchMail, LONG_THREAD_FOLDER } from "../search/mailbox.ts";
import { fasterPeer, indexedPeers } from "../search/peer-search.ts";
import { prepare } from "../search/prepare.ts";
import type { Question } from "../search/questions.ts";

const REQUESTS_PER_RUN = 50;
/** A slow case stops here, once each of its questions has been asked. */
const MILLISECONDS_PER_RUN = 300;
const WARM_UP_REQUESTS = 3000;
const HEADLINE = /^search: (no query|(rare|common|very common) word|phrase|sender)$/;

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch, kept = scratch } = settings;
  const peers = settings.peers ? await indexedPeers(kept, settings) : {};
  const prepared = await prepare(kept, benchMail(settings), settings);
  const { daemon } = prepared;
  try {
    const { items } = await daemon.api<MessagePage>("GET", `/search?q=in:${LONG_THREAD_FOLDER}`);
    const cases = casesOf(prepared, items[0]?.conversation.conversationId ?? "");
    for (let turn = 0; turn < WARM_UP_REQUESTS; turn++) await send(daemon, `/search?q=${turn % 100}`, undefined);
    const rows: string[][] = [];
    const ratios: number[] = [];
    for (const [name, questions] of Object.entries(cases)) {
      const { times, cpu } = await measure(daemon, questions, runs);
      const peer = await fasterPeer(
        peers,
        questions.flatMap(({ peerQuery }) => peerQuery ?? []),
        runs,
      );
      const ratio = (peer?.milliseconds ?? 0) / median(times);
      if (peer && HEADLINE.test(name)) ratios.push(ratio);
      const beside = peer ? [`${peer.milliseconds.toFixed(1)} ms (${peer.name})`, ratio.toFixed(1)] : ["", ""];
      rows.push([name, ...[median(times), Math.max(...times), cpu].map((ms) => `${ms.toFixed(2)} ms`), ...beside]);
    }
    const mean = ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);
    if (ratios.length > 0)
      rows.splice(ratios.length, 0, ["geometric mean of the above", "", "", "", "", mean.toFixed(1)]);
    return {
      title: `Lists and searches over HTTP at ${messages.toLocaleString("en")} messages`,
      columns: ["request", "median", "slowest", "daemon's CPU", "faster peer", "times as fast"],
      rows,
      method:
        `Up to ${runs * REQUESTS_PER_RUN} requests a case on one connection, each timed to its last byte, after ` +
        `${WARM_UP_REQUESTS} searches for numbers that warm up the process. A page has 50 rows. Cases with words take ` +
        "ten in turn, chosen by the share of the mail that has them: 0.03% (rare), 5% (common), the highest (very " +
        "common), 2% (phrase), 0.5% (sender). The daemon caches no answers, though SQLite and the system cache disk " +
        "pages. Each answer was checked against a reference in memory, except the order of relevance. The account has " +
        "up to 500 folders, and a thread with 5% of the mail. The peers print only an id or a path for each hit, and " +
        "their times include starting a process.",
    };
  } finally {
    await daemon.stop();
  }
}

/** Gives each request's time, and the daemon's CPU time for one. */
async function measure(
  daemon: DaemonProcess,
  questions: readonly Question[],
  runs: number,
): Promise<{ times: number[]; cpu: number }> {
  const paths: string[] = [];
  for (const question of questions) paths.push(await pathOf(daemon, question));
  const answers = questions.map((): Buffer[] => []);
  const times: number[] = [];
  const cpuBefore = cpuMilliseconds(daemon.pid);
  const end = performance.now() + runs * MILLISECONDS_PER_RUN;
  for (let turn = 0; turn < runs * REQUESTS_PER_RUN && (turn < questions.length || performance.now() < end); turn++) {
    const index = turn % questions.length;
    const start = performance.now();
    const answer = await send(daemon, paths[index] ?? "", questions[index]?.body);
    times.push(performance.now() - start);
    if (!answers[index]?.some((known) => known.equals(answer))) answers[index]?.push(answer);
  }
  const cpu = (cpuMilliseconds(daemon.pid) - cpuBefore) / times.length;
  for (const [index, { check }] of questions.entries())
    for (const answer of answers[index] ?? []) check(JSON.parse(answer.toString()) as never);
  return { times, cpu };
}

async function pathOf(daemon: DaemonProcess, { path, query, skip = 0 }: Question): Promise<string> {
  const parameters = new URLSearchParams(query);
  for (let left = skip; left > 0; left -= 500) {
    const { nextCursor } = await daemon.api<MessagePage>("GET", `${path}?${parameters}&limit=${Math.min(left, 500)}`);
    assert.ok(nextCursor, "The benchmark needs more messages.");
    parameters.set("cursor", nextCursor);
  }
  return `${path}?${parameters}`;
}

/** With node:http, since `fetch` takes longer than the daemon does. */
function send({ url, adminToken }: DaemonProcess, path: string, body: unknown): Promise<Buffer> {
  const headers = { authorization: `Bearer ${adminToken}`, "content-type": "application/json" };
  return new Promise((resolve, reject) => {
    request(`${url}/v1${path}`, { method: body ? "POST" : "GET", headers }, (response) => {
      const chunks: Buffer[] = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("end", () => resolve(Buffer.concat(chunks)));
    })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

function cpuMilliseconds(pid: number): number {
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((task) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10),
  );
  return nanoseconds.reduce((sum, time) => sum + time) / 1e6;
}
