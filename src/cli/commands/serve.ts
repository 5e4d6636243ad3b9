import { type Command, Option } from "commander";
import { printLinks, runDaemon } from "../daemon/run.ts";
import { commandLine } from "../invocation.ts";
import { collectWords, filled, globalOptions, parsePort } from "../options.ts";
import { print } from "../terminal/output.ts";

type Flags = {
  host: string;
  port: number;
  allowHost?: string[];
  allowOrigin?: string[];
  auth: boolean;
  logLevel: string;
};

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

export function declare(command: Command): void {
  const option = <Value>(flags: string, about: string, parse: (text: string, earlier: Value) => Value): Option => {
    const declared = new Option(flags, about).argParser(parse);
    return declared.env(`LETTERD_${declared.name().replaceAll("-", "_").toUpperCase()}`);
  };
  command
    .description("Run the daemon")
    .addOption(option("--host <address>", "the address to listen on", filled).default("127.0.0.1"))
    .addOption(option("--port <port>", "0 picks a free one", parsePort).default(7325))
    .addOption(option<string[]>("--allow-host <name>", "answer to this host name too", collectWords))
    .addOption(option<string[]>("--allow-origin <origin>", "let pages from here call the API", collectWords))
    .option("--no-auth", "ask for no token; loopback only (env: LETTERD_NO_AUTH=1)")
    .addOption(
      option("--log-level <level>", "how much to log", filled)
        .choices(LOG_LEVELS)
        .default(process.stderr.isTTY ? "warn" : "info", "warn on a terminal, else info"),
    )
    .action(serve);
}

async function serve(flags: Flags, command: Command): Promise<void> {
  const { dataDir } = globalOptions(command);
  // Commander would take any value, "0" and "false" included, as a yes.
  const noAuth = !flags.auth || /^(1|true|yes)$/i.test(process.env.LETTERD_NO_AUTH ?? "");
  const daemon = await runDaemon({
    dataDir,
    host: flags.host,
    port: flags.port,
    allowHosts: flags.allowHost,
    allowOrigins: flags.allowOrigin,
    noAuth,
    secretKey: process.env.LETTERD_SECRET_KEY || undefined,
    logLevel: flags.logLevel,
  });
  const suggest = (rest: string): string => commandLine({ dataDir, url: undefined }, rest);
  await print(`letterd is listening on ${daemon.url}
Its data, and the admin token, are in ${dataDir}

In another terminal, add an account and search it:
  ${suggest("account add")}
  ${suggest("search is:unread")}`);
  if (noAuth)
    await print("\nNo token is asked for: every program and user on this machine can read and send your mail.");
  await printLinks(daemon);
}
