import { type Command, Option } from "commander";
import { ApiError } from "../../model/errors.ts";
import type { Account } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { untilSynced } from "../daemon/sync.ts";
import { commandLine } from "../invocation.ts";
import { collect, filled } from "../options.ts";
import { askYes, canAsk } from "../terminal/ask.ts";
import { counted } from "../terminal/format.ts";
import { note, printResult } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { SECURITIES } from "./server.ts";
import { type AccountFlags, askServers, emailOf, providerOf } from "./settings.ts";

/** The daemon's advice names fields of the API, which here are flags. */
const ADVICE = new Map([
  ["certificate", "Here, that is --certificate FILE."],
  ["tls", "Here, that is --imap-security or --smtp-security."],
]);

export function declareAdd(command: Command): void {
  command
    .description("Add an account; on a terminal, it asks for what you leave out")
    .argument("[address]", "its email address")
    .option("--name <name>", "what to call it", filled)
    .addOption(new Option("--local", "no server: a home for imported mail").conflicts(["imap", "smtp"]))
    .option("--imap <host[:port]>", "the IMAP server", filled)
    .addOption(new Option("--imap-security <kind>", "starttls on port 143, else tls").choices(SECURITIES))
    .option("--smtp <host[:port]>", "the server to send through", filled)
    .addOption(new Option("--smtp-security <kind>", "starttls on ports 587 and 25, else tls").choices(SECURITIES))
    .option("--username <name>", "the address by default", filled)
    .option("--password-stdin", "read the password from standard input (or env: LETTERD_PASSWORD)")
    .option("--smtp-username <name>", "if SMTP has its own login (password in env: LETTERD_SMTP_PASSWORD)", filled)
    .option("--certificate <file>", "a PEM certificate to trust for these servers", filled)
    .option("--exclude-folder <path>", "leave this folder on the server; may be repeated", collect)
    .option("--since <YYYY-MM-DD>", "leave older mail on the server", filled)
    .option("--no-wait", "do not wait for the first sync")
    // Commander would repeat an unknown `--password=...` in its error.
    .configureOutput({ outputError: (message, write) => write(message.replace(/(--pass[\w-]*)=.*'/s, "$1'")) })
    .action(add);
}

async function add(address: string | undefined, flags: AccountFlags, command: Command): Promise<void> {
  const connection = await connect(command);
  const email = await emailOf(address);
  const isGuided = canAsk() && !flags.local && flags.imap === undefined;
  let account = await (isGuided ? createGuided : create)(connection, email, flags);
  if (flags.wait && !flags.local) note("Signed in. The daemon goes on syncing if you stop this with Ctrl-C.");
  if (flags.wait) account = await untilSynced(connection, account);
  await printResult(connection.json, account, `Added ${account.email} as ${account.id}.`);
  if (flags.local) note(`Fill it with:\n  ${commandLine(connection, `import PATH --account ${account.id}`)}`);
  else if (flags.wait) {
    const query = { accountId: account.id, q: "in:anywhere", limit: 1, total: true };
    const { total = 0 } = await connection.client.get("/v1/search", { query });
    note(`Synced ${counted(total, "message")}. Try:\n  ${commandLine(connection, "search is:unread")}`);
  }
}

/** A mistyped answer can be corrected without starting over. */
async function createGuided(connection: Connection, email: string, known: AccountFlags): Promise<Account> {
  const flags = await askServers(email, known);
  try {
    return await create(connection, email, flags);
  } catch (error) {
    if (!(error instanceof ApiError && error.code.startsWith("provider_"))) throw error;
    if (!(await askYes(`${error.message} Try again?`, true))) throw error;
    return createGuided(connection, email, flags);
  }
}

async function create({ client }: Connection, email: string, flags: AccountFlags): Promise<Account> {
  const { name, excludeFolder: excludeFolders, since } = flags;
  const body = { name, email, provider: await providerOf(email, flags), sync: { excludeFolders, since } };
  return withProgress(
    () => ({ fraction: null, text: "Signing in…" }),
    () => client.post("/v1/accounts", { body }),
  ).catch((error: unknown) => {
    if (error instanceof ApiError && ADVICE.has(String(error.details?.reason)))
      error.message += ` ${ADVICE.get(String(error.details?.reason))}`;
    throw error;
  });
}
