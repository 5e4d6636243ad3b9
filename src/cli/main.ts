#!/usr/bin/env node
import { Command } from "commander";
import { EXIT, reportFailure } from "./failure.ts";
import { addGlobalOptions } from "./options.ts";

type CommandModule = { readonly declare: (command: Command) => void };

/** Only the command that runs is loaded, which keeps a search almost as quick as starting Node. */
const COMMANDS = new Map<string, () => Promise<CommandModule>>([
  ["serve", () => import("./commands/serve.ts")],
  ["demo", () => import("./commands/demo.ts")],
  ["account", () => import("./commands/account.ts")],
  ["status", () => import("./commands/status.ts")],
  ["sync", () => import("./commands/sync.ts")],
  ["search", () => import("./commands/search.ts")],
  ["show", () => import("./commands/show.ts")],
  ["tag", () => import("./commands/tag.ts")],
  ["mark", () => import("./commands/mark.ts")],
  ["move", () => import("./commands/move.ts")],
  ["mailbox", () => import("./commands/mailbox.ts")],
  ["send", () => import("./commands/send.ts")],
  ["reply", () => import("./commands/reply.ts")],
  ["forward", () => import("./commands/forward.ts")],
  ["outbox", () => import("./commands/outbox.ts")],
  ["watch", () => import("./commands/watch.ts")],
  ["import", () => import("./commands/import.ts")],
  ["export", () => import("./commands/export.ts")],
  ["backup", () => import("./commands/backup.ts")],
  ["restore", () => import("./commands/restore.ts")],
  ["rule", () => import("./commands/rule.ts")],
  ["webhook", () => import("./commands/webhook.ts")],
  ["token", () => import("./commands/token.ts")],
  ["open", () => import("./commands/open.ts")],
  ["mcp", () => import("./commands/mcp.ts")],
  ["doctor", () => import("./commands/doctor.ts")],
]);

// A reader such as `head` has seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : reportFailure(error)),
);
// Losing a note is no reason to stop an import or the daemon.
process.stderr.on("error", () => {});

const program = addGlobalOptions(new Command("letterd"))
  .description("A self-hosted mail daemon, and its command line.")
  .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

const [wanted = ""] = program.parseOptions(process.argv.slice(2)).operands;
for (const [name, load] of COMMANDS) {
  if (name === wanted || !COMMANDS.has(wanted)) (await load()).declare(program.command(name));
}

await program.parseAsync().catch((error: unknown) => {
  process.exitCode = reportFailure(error);
});
