import assert from "node:assert/strict";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonProcess } from "../../test/lab/daemon-process.ts";
import { type Scene, withLocalAccount } from "../events/scene.ts";
import type { Settings, Table } from "../job.ts";
import { megabytes, peakBytesOf, spread } from "../measure.ts";

const READER_COUNTS = [1, 100, 1000];
const EVENTS_PER_RUN = 20;
const PAUSE_MS = 100;

export function run({ runs, corpus, scratch }: Settings): Promise<Table> {
  return withLocalAccount(scratch, corpus(1), async (scene) => {
    const readers: IncomingMessage[] = [];
    const rows: string[][] = [];
    let round = 0;
    for (const count of READER_COUNTS) {
      while (readers.length < count) readers.push(await openReader(scene.daemon));
      const times: number[] = [];
      while (times.length < runs * EVENTS_PER_RUN) times.push(await untilAllHave(scene, readers, round++));
      rows.push([count.toLocaleString("en"), ...spread(times), megabytes(peakBytesOf(scene.daemon.pid))]);
    }
    for (const reader of readers) reader.destroy();
    return {
      title: "From a command until the last SSE reader has its event",
      columns: ["readers", "median", "p95", "slowest", "daemon's peak memory"],
      rows,
      method:
        `${runs * EVENTS_PER_RUN} commands a row, each timed from before its request, so the commit is included. Each ` +
        "reader has a connection of its own and no filter. All are in one process, which shares the daemon's cores.",
    };
  });
}

async function openReader({ url, adminToken }: DaemonProcess): Promise<IncomingMessage> {
  const request = get(`${url}/v1/events`, { headers: { authorization: `Bearer ${adminToken}` }, agent: false });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  assert.equal(response.statusCode, 200);
  return response.resume();
}

async function untilAllHave({ client, accountId }: Scene, readers: IncomingMessage[], round: number): Promise<number> {
  await sleep(PAUSE_MS);
  const tag = `round-${round}`;
  const heard = readers.map(
    (reader) =>
      new Promise<number>((resolve) => {
        reader.on("data", function look(chunk: Buffer): void {
          if (!chunk.includes(`"keywords":["${tag}"]`)) return;
          reader.off("data", look);
          resolve(performance.now());
        });
      }),
  );
  const body = { q: "in:anywhere", add: [tag], remove: [`round-${round - 1}`] };
  const start = performance.now();
  await client.post("/v1/accounts/{accountId}/bulk/keywords", { path: { accountId }, body });
  return Math.max(...(await Promise.all(heard))) - start;
}
