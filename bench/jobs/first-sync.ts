import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { type Dovecot, type LabUser, startDovecot } from "../../test/lab/dovecot.ts";
import { type DatedMail, mail } from "../../test/lab/mail.ts";
import type { Settings, Table } from "../job.ts";
import { alternate, type Cost, diskBytes, median, megabytes, peakBytesOf, secondsSince } from "../measure.ts";
import { type Indexer, mbsync, mu, notmuch } from "../peers.ts";

const DEEP_WORD = "quillowick";

type Source = { readonly server: Dovecot; readonly user: LabUser };
type Outcome = Cost & { readonly indexed: number; readonly deepHits: number };
type Result = Cost & { readonly disk: number };

export async function run({ messages, runs, corpus, scratch }: Settings): Promise<Table> {
  const server = await startDovecot();
  try {
    const source = { server, user: server.addUser() };
    const { bytes } = writeMaildir(source.user.maildir, corpus(messages - 1));
    writeMaildir(source.user.maildir, [oldestMessage()]);
    // Builds Dovecot's index and brings every file into the page cache.
    await mbsync(join(scratch, "warm-up"), server, source.user);
    rmSync(join(scratch, "warm-up"), { recursive: true });

    const checked = (sync: (dir: string) => Promise<Outcome>) => async (): Promise<Result> => {
      const dir = mkdtempSync(join(scratch, "run-"));
      const { indexed, deepHits, ...cost } = await sync(dir);
      assert.deepEqual({ indexed, deepHits }, { indexed: messages, deepHits: 1 });
      const disk = await diskBytes(dir);
      rmSync(dir, { recursive: true });
      return { ...cost, disk };
    };
    const results = await alternate(runs, {
      "mbsync, then mu index": checked((dir) => syncPeers(dir, source, mu)),
      "mbsync, then notmuch new": checked((dir) => syncPeers(dir, source, notmuch)),
      letterd: checked((dir) => syncLetterd(dir, source)),
    });
    return {
      title: `First sync of ${messages.toLocaleString("en")} messages (${megabytes(bytes)}), until all is searchable`,
      columns: ["program", "time", "fastest to slowest", "peak memory", "disk"],
      rows: results.map(([name, all]) => [name, ...cells(all)]),
      method:
        `Median of ${runs} alternating runs against one warmed Dovecot on loopback, which shares the cores. ` +
        "mbsync runs with `FSync no`. The peers' times include starting their processes; letterd's runs from adding " +
        "the account until it is idle. Memory is the peak resident size of the largest process, and disk is mail plus " +
        "index after exit. Every run was checked to hold every message and to find a word from the end of a long body.",
    };
  } finally {
    await server.stop();
  }
}

/** Older than either corpus, so a sync that goes newest first reaches it last. */
function oldestMessage(): DatedMail {
  const date = new Date("2000-01-01T00:00:00Z");
  return { raw: mail({ date, text: `${"One more line before the end.\n".repeat(2000)}${DEEP_WORD}\n` }), date };
}

async function syncPeers(dir: string, source: Source, setUp: (dir: string) => Promise<Indexer>): Promise<Outcome> {
  const pull = await mbsync(dir, source.server, source.user);
  const indexer = await setUp(dir);
  const index = await indexer.index();
  return {
    seconds: pull.seconds + index.seconds,
    peakBytes: Math.max(pull.peakBytes, index.peakBytes),
    indexed: await indexer.count(),
    deepHits: await indexer.count(DEEP_WORD),
  };
}

async function syncLetterd(dir: string, { server, user: { username, password } }: Source): Promise<Outcome> {
  const daemon = await startDaemonProcess(dir);
  try {
    const imap = { host: server.host, port: server.imapPort, security: "none" };
    const start = performance.now();
    const { id } = await daemon.api<{ id: string }>("POST", "/accounts", {
      email: `${username}@lab.test`,
      provider: { kind: "imap", imap, auth: { username, password } },
    });
    await untilIdle(daemon, id);
    const cost = { seconds: secondsSince(start), peakBytes: peakBytesOf(daemon.pid) };
    const total = async (filter: string): Promise<number> =>
      (await daemon.api<{ total: number }>("GET", `/search?total=true${filter}`)).total;
    return { ...cost, indexed: await total(""), deepHits: await total(`&q=${DEEP_WORD}`) };
  } finally {
    await daemon.stop();
  }
}

async function untilIdle(daemon: DaemonProcess, accountId: string): Promise<void> {
  for (;;) {
    const { status } = await daemon.api<{ status: { state: string } }>("GET", `/accounts/${accountId}`);
    if (status.state === "idle") return;
    assert.equal(status.state, "syncing", `The sync stopped: ${JSON.stringify(status)}`);
    await sleep(50);
  }
}

function cells(results: readonly Result[]): string[] {
  const times = results.map(({ seconds }) => seconds);
  return [
    `${median(times).toFixed(2)} s`,
    `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)} s`,
    megabytes(median(results.map(({ peakBytes }) => peakBytes))),
    megabytes(median(results.map(({ disk }) => disk))),
  ];
}
