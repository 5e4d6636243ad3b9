import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { type Client, ConnectionError, createClient, type Schemas } from "../../client/http.ts";
import { hasCode } from "../../model/errors.ts";
import { EXIT, Failure } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { type GlobalOptions, globalOptions } from "../options.ts";
import { sendOverHttp } from "./transport.ts";

export type Connection = GlobalOptions & {
  readonly client: Client;
  /** Where the daemon was found. */
  readonly address: string;
  readonly self: Schemas["TokenState"];
  /** The filters without which a limited token is refused a list. */
  readonly scope: Pick<Schemas["TokenState"], "accountId" | "mailboxId" | "messageId">;
};

export function connect(command: Command): Promise<Connection> {
  const options = globalOptions(command);
  return connectTo(options, options.url ?? announcedUrl(options), tokenOf(options));
}

export async function connectTo(options: GlobalOptions, address: string, token?: string): Promise<Connection> {
  const client = createClient({ url: address, token, fetch: sendOverHttp });
  const self = await client.get("/v1/whoami").catch((error: unknown) => {
    throw explained(error, options);
  });
  const { accountId, mailboxId, messageId } = self;
  return { ...options, client, address, self, scope: { accountId, mailboxId, messageId } };
}

/** The admin token goes only to the daemon that owns its folder, never to a `--url`. */
export function tokenOf({ url, dataDir }: GlobalOptions): string | undefined {
  const given = process.env.LETTERD_TOKEN;
  // A script whose minting failed must not go on as the admin.
  if (given?.trim() === "")
    throw new Failure(EXIT.notAllowed, "LETTERD_TOKEN is empty. Set it to a token, or unset it.");
  return given ?? (url === undefined ? readIfPresent(join(dataDir, "admin-token")) : undefined);
}

export function announcedUrl(options: GlobalOptions): string {
  const file = join(options.dataDir, "daemon.json");
  const text = readIfPresent(file);
  const notRunning = (reason: string): Failure =>
    new Failure(EXIT.noDaemon, `${reason} Start it with:\n  ${commandLine(options, "serve")}`);
  if (text === undefined) throw notRunning(`The daemon is not running on ${options.dataDir}.`);
  // Another program may have taken a dead daemon's port, and would be handed the token.
  const url = urlIfAlive(text);
  if (url === undefined) throw notRunning(`The daemon is not running: ${file} is left from one that has ended.`);
  return url;
}

function urlIfAlive(announcement: string): string | undefined {
  try {
    const { url, pid }: { url: string; pid: number } = JSON.parse(announcement);
    process.kill(pid, 0);
    return url;
  } catch {
    return undefined;
  }
}

function readIfPresent(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

function explained(error: unknown, options: GlobalOptions): unknown {
  const isRemote = options.url !== undefined;
  if (error instanceof ConnectionError) {
    const cause = error.cause instanceof Error && error.cause.message ? ` (${error.cause.message.trim()})` : "";
    const advice = isRemote
      ? "Check --url, and that it is running."
      : `Start it with:\n  ${commandLine(options, "serve")}`;
    return new Failure(EXIT.noDaemon, `${error.message}${cause} ${advice}`);
  }
  if (!hasCode(error, "unauthorized")) return error;
  if (process.env.LETTERD_TOKEN) return new Failure(EXIT.notAllowed, `LETTERD_TOKEN was refused. ${error.message}`);
  const advice = isRemote
    ? "Put a token in LETTERD_TOKEN."
    : `Delete ${join(options.dataDir, "admin-token")}, and restart the daemon to have it written again.`;
  return new Failure(EXIT.notAllowed, `The daemon needs a valid token. ${advice}`);
}
