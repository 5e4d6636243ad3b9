import { type Command, Option } from "commander";
import { count, counted } from "../../model/amounts.ts";
import type { ArchivedMessage } from "../archive/message.ts";
import { type ExportFormat, streamArchive, writeArchive } from "../archive/write.ts";
import { accountFilter } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { pagesOf } from "../daemon/pages.ts";
import { EXIT, Failure, interruptionSignal, usageError } from "../failure.ts";
import { accountOption, filled, queryOf, takeQuery } from "../options.ts";
import { note, printResult } from "../terminal/output.ts";
import { type Progress, withProgress } from "../terminal/progress.ts";
import { download } from "../transfer/download.ts";

type Flags = { account?: string; format?: ExportFormat; output?: string };

export function declare(command: Command): void {
  takeQuery(command, "a search; all mail by default, Trash and Junk included")
    .description("Export mail as mbox, Maildir or NDJSON")
    .option("--output <path>", "a new file or folder; standard output by default", filled)
    .addOption(
      new Option("--format <format>", "mbox, unless the name ends in .ndjson or /").choices([
        "mbox",
        "maildir",
        "ndjson",
      ]),
    )
    .addOption(accountOption("only this account"))
    .action(exportArchive);
}

async function exportArchive(words: string[], flags: Flags, command: Command): Promise<void> {
  const q = queryOf(words) || "in:anywhere";
  const output = flags.output === "-" ? undefined : flags.output;
  const write = writerOf(flags.format ?? formatOfName(output ?? ""), output);
  const connection = await connect(command);
  const { client, scope, json } = connection;
  const query = { ...scope, q, order: "asc" as const, accountId: await accountFilter(connection, flags.account) };
  const { total = 0, complete } = await client.get("/v1/search", { query: { ...query, limit: 1, total: true } });
  if (total === 0) throw new Failure(EXIT.notFound, "No message matches, so nothing was written.");

  const interruption = interruptionSignal();
  let exported = 0;
  async function* messages(): AsyncGenerator<ArchivedMessage> {
    const pages = pagesOf(Infinity, (paging) => client.get("/v1/search", { query: { ...query, ...paging } }));
    for await (const message of download(connection, pages)) {
      interruption.throwIfAborted();
      yield message;
      exported += 1;
    }
  }
  const progress = (): Progress => ({ fraction: exported / total, text: `${count(exported)} of ${count(total)}` });
  await withProgress(progress, () => write(messages()));
  if (!complete) {
    process.exitCode = EXIT.partial;
    note("Older mail is still being synced, and is not in this export.");
  }
  const summary = `Exported ${counted(exported, "message")}`;
  if (output === undefined) note(`${summary}.`);
  else await printResult(json, { exported }, `${summary} to ${output}`);
}

function formatOfName(path: string): ExportFormat {
  if (/\.(ndjson|jsonl)$/i.test(path)) return "ndjson";
  return /(\/|maildir)$/i.test(path) ? "maildir" : "mbox";
}

function writerOf(
  format: ExportFormat,
  output: string | undefined,
): (messages: AsyncIterable<ArchivedMessage>) => Promise<void> {
  if (output !== undefined) return (messages) => writeArchive(format, output, messages);
  if (format === "maildir") throw usageError("A Maildir is a folder. Name it with --output.");
  if (process.stdout.isTTY) throw usageError("Name a file with --output, or send the output to a pipe.");
  return (messages) => streamArchive(format, process.stdout, messages);
}
