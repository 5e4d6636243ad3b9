import { type Command, Option } from "commander";
import type { Schemas } from "../../client/http.ts";
import { counted } from "../../model/amounts.ts";
import { ApiError } from "../../model/errors.ts";
import type { Account } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { untilSynced } from "../daemon/sync.ts";
import { usageError } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { countMatches } from "../mail/find.ts";
import { askText, askYes, canAsk } from "../terminal/ask.ts";
import { note, printResult } from "../terminal/output.ts";
import { askServers, withServers } from "./discover.ts";
import { type AccountFlags, addAccountOptions, SERVER_FLAGS } from "./flags.ts";
import { signInWithOAuth } from "./oauth.ts";
import { imapProvider, jmapProvider, serversOf, signingIn } from "./settings.ts";

type Flags = AccountFlags & { local?: boolean; yes?: boolean; wait?: boolean };

export function declareAdd(command: Command): void {
  addAccountOptions(command)
    .description("Add an account; its servers are looked up, and a terminal asks for the rest")
    .argument("[address]", "its email address")
    .addOption(new Option("--local", "no server: a home for imported mail").conflicts(SERVER_FLAGS))
    .option("--yes", "use the servers that are found without asking")
    .option("--no-wait", "do not wait for the first sync")
    .action(add);
}

async function add(address: string | undefined, flags: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const email = await emailOf(address);
  const knowsServers =
    flags.local || flags.imap || flags.jmap || flags.oauth === "google" || flags.oauth === "microsoft";
  let account = await (knowsServers
    ? create(connection, email, flags)
    : createGuided(connection, email, await withServers(connection, email, flags, flags.yes)));
  if (flags.wait && !flags.local) note("Signed in. The daemon goes on syncing if you stop this with Ctrl-C.");
  if (flags.wait) account = await untilSynced(connection, account);
  await printResult(connection.json, account, `Added ${account.email} as ${account.id}.`);
  if (flags.local) note(`Fill it with:\n  ${commandLine(connection, `import PATH --account ${account.id}`)}`);
  else if (flags.wait) {
    const total = await countMatches(connection, { accountId: account.id, q: "in:anywhere" });
    note(`Synced ${counted(total, "message")}. Try:\n  ${commandLine(connection, "search is:unread")}`);
  }
}

async function emailOf(given: string | undefined): Promise<string> {
  const faultOf = (answer: string): string | undefined =>
    /^[^\s@]+@[^\s@]+$/.test(answer) ? undefined : "Give the account's address, such as ann@example.org.";
  if (given === undefined && canAsk()) return askText("Email address", undefined, faultOf);
  const fault = faultOf(given?.trim() ?? "");
  if (given === undefined || fault) throw usageError(fault ?? "");
  return given.trim();
}

/** A mistyped answer can be corrected without starting over. */
async function createGuided(connection: Connection, email: string, flags: AccountFlags): Promise<Account> {
  try {
    return await create(connection, email, flags);
  } catch (error) {
    if (!(canAsk() && error instanceof ApiError && error.code.startsWith("provider_"))) throw error;
    if (!(await askYes(`${error.message} Try again?`, true))) throw error;
    return createGuided(connection, email, await askServers(email, flags));
  }
}

async function create(connection: Connection, email: string, flags: Flags): Promise<Account> {
  const { name, username, excludeFolder: excludeFolders, since, dailyMegabytes } = flags;
  const details = { name, email, sync: { excludeFolders, since, dailyMegabytes } };
  if (flags.oauth ?? flags.clientId)
    return signInWithOAuth(connection, { account: { ...details, username, ...(await serversOf(flags)) } }, flags);
  const provider = await providerOf(username ?? email, flags);
  return signingIn(connection.client.post("/v1/accounts", { body: { ...details, provider } }));
}

async function providerOf(username: string, flags: Flags): Promise<Schemas["ProviderConfig"]> {
  if (flags.local) return { kind: "local" };
  if (flags.jmap) return jmapProvider(flags.jmap, username, flags);
  return imapProvider(await serversOf(flags), username, flags);
}
