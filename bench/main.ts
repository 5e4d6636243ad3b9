import { mkdtempSync, readdirSync } from "node:fs";
import { availableParallelism, cpus, machine, tmpdir, totalmem, type } from "node:os";
import { basename, join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { spamAssassinCorpus, syntheticCorpus } from "../test/lab/corpus.ts";
import { removeAtExit } from "../test/lab/processes.ts";
import type { Job, Table } from "./job.ts";

const CORPORA = { spamassassin: spamAssassinCorpus, synthetic: syntheticCorpus };
/** Too long to run with the rest. */
const ONLY_BY_NAME = ["scale", "soak"];
const jobs = readdirSync(new URL("jobs", import.meta.url)).map((file) => basename(file, ".ts"));

const options = new Command("npm run bench --")
  .addOption(new Option("--only <job>", "run one job").choices(jobs))
  .addOption(new Option("--corpus <name>", "the mail to use").choices(Object.keys(CORPORA)).default("spamassassin"))
  .option("--messages <count>", "how many messages", positiveInteger, 20_000)
  .option("--runs <count>", "how many runs to take the median of", positiveInteger, 3)
  .option("--minutes <count>", "how long the job soak lasts", positiveInteger, 30)
  .option("--no-peers", "time searches without indexing the mail with mu and notmuch")
  .option("--keep <folder>", "keep stores and indexes that are slow to build here, and use them again")
  .parse()
  .opts<{
    only?: string;
    corpus: keyof typeof CORPORA;
    messages: number;
    runs: number;
    minutes: number;
    peers: boolean;
    keep?: string;
  }>();
const kept = options.keep && resolve(options.keep, `${options.corpus}-${options.messages}`);

console.log(`${hardware()} Corpus: ${options.corpus}.`);
for (const name of options.only ? [options.only] : jobs.filter((job) => !ONLY_BY_NAME.includes(job))) {
  const { run }: { run: Job } = await import(`./jobs/${name}.ts`);
  const scratch = mkdtempSync(join(tmpdir(), "letterd-bench-"));
  const folder = removeAtExit(scratch);
  const tables = await run({ ...options, corpus: CORPORA[options.corpus], scratch, kept });
  for (const table of [tables].flat()) console.log(markdown(table));
  await folder.release();
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero, such as 20000.");
  return Number(text);
}

function hardware(): string {
  const cores = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
  return `${cores}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${machine()}, Node ${process.versions.node}.`;
}

function markdown({ title, method, columns, rows }: Table): string {
  const lines = [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return ["", `## ${title}`, "", ...lines, "", method].join("\n");
}
