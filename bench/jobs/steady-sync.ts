import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { startDovecot } from "../../test/lab/dovecot.ts";
import type { Settings, Table } from "../job.ts";
import { median, percentile } from "../measure.ts";
import { mbsync } from "../peers.ts";
import { imapAccount, mailToSync, untilIdle } from "../sync/first-sync.ts";

type Page = { readonly items: readonly unknown[]; readonly total?: number };

const WORDS = ["linux", "money", "people", "software", "world", "free", "time", "message"];
const PAUSE_MS = 20;
const SYNCS_PER_RUN = 7;

export async function run(settings: Settings): Promise<Table> {
  const { scratch, runs, messages } = settings;
  const [server, daemon] = await Promise.all([startDovecot(), startDaemonProcess(join(scratch, "letterd"))]);
  try {
    const user = server.addUser();
    writeMaildir(user.maildir, mailToSync(settings));
    await mbsync(scratch, server, user);
    const { id } = await daemon.api<{ id: string }>("POST", "/accounts", imapAccount(user, server.imapPort));
    const during = await pagesDuringSync(daemon, id);

    const ours: number[] = [];
    const theirs: number[] = [];
    while (ours.length < runs * SYNCS_PER_RUN) {
      theirs.push((await mbsync(scratch, server, user)).seconds * 1000);
      ours.push(await millisecondsOf(daemon.api("POST", `/accounts/${id}/sync`)));
    }
    assert.equal((await daemon.api<Page>("GET", "/search?total=true")).total, messages);
    return {
      title: `During and after a first sync of ${messages.toLocaleString("en")} messages`,
      columns: ["work", "times", "median", "p99", "slowest"],
      rows: [
        row("an inbox page during the first sync", during.inbox),
        row("a search page during the first sync", during.search),
        row("a sync with nothing new: letterd", ours),
        row("a sync with nothing new: mbsync", theirs),
      ],
      method:
        `Pages of 50 are asked for in turn, ${PAUSE_MS} ms apart. letterd's sync is \`POST .../sync\` on its open ` +
        "connection; mbsync's time includes starting the process and logging in.",
    };
  } finally {
    await Promise.all([daemon.stop(), server.stop()]);
  }
}

async function pagesDuringSync(
  daemon: DaemonProcess,
  accountId: string,
): Promise<Record<"inbox" | "search", number[]>> {
  const times = { inbox: [] as number[], search: [] as number[] };
  let syncing = true;
  const synced = untilIdle(daemon, accountId).finally(() => {
    syncing = false;
  });
  while (syncing) {
    const path = `/accounts/${accountId}`;
    const { items } = await daemon.api<{ items: { id: string; role: string }[] }>("GET", `${path}/mailboxes`);
    const inbox = items.find(({ role }) => role === "inbox");
    await sleep(PAUSE_MS);
    if (!inbox) continue;
    times.inbox.push(await millisecondsOf(daemon.api("GET", `${path}/messages?mailboxId=${inbox.id}`)));
    await sleep(PAUSE_MS);
    times.search.push(
      await millisecondsOf(daemon.api("GET", `/search?q=${WORDS[times.search.length % WORDS.length]}`)),
    );
  }
  await synced;
  return times;
}

async function millisecondsOf(work: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work;
  return performance.now() - start;
}

function row(work: string, times: readonly number[]): string[] {
  const figures = [median(times), percentile(times, 99), Math.max(...times)];
  return [work, String(times.length), ...figures.map((milliseconds) => `${milliseconds.toFixed(1)} ms`)];
}
