import { type Command, Option } from "commander";
import { type Client, createClient } from "../../client/http.ts";
import { narrowToken } from "../../client/narrow-token.ts";
import { announcedUrl, connect, connectTo, tokenOf } from "../daemon/connect.ts";
import { sendOverHttp } from "../daemon/transport.ts";
import { EXIT, Failure } from "../failure.ts";
import { MAIN } from "../invocation.ts";
import { globalOptions } from "../options.ts";
import { note, print } from "../terminal/output.ts";

type Flags = { http?: boolean; format: keyof typeof FORMATS };
type Entry = { command: string; args: string[]; env?: object } | { type: "http"; url: string; headers: object };

const DEFAULT_ACTIONS = ["read", "draft"] as const;

const FORMATS = {
  json: (entry: Entry): string => JSON.stringify({ mcpServers: { letterd: entry } }, null, 2),
  vscode: (entry: Entry): string => JSON.stringify({ servers: { letterd: { type: "stdio", ...entry } } }, null, 2),
};

export function declare(command: Command): void {
  command
    .description("Serve mail to an AI agent over MCP on standard input and output")
    .addHelpText("after", "\nThe agent can read and draft. To allow more or less, put a token in LETTERD_TOKEN.")
    .action(serve);
  command
    .command("config")
    .description("Print the configuration for an MCP host, with LETTERD_TOKEN if it is set")
    .option("--http", "connect to the daemon's /mcp; mints a read-and-draft token unless LETTERD_TOKEN is set")
    .addOption(new Option("--format <format>", "the host's kind of file").choices(Object.keys(FORMATS)).default("json"))
    .action(printConfiguration);
}

async function serve(_: object, command: Command): Promise<void> {
  const options = globalOptions(command);
  // Looked up for each call, since the daemon may have ended or moved, and another program may have its port.
  const address = (): string => options.url ?? announcedUrl(options);
  const first = address();
  const found = tokenOf(options);
  // A daemon with --no-auth would otherwise give the agent everything.
  if (found === undefined) throw new Failure(EXIT.notAllowed, "An agent needs a token. Put one in LETTERD_TOKEN.");
  // Adding no caveat still refuses a placeholder, which such a daemon would ignore.
  const token = narrowToken(found, process.env.LETTERD_TOKEN ? {} : { actions: [...DEFAULT_ACTIONS] });
  const [{ self }, { serveOverStdio }] = await Promise.all([
    connectTo(options, first, token),
    import("../../mcp/stdio.ts"),
  ]);
  if (process.stdin.isTTY) note("This is for an MCP host to start. `letterd mcp config` prints what to give it.");
  const client = (): Client => createClient({ url: address(), token, fetch: sendOverHttp });
  serveOverStdio({ self, client }, (error) => note(`letterd: ${error.message}`));
}

async function printConfiguration({ http = false, format }: Flags, command: Command): Promise<void> {
  const { client, address, self, url, dataDir } = await connect(command);
  let token = process.env.LETTERD_TOKEN?.trim();
  const actions = token === undefined ? DEFAULT_ACTIONS : self.actions;
  if (token === undefined && (http || url !== undefined)) {
    const minted = await client.post("/v1/tokens", { body: { name: "MCP host", actions: [...actions] } });
    note(`Minted the token ${minted.id}.`);
    token = minted.token;
  }
  // A host starts programs with a PATH and a working folder of its own.
  const args = [MAIN, "mcp", ...(url === undefined ? ["--data-dir", dataDir] : ["--url", url])];
  const entry: Entry = http
    ? { type: "http", url: `${address.replace(/(\/v1)?\/*$/, "")}/mcp`, headers: { Authorization: `Bearer ${token}` } }
    : { command: process.execPath, args, ...(token && { env: { LETTERD_TOKEN: token } }) };
  await print(FORMATS[format](entry));
  note(
    `The agent's actions: ${actions.join(", ") || "none"}.${token ? " This holds a token, so keep it private." : ""}`,
  );
}
