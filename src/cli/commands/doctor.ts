import { statfsSync, statSync } from "node:fs";
import type { Command } from "commander";
import { byteSize } from "../../model/amounts.ts";
import { ApiError } from "../../model/errors.ts";
import { type Account, listAccounts, noAccountsYet, stateText } from "../daemon/accounts.ts";
import { troubleOf } from "../daemon/automation.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { listOutbox, OPEN_STATUSES, outboxText } from "../daemon/outbox.ts";
import { sendOverHttp } from "../daemon/transport.ts";
import { EXIT, Failure } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { globalOptions } from "../options.ts";
import { oneLine, print, toJson } from "../terminal/output.ts";

type Verdict = "ok" | "note" | "problem";
type Finding = { readonly about: string; readonly verdict: Verdict; readonly text: string; readonly remedy?: string };

const LOW_DISK_BYTES = 500e6;

export function declare(command: Command): void {
  command.description("Check the daemon, its folder and each account, and say what to do").action(doctor);
}

async function doctor(_: object, command: Command): Promise<void> {
  const { json } = globalOptions(command);
  const findings: Finding[] = [];
  for await (const finding of examine(command)) {
    findings.push(finding);
    const { about, verdict, text, remedy } = finding;
    if (!json)
      await print(`${verdict.padEnd(9)}${oneLine(`${about}: ${text}`)}${remedy ? `\n         Run: ${remedy}` : ""}`);
  }
  if (json) await print(toJson(findings));
  if (findings.some(({ verdict }) => verdict === "problem")) process.exitCode = EXIT.failed;
}

async function* examine(command: Command): AsyncGenerator<Finding> {
  const { url, dataDir } = globalOptions(command);
  if (url === undefined) yield* checkFolder(dataDir);
  try {
    const connection = await connect(command);
    yield { about: "Daemon", verdict: "ok", text: `It answers on ${connection.address}, and takes the token.` };
    yield await checkWebApp(connection);
    const accounts = await listAccounts(connection);
    if (accounts.length === 0) yield { about: "Accounts", verdict: "note", text: noAccountsYet(connection) };
    for (const account of accounts) {
      yield await checkAccount(connection, account);
      yield* checkOutbox(connection, account);
    }
    yield* checkAutomation(connection);
  } catch (error) {
    if (!(error instanceof Failure || error instanceof ApiError)) throw error;
    yield { about: "Daemon", verdict: "problem", text: error.message };
  }
}

function* checkFolder(dataDir: string): Generator<Finding> {
  const stats = statSync(dataDir, { throwIfNoEntry: false });
  if (!stats) return;
  // Windows has no mode bits.
  const isOpen = process.platform !== "win32" && (stats.mode & 0o077) !== 0;
  yield isOpen
    ? { about: "Folder", verdict: "problem", text: `Other users can enter ${dataDir}. Give it mode 700.` }
    : { about: "Folder", verdict: "ok", text: `Only you can enter ${dataDir}.` };
  const { bavail, bsize } = statfsSync(dataDir);
  const free = bavail * bsize;
  yield { about: "Disk", verdict: free < LOW_DISK_BYTES ? "problem" : "ok", text: `${byteSize(free)} is free.` };
}

async function checkWebApp({ address }: Connection): Promise<Finding> {
  const response = await sendOverHttp(new Request(new URL("/", address)), {});
  const isServed = response.ok && /<script/i.test(await response.text());
  return isServed
    ? { about: "Web app", verdict: "ok", text: "It is served." }
    : { about: "Web app", verdict: "note", text: "It is not served. In a checkout, `npm run build` makes it." };
}

async function checkAccount(connection: Connection, account: Account): Promise<Finding> {
  const { id: accountId, email: about, status, provider } = account;
  const change = (flag: string): string => commandLine(connection, `account change ${accountId} ${flag}`);
  if (status.state === "disabled")
    return { about, verdict: "note", text: "It is disabled.", remedy: change("--enable") };
  if (provider.kind === "local") return { about, verdict: "ok", text: "It has no server." };
  try {
    const now = await connection.client.post("/v1/accounts/{accountId}/verify", { path: { accountId } });
    return {
      about,
      verdict: now.status.error ? "problem" : "ok",
      text: `Signing in works, and it is ${stateText(now)}`,
    };
  } catch (error) {
    if (!(error instanceof ApiError && error.code.startsWith("provider_"))) throw error;
    const remedy = error.code === "provider_auth_failed" ? change("--sign-in") : undefined;
    return { about, verdict: "problem", text: error.message, remedy };
  }
}

async function* checkOutbox(connection: Connection, { id, email }: Account): AsyncGenerator<Finding> {
  const entries = await listOutbox(connection, id, OPEN_STATUSES);
  if (entries.length === 0) return;
  yield {
    about: email,
    verdict: entries.some(({ status }) => status === "uncertain") ? "problem" : "note",
    text: `Its outbox has ${outboxText(entries)}.`,
    remedy: commandLine(connection, "outbox list"),
  };
}

async function* checkAutomation(connection: Connection): AsyncGenerator<Finding> {
  for (const noun of ["rule", "webhook"] as const) {
    for (const item of (await connection.client.get(`/v1/${noun}s`)).items) {
      const text = troubleOf(item);
      const remedy = item.suspended ? commandLine(connection, `${noun} change ${item.id} --enable`) : undefined;
      if (text) yield { about: `The ${noun} "${item.name}"`, verdict: item.enabled ? "problem" : "note", text, remedy };
    }
  }
}
