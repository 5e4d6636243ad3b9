import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import type { MessagePage } from "../../src/model/page.ts";
import type { DaemonProcess } from "../../test/lab/daemon-process.ts";
import type { Question } from "./questions.ts";

export const REQUESTS_PER_RUN = 50;
export const WARM_UP_REQUESTS = 3000;
/** A slow case stops here, once each of its questions has been asked. */
const MILLISECONDS_PER_RUN = 300;

export async function warmUp(daemon: DaemonProcess): Promise<void> {
  for (let turn = 0; turn < WARM_UP_REQUESTS; turn++) await send(daemon, `/search?q=${turn % 100}`, undefined);
}

/** Gives each request's time, and the daemon's CPU time for one. */
export async function measure(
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
