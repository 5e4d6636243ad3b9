import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { importInto, letterd } from "../cli.ts";
import type { Settings, Table } from "../job.ts";
import { alternate, megabytes, peakBytesOf } from "../measure.ts";
import { mu } from "../peers.ts";
import { COLUMNS, cells, checked, DEEP_WORD, mailToSync, type Outcome } from "../sync/first-sync.ts";

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch } = settings;
  const maildir = join(scratch, "Maildir");
  const { bytes } = writeMaildir(maildir, mailToSync(settings));
  const results = await alternate(runs, {
    "mu index": checked(settings, (dir) => indexWithMu(dir, maildir)),
    "letterd import": checked(settings, (dir) => importWithLetterd(dir, maildir)),
  });
  return {
    title: `Import of a Maildir of ${messages.toLocaleString("en")} messages (${megabytes(bytes)}), until all is searchable`,
    columns: ["program", ...COLUMNS],
    rows: results.map(([name, all]) => [name, ...cells(all)]),
    method:
      `Median of ${runs} alternating runs, with the files in the page cache. Both times include starting the command; ` +
      "letterd's daemon is running already. letterd's memory is the command's peak plus the daemon's. Its disk includes " +
      "its own copy of the mail, and mu's is the index alone. Every run was checked to hold every message and to find " +
      "a word from the end of a long body.",
  };
}

async function indexWithMu(dir: string, maildir: string): Promise<Outcome> {
  symlinkSync(maildir, join(dir, "mail"));
  const indexer = await mu(dir);
  return { ...(await indexer.index()), indexed: await indexer.count(), deepHits: await indexer.count(DEEP_WORD) };
}

async function importWithLetterd(dir: string, maildir: string): Promise<Outcome> {
  const daemon = await startDaemonProcess(dir);
  try {
    const { seconds, peakBytes } = await importInto(daemon, dir, maildir);
    const cost = { seconds, peakBytes: peakBytes + peakBytesOf(daemon.pid) };
    const count = async (query: string): Promise<number> =>
      Number((await letterd(dir, "search", "--count", query)).stdout);
    return { ...cost, indexed: await count("in:anywhere"), deepHits: await count(DEEP_WORD) };
  } finally {
    await daemon.stop();
  }
}
