import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { MessagePage } from "../../src/model/page.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import type { Settings, Table } from "../job.ts";
import { median } from "../measure.ts";
import { casesOf } from "../search/cases.ts";
import { LONG_THREAD_FOLDER } from "../search/mailbox.ts";
import { fasterPeer, indexedPeers } from "../search/peer-search.ts";
import { prepare } from "../search/prepare.ts";
import type { Question } from "../search/questions.ts";

const REQUESTS_PER_RUN = 10;

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch, kept = scratch } = settings;
  mkdirSync(kept, { recursive: true });
  const daemon = await startDaemonProcess(join(kept, "letterd"));
  try {
    const prepared = await prepare(daemon, kept, settings);
    const peers = settings.peers ? await indexedPeers(kept, settings) : {};
    const { items } = await daemon.api<MessagePage>("GET", `/search?q=in:${LONG_THREAD_FOLDER}`);
    const rows: string[][] = [];
    for (const [name, questions] of Object.entries(casesOf(prepared, items[0]?.conversation.conversationId ?? ""))) {
      process.stderr.write(`${name}\n`);
      const { times, cpu } = await measure(daemon, questions, runs);
      const peer = await fasterPeer(
        peers,
        questions.flatMap(({ peerQuery }) => peerQuery ?? []),
        runs,
      );
      const beside = peer
        ? [`${peer.milliseconds.toFixed(1)} ms (${peer.name})`, (peer.milliseconds / median(times)).toFixed(1)]
        : ["", ""];
      rows.push([
        name,
        ...[median(times), Math.max(...times), median(cpu)].map((ms) => `${ms.toFixed(1)} ms`),
        ...beside,
      ]);
    }
    return {
      title: `Lists and searches over HTTP at ${messages.toLocaleString("en")} messages`,
      columns: ["request", "median", "slowest", "daemon's CPU", "faster peer", "times as fast"],
      rows,
      method:
        `${runs * REQUESTS_PER_RUN} requests a case on one connection, each timed to its last byte, after one that is ` +
        "not timed. A page has 50 rows. Cases with words take ten in turn, chosen by the share of the mail that has " +
        "them: 0.03% (rare), 5% (common), the highest (very common), 2% (phrase), 0.5% (sender). The daemon caches no " +
        "answers. Each answer was checked against a reference in memory, except the order of relevance. The account " +
        "has up to 500 folders, and a thread with 5% of the mail. The peers print only an id or a path for each hit, " +
        "and their times include starting a process.",
    };
  } finally {
    await daemon.stop();
  }
}

async function measure(
  daemon: DaemonProcess,
  questions: readonly Question[],
  runs: number,
): Promise<Record<"times" | "cpu", number[]>> {
  const paths: string[] = [];
  for (const question of questions) paths.push(await pathOf(daemon, question));
  const answers = questions.map(() => new Set<string>());
  const [times, cpu]: [number[], number[]] = [[], []];
  for (let turn = 0; turn <= runs * REQUESTS_PER_RUN; turn++) {
    const index = turn % questions.length;
    const [cpuBefore, start] = [cpuMilliseconds(daemon.pid), performance.now()];
    const answer = await send(daemon, paths[index] ?? "", questions[index]?.body);
    times.push(performance.now() - start);
    cpu.push(cpuMilliseconds(daemon.pid) - cpuBefore);
    answers[index]?.add(answer.toString());
  }
  for (const [index, { check }] of questions.entries())
    for (const answer of answers[index] ?? []) check(JSON.parse(answer) as never);
  return { times: times.slice(1), cpu: cpu.slice(1) };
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
    request(`${url}/v1${path}`, { method: body ? "POST" : "GET", headers }, (response) => resolve(buffer(response)))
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
