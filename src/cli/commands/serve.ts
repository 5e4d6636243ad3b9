import { type Command, InvalidArgumentError, Option } from "commander";
import envPaths from "env-paths";

type Flags = { dataDir: string; host: string; port: number; allowHost: string[]; allowOrigin: string[]; auth: boolean };

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function collect(text: string, earlier: string[]): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the daemon")
    .addOption(
      new Option("--data-dir <dir>", "where everything is kept")
        .env("LETTERD_DATA_DIR")
        .default(envPaths("letterd", { suffix: "" }).data),
    )
    .addOption(new Option("--host <address>", "the address to listen on").env("LETTERD_HOST").default("127.0.0.1"))
    .addOption(new Option("--port <port>", "0 picks a free one").env("LETTERD_PORT").argParser(parsePort).default(7325))
    .addOption(
      new Option("--allow-host <name>", "answer to this host name too")
        .env("LETTERD_ALLOW_HOST")
        .argParser(collect)
        .default([], "none"),
    )
    .addOption(
      new Option("--allow-origin <origin>", "let pages from here call the API")
        .env("LETTERD_ALLOW_ORIGIN")
        .argParser(collect)
        .default([], "none"),
    )
    .option("--no-auth", "ask for no token; loopback only (env: LETTERD_NO_AUTH=1)")
    .action(serve);
}

async function serve({ dataDir, host, port, allowHost, allowOrigin, auth }: Flags): Promise<void> {
  const { startDaemon } = await import("../../server/daemon.ts");
  const daemon = await startDaemon({
    dataDir,
    host,
    port,
    allowHosts: allowHost,
    allowOrigins: allowOrigin,
    // Commander would take any value, "0" and "false" included, as a yes.
    noAuth: !auth || /^(1|true|yes)$/i.test(process.env.LETTERD_NO_AUTH ?? ""),
    secretKey: process.env.LETTERD_SECRET_KEY || undefined,
    logLevel: process.env.LETTERD_LOG_LEVEL ?? (process.stderr.isTTY ? "warn" : "info"),
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => daemon.stop().then(() => process.exit()));
  console.log(`letterd is listening on ${daemon.url}`);
}
