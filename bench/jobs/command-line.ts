import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { importInto, letterd, NODE } from "../cli.ts";
import type { Settings, Table } from "../job.ts";
import { alternate, type Cost, median, megabytes, peakBytesOf, secondsSince, timed } from "../measure.ts";

const STARTS_PER_RUN = 10;

export async function run({ messages, runs, corpus, scratch }: Settings): Promise<Table> {
  const [dataDir, maildir, output] = [join(scratch, "letterd"), join(scratch, "Maildir"), join(scratch, "export")];
  writeMaildir(maildir, corpus(messages));
  const search = async (): Promise<Cost> => {
    const { stdout, ...cost } = await letterd(dataDir, "search", "the");
    assert.equal(stdout.trimEnd().split("\n").length, 50);
    return cost;
  };
  const exportAs = (format: string) => async (): Promise<Cost> => {
    const { stdout, ...cost } = await letterd(dataDir, "export", "--format", format, "--output", output, "--json");
    assert.deepEqual(JSON.parse(stdout), { exported: messages });
    rmSync(output, { recursive: true });
    return cost;
  };

  const results: [string, Cost[]][] = [];
  const daemon = await startDaemonProcess(dataDir);
  try {
    await importInto(daemon, dataDir, maildir);
    const starts = { "`node -e 0`": () => timed(NODE, ["-e", "0"]), "`letterd search the`": search };
    results.push(...(await alternate<Cost>(runs * STARTS_PER_RUN, starts)));
    const exports = ["mbox", "maildir", "ndjson"].map((format) => [
      `\`letterd export\` as ${format}`,
      exportAs(format),
    ]);
    results.push(...(await alternate<Cost>(runs, Object.fromEntries(exports))));
  } finally {
    await daemon.stop();
  }
  results.push(...(await alternate(runs, { "`letterd serve`, until its first page of mail": () => startUp(dataDir) })));

  const timeOf = (costs: readonly Cost[] = []): number => median(costs.map(({ seconds }) => seconds));
  return {
    title: `The command line at ${messages.toLocaleString("en")} messages`,
    columns: ["command", "time", "times `node -e 0`", "peak memory"],
    rows: results.map(([name, costs]) => [
      name,
      `${timeOf(costs).toFixed(3)} s`,
      name.includes("export") ? "" : (timeOf(costs) / timeOf(results[0]?.[1])).toFixed(1),
      megabytes(median(costs.map(({ peakBytes }) => peakBytes))),
    ]),
    method:
      `Medians of ${runs} runs, and of ${runs * STARTS_PER_RUN} alternating ones for the first two rows. Each time runs ` +
      "from the start of the process, and memory is that process's peak resident size. The search prints 50 rows to a " +
      "pipe. An export writes all the mail to the disk.",
  };
}

async function startUp(dataDir: string): Promise<Cost> {
  const start = performance.now();
  const daemon = await startDaemonProcess(dataDir);
  try {
    const { items } = await daemon.api<{ items: unknown[] }>("GET", "/search");
    assert.equal(items.length, 50);
    return { seconds: secondsSince(start), peakBytes: peakBytesOf(daemon.pid) };
  } finally {
    await daemon.stop();
  }
}
