import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { startDovecot } from "../../test/lab/dovecot.ts";
import type { Settings, Table } from "../job.ts";
import { cpuSecondsOf, megabytes, peakBytesOf, secondsSince } from "../measure.ts";
import { imapAccount, untilIdle } from "../sync/first-sync.ts";

const ACCOUNTS = 500;
const MESSAGES_EACH = 10;
/** Two whole rounds of polls, so that every account is counted equally often. */
const REST_SECONDS = 60;
const ROOM_FOR_CONNECTIONS = `
default_client_limit = 5000
service imap {
  process_limit = ${ACCOUNTS * 4}
}`;

export async function run({ corpus, scratch }: Settings): Promise<Table> {
  const [server, daemon] = await Promise.all([
    startDovecot({ extraConfig: ROOM_FOR_CONNECTIONS }),
    startDaemonProcess(scratch),
  ]);
  try {
    const mail = [...corpus(MESSAGES_EACH)];
    const ids: string[] = [];
    const start = performance.now();
    while (ids.length < ACCOUNTS) {
      const user = server.addUser();
      writeMaildir(user.maildir, mail);
      ids.push((await daemon.api<{ id: string }>("POST", "/accounts", imapAccount(user, server.imapPort))).id);
    }
    for (const id of ids) await untilIdle(daemon, id);
    const adding = secondsSince(start);

    const before = cpuSecondsOf(daemon.pid);
    await sleep(REST_SECONDS * 1000);
    const share = (cpuSecondsOf(daemon.pid) - before) / REST_SECONDS;
    const { items } = await daemon.api<{ items: { status: { state: string } }[] }>("GET", "/accounts");
    assert.equal(items.filter(({ status }) => status.state === "idle").length, ACCOUNTS);
    return {
      title: `${ACCOUNTS} connected IMAP accounts`,
      columns: ["adding and syncing all", "peak memory", "share of a core at rest"],
      rows: [[`${adding.toFixed(1)} s`, megabytes(peakBytesOf(daemon.pid)), `${(share * 100).toFixed(1)}%`]],
      method:
        `Each has six folders and ${MESSAGES_EACH} messages on Dovecot, without TLS. The share is the daemon's CPU time ` +
        `over ${REST_SECONDS} s, with each inbox in IDLE and the other folders polled at the default interval.`,
    };
  } finally {
    await Promise.all([daemon.stop(), server.stop()]);
  }
}
