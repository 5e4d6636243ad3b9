import assert from "node:assert/strict";
import { once, setMaxListeners } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ImapFlow } from "imapflow";
import { createClient, Replica } from "../../src/client/index.ts";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { startDovecot } from "../../test/lab/dovecot.ts";
import { otherClient } from "../../test/lab/other-client.ts";
import { startProxy } from "../../test/lab/proxy.ts";
import { startRelay } from "../../test/lab/relay.ts";
import type { Settings, Table } from "../job.ts";
import { cpuSecondsOf, median, statusOf } from "../measure.ts";
import { checkAgreement, checkIntegrity, checkSettled, eventually } from "../soak/checks.ts";
import { ACTIVITIES, type Activity, INBOX_SIZE, type Stage } from "../soak/load.ts";
import { imapAccount, untilIdle } from "../sync/first-sync.ts";

const SAMPLE_MS = 2000;
const PERIODS = 6;
/** Low enough for the log to be trimmed for most of the run. */
const KEPT_EVENTS = 2000;

type Gauge = () => number | Promise<number>;
type Counts = Record<keyof typeof ACTIVITIES, number>;

export async function run({ minutes, corpus, scratch }: Settings): Promise<Table> {
  const relay = await startRelay();
  const server = await startDovecot({ submissionRelayPort: relay.port });
  const network = await startProxy(server.imapPort);
  let deliveries = 0;
  const receiver = createServer((request, response) =>
    request.resume().on("end", () => response.end(`${++deliveries}`)),
  );
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const user = server.addUser();
  writeMaildir(user.maildir, corpus(INBOX_SIZE));
  const auth = { user: user.username, pass: user.password };
  const other = new ImapFlow({ host: server.host, port: server.imapPort, doSTARTTLS: false, auth, logger: false });
  const daemon = await startDaemonProcess(scratch, { args: ["--log-level", "warn"] });
  const client = createClient({ url: daemon.url, token: daemon.adminToken });
  const replica = new Replica(client, { hold: "accounts" });
  const database = join(scratch, "letterd.db");
  try {
    await other.connect();
    const account = imapAccount(user, network.port, server.submissionPort);
    const { id: accountId } = await daemon.api<{ id: string }>("POST", "/accounts", account);
    await untilIdle(daemon, accountId);
    await client.patch("/v1/settings", { body: { eventRetentionCount: KEPT_EVENTS } });
    const { port } = receiver.address() as AddressInfo;
    const hook = await daemon.api<{ id: string }>("POST", "/webhooks", { url: `http://127.0.0.1:${port}/` });
    const { items } = await client.get("/v1/accounts/{accountId}/mailboxes", { path: { accountId } });
    const [inbox = "", trash = ""] = ["inbox", "trash"].map((name) => items.find(({ role }) => role === name)?.id);
    const arrivals = corpus(INBOX_SIZE + minutes * 60)[Symbol.iterator]();
    for (let skipped = 0; skipped < INBOX_SIZE; skipped++) arrivals.next();
    const stage: Stage = { daemon, client, accountId, mailboxes: { inbox, trash }, other, network, arrivals };

    const gauges = gaugesOf(stage, database);
    const cpuBefore = cpuSecondsOf(daemon.pid);
    const { counts, samples } = await soak(stage, minutes, Object.values(gauges));
    const cores = (cpuSecondsOf(daemon.pid) - cpuBefore) / (minutes * 60);

    await eventually(() => checkSettled(stage, counts.commands + counts.sends));
    await eventually(() => checkAgreement(stage, replica, otherClient(server, user)));
    await eventually(async () =>
      assert.equal((await client.get("/v1/webhooks/{id}", { path: { id: hook.id } })).queued, 0),
    );
    assert.deepEqual(
      relay.arrived.map(({ parsed }) => parsed.subject).sort(),
      Array.from({ length: counts.sends }, (_, round) => `Soak ${round}`).sort(),
    );
    checkIntegrity(database);
    const done = Object.entries({ ...counts, "webhook deliveries": deliveries });
    return {
      title: `A soak of ${minutes} minutes`,
      columns: [
        "until minute",
        ...Array.from({ length: PERIODS }, (_, period) => `${+(((period + 1) * minutes) / PERIODS).toFixed(1)}`),
        "highest",
      ],
      rows: Object.keys(gauges).map((name, index) => [name, ...trend(samples.map((sample) => sample[index] ?? 0))]),
      method:
        `Medians of a sample every ${SAMPLE_MS / 1000} s. An inbox on Dovecot stays at ${INBOX_SIZE} messages under ` +
        `${done.map(([name, count]) => `${count} ${name}`).join(", ")}, which took ${cores.toFixed(2)} of a core. ` +
        "Afterwards every command was confirmed, each send had arrived once, the webhook's queue was empty, a replica, " +
        "the reads and the server's bytes and flags agreed, and the database passed SQLite's integrity check.",
    };
  } finally {
    process.stderr.write(daemon.output());
    replica.close();
    other.close();
    await daemon.stop();
    receiver.close();
    await Promise.all([network.stop(), server.stop(), relay.stop()]);
  }
}

function gaugesOf({ daemon: { pid }, client }: Stage, database: string): Record<string, Gauge> {
  const oldSpace = /^nodejs_heap_space_size_used_bytes\{space="old"\} (\d+)/m;
  return {
    "resident memory, MB": () => (statusOf(pid, "VmRSS") * 1024) / 1e6,
    "main thread's old objects, MB": async () =>
      Number(oldSpace.exec(await (await client.open("/v1/metrics")).text())?.[1]) / 1e6,
    "open files and sockets": () => readdirSync(`/proc/${pid}/fd`).length,
    threads: () => statusOf(pid, "Threads"),
    "write-ahead log, MB": () => statSync(`${database}-wal`).size / 1e6,
    "database, MB": () => statSync(database).size / 1e6,
  };
}

async function soak(
  stage: Stage,
  minutes: number,
  gauges: readonly Gauge[],
): Promise<{ counts: Counts; samples: number[][] }> {
  const end = AbortSignal.timeout(minutes * 60_000);
  const repeat = async ({ pauseMs, act }: Activity): Promise<number> => {
    let round = 0;
    while (await sleep(pauseMs, true, { signal: end }).catch(() => false)) await act(stage, round++);
    return round;
  };
  const samples: number[][] = [];
  const sample = async (_: Stage, round: number): Promise<void> => {
    samples.push(await Promise.all(gauges.map((gauge) => gauge())));
    stage.network.clearSent();
    if (round % 30 === 0) process.stderr.write(`Minute ${round / 30}: ${samples.at(-1)?.map(Math.round).join(", ")}\n`);
  };
  setMaxListeners(0, end);
  const [counts] = await Promise.all([
    Promise.all(Object.entries(ACTIVITIES).map(async ([name, activity]) => [name, await repeat(activity)])),
    repeat({ pauseMs: SAMPLE_MS, act: sample }),
  ]);
  return { counts: Object.fromEntries(counts), samples };
}

function trend(values: readonly number[]): string[] {
  const at = (period: number): number => Math.round((values.length * period) / PERIODS);
  const medians = Array.from({ length: PERIODS }, (_, period) => median(values.slice(at(period), at(period + 1))));
  return [...medians, Math.max(...values)].map((value) => value.toFixed(0));
}
