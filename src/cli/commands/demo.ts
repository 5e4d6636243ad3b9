import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { counted } from "../../model/amounts.ts";
import { connectTo } from "../daemon/connect.ts";
import { printLinks, runDaemon } from "../daemon/run.ts";
import { usageError } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { countMatches } from "../mail/find.ts";
import { parsePort } from "../options.ts";
import { print } from "../terminal/output.ts";

export function declare(command: Command): void {
  command
    .description("Serve a sample mailbox from a temporary folder")
    .option("--port <port>", "the port to listen on; a free one by default", parsePort)
    .action(demo);
}

async function demo({ port = 0 }: { port?: number }, command: Command): Promise<void> {
  // The flag alone counts, since LETTERD_DATA_DIR names the folder with the real mail.
  const { dataDir: given } = command.optsWithGlobals<{ dataDir?: string }>();
  if (given && existsSync(given) && readdirSync(given).length > 0)
    throw usageError("The demo needs a new or empty folder. Leave out --data-dir to get a temporary one.");
  const options = { dataDir: given ? resolve(given) : temporaryFolder(), url: undefined, json: false };
  const daemon = await runDaemon({ dataDir: options.dataDir, host: "127.0.0.1", port, logLevel: "warn" });

  const connection = await connectTo(options, daemon.url, daemon.adminToken);
  await connection.client.post("/v1/sample-account");
  const total = await countMatches(connection, { q: "in:anywhere" });

  await print(`letterd is serving ${counted(total, "sample message")} on ${daemon.url}
Ctrl-C stops it${given ? "" : " and deletes them"}.

In another terminal, try:
  ${commandLine(options, "search is:unread")}
  ${commandLine(options, "search has:attachment newer:30d")}`);
  await printLinks(daemon);
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "letterd-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
