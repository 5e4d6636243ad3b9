import { join } from "node:path";
import type { Command } from "commander";
import { usageError } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { filled, globalOptions } from "../options.ts";
import { time } from "../terminal/format.ts";
import { printResult } from "../terminal/output.ts";

export function declare(command: Command): void {
  command
    .description("Put a backup in the data folder, while no daemon runs there")
    .argument("<file>", "a file from letterd backup", filled)
    .option("--replace", "move the folder's present database aside")
    .action(restore);
}

async function restore(file: string, { replace = false }: { replace?: boolean }, command: Command): Promise<void> {
  const { dataDir, url, json } = globalOptions(command);
  if (url !== undefined) throw usageError("A restore works on a data folder. Pass --data-dir instead of --url.");
  const { restoreBackup } = await import("../../server/restore.ts");
  const restored = await restoreBackup(file, dataDir, replace);
  const lacksKey = !restored.hasSecretKey && !process.env.LETTERD_SECRET_KEY;
  const lines = [
    `Restored the backup of ${time(restored.takenAt)} to ${dataDir}`,
    restored.replaced && `The former database is in ${restored.replaced}`,
    lacksKey && `Copy the old secret key to ${join(dataDir, "secret-key")}, or give each account its password again.`,
    "Every token has ended, and rules and webhooks are suspended until you enable them.",
    "\nStart the daemon, and see what was under way when the backup was taken:",
    `  ${commandLine({ dataDir, url }, "serve")}`,
    `  ${commandLine({ dataDir, url }, "outbox list")}`,
  ];
  await printResult(json, restored, lines.filter(Boolean).join("\n"));
}
