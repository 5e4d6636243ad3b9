import type { Command } from "commander";
import { count, counted } from "../../model/amounts.ts";
import type { ArchiveProblem } from "../archive/message.ts";
import { openArchive } from "../archive/open.ts";
import { findAccount } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { syncNow } from "../daemon/sync.ts";
import { EXIT } from "../failure.ts";
import { accountOption, filled } from "../options.ts";
import { note, oneLine, printResult } from "../terminal/output.ts";
import { type Progress, withProgress } from "../terminal/progress.ts";
import { describe, type Fate } from "../transfer/batch.ts";
import { upload } from "../transfer/upload.ts";

type Flags = { account: string; mailbox?: string };
type Tally = Record<Fate["kind"] | "skipped" | "problems", number>;

export function declare(command: Command): void {
  command
    .description("Import an mbox, a Maildir, .eml files or NDJSON")
    .argument("<path>", "a file or a folder", filled)
    .addOption(accountOption("where to import to").makeOptionMandatory())
    .option("--mailbox <name>", "use this as the inbox, and put the archive's other folders below it", filled)
    .action(importArchive);
}

async function importArchive(path: string, flags: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const account = await findAccount(connection, flags.account);
  const tally: Tally = { added: 0, present: 0, refused: 0, skipped: 0, problems: 0 };
  const onProblem = ({ kind, path, message }: ArchiveProblem): void => {
    tally[kind === "deleted" || kind === "not-mail" ? "skipped" : "problems"] += 1;
    note(oneLine(`${kind}: ${path}: ${message}`));
  };
  const onFate = (fate: Fate): void => {
    tally[fate.kind] += 1;
    if (fate.kind === "refused") note(oneLine(`refused: ${describe(fate.message)}: ${fate.reason}`));
  };
  const archive = await openArchive(path, { onProblem });
  // Mail that the server has and the daemon has not seen yet would be stored there a second time.
  await syncNow(connection, account);

  const progress = (): Progress => ({
    // The last batches are still to settle when all has been read.
    fraction: Math.min(0.99, archive.bytesRead() / archive.totalBytes),
    text: `${count(tally.added)} new, ${count(tally.present)} already there`,
  });
  await withProgress(progress, () =>
    upload(connection, {
      accountId: account.id,
      root: flags.mailbox?.split("/").filter((name) => name.trim()) ?? [],
      messages: archive.messages,
      onFate,
      onIncomplete: (message) => onProblem({ kind: "incomplete", path, message }),
    }),
  ).catch((error: unknown) => {
    note(`${summaryOf(tally)} The import stopped early. Run it again to add the rest.`);
    throw error;
  });
  if (tally.refused + tally.problems > 0) process.exitCode = EXIT.partial;
  await printResult(connection.json, tally, summaryOf(tally));
}

function summaryOf({ added, present, refused, skipped, problems }: Tally): string {
  const parts = [
    `Imported ${counted(added, "new message")}`,
    present > 0 && `${count(present)} already there`,
    skipped > 0 && `${count(skipped)} skipped`,
    refused > 0 && `${count(refused)} refused`,
    problems > 0 && counted(problems, "problem"),
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}
