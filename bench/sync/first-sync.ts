// What the jobs that time a first sync share.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import type { LabUser } from "../../test/lab/dovecot.ts";
import { type DatedMail, mail } from "../../test/lab/mail.ts";
import type { Settings } from "../job.ts";
import { type Cost, diskBytes, median, megabytes, peakBytesOf, secondsSince } from "../measure.ts";

export const DEEP_WORD = "quillowick";
export const COLUMNS = ["time", "fastest to slowest", "peak memory", "disk"];

export type Outcome = Cost & { readonly indexed: number; readonly deepHits: number };
export type Result = Cost & { readonly disk: number };

export function* mailToSync({ corpus, messages }: Settings): Generator<DatedMail> {
  yield* corpus(messages - 1);
  yield oldestMessage();
}

/** Older than either corpus, so a sync that goes newest first reaches it last. */
function oldestMessage(): DatedMail {
  const date = new Date("2000-01-01T00:00:00Z");
  return { raw: mail({ date, text: `${"One more line before the end.\n".repeat(2000)}${DEEP_WORD}\n` }), date };
}

/** Runs a sync into an empty folder, and fails unless it holds all of `mailToSync`. */
export function checked(
  { scratch, messages }: Settings,
  sync: (dir: string) => Promise<Outcome>,
): () => Promise<Result> {
  return async () => {
    const dir = mkdtempSync(join(scratch, "run-"));
    const { indexed, deepHits, ...cost } = await sync(dir);
    assert.deepEqual({ indexed, deepHits }, { indexed: messages, deepHits: 1 });
    const disk = await diskBytes(dir);
    rmSync(dir, { recursive: true });
    return { ...cost, disk };
  };
}

export function imapAccount({ username, password }: LabUser, port: number, smtpPort?: number): object {
  const imap = { host: "127.0.0.1", port, security: "none" };
  const smtp = smtpPort && { ...imap, port: smtpPort };
  return { email: `${username}@lab.test`, provider: { kind: "imap", imap, smtp, auth: { username, password } } };
}

export async function syncLetterd(dir: string, account: object): Promise<Outcome> {
  const daemon = await startDaemonProcess(dir);
  try {
    const start = performance.now();
    const { id } = await daemon.api<{ id: string }>("POST", "/accounts", account);
    await untilIdle(daemon, id);
    const cost = { seconds: secondsSince(start), peakBytes: peakBytesOf(daemon.pid) };
    const total = async (filter: string): Promise<number> =>
      (await daemon.api<{ total: number }>("GET", `/search?total=true${filter}`)).total;
    return { ...cost, indexed: await total(""), deepHits: await total(`&q=${DEEP_WORD}`) };
  } finally {
    await daemon.stop();
  }
}

export async function untilIdle(daemon: DaemonProcess, accountId: string): Promise<void> {
  for (;;) {
    const { status } = await daemon.api<{ status: { state: string } }>("GET", `/accounts/${accountId}`);
    if (status.state === "idle") return;
    assert.equal(status.state, "syncing", `The sync stopped: ${JSON.stringify(status)}`);
    await sleep(50);
  }
}

export function cells(results: readonly Result[]): string[] {
  const times = results.map(({ seconds }) => seconds);
  return [
    `${median(times).toFixed(2)} s`,
    `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)} s`,
    megabytes(median(results.map(({ peakBytes }) => peakBytes))),
    megabytes(median(results.map(({ disk }) => disk))),
  ];
}
