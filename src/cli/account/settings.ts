import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { Schemas } from "../../client/http.ts";
import { usageError } from "../failure.ts";
import { askSecret, askText, canAsk } from "../terminal/ask.ts";
import { parseServer, type Server, serverFault } from "./server.ts";

export type AccountFlags = {
  name?: string;
  local?: boolean;
  imap?: string;
  imapSecurity?: Server["security"];
  smtp?: string;
  smtpSecurity?: Server["security"];
  username?: string;
  smtpUsername?: string;
  certificate?: string;
  passwordStdin?: boolean;
  excludeFolder?: string[];
  since?: string;
  wait: boolean;
};

export async function emailOf(given: string | undefined): Promise<string> {
  const faultOf = (answer: string): string | undefined =>
    /^[^\s@]+@[^\s@]+$/.test(answer) ? undefined : "Give the account's address, such as ann@example.org.";
  if (given === undefined && canAsk()) return askText("Email address", undefined, faultOf);
  const fault = faultOf(given?.trim() ?? "");
  if (given === undefined || fault) throw usageError(fault ?? "");
  return given.trim();
}

/** Asks for the servers and the user name, offering what is known so far. */
export async function askServers(email: string, known: AccountFlags): Promise<AccountFlags> {
  const imap = await askText("IMAP server, as host or host:port", known.imap, serverFault);
  const smtp = await askText("SMTP server, or nothing if you will not send", known.smtp, (answer) =>
    answer ? serverFault(answer) : undefined,
  );
  return { ...known, imap, smtp: smtp || undefined, username: await askText("User name", known.username ?? email) };
}

export async function providerOf(email: string, flags: AccountFlags): Promise<Schemas["ProviderConfig"]> {
  if (flags.local) return { kind: "local" };
  if (flags.imap === undefined) throw usageError("Name the server with --imap, or pass --local for imported mail.");
  if (flags.smtp === undefined && (flags.smtpSecurity ?? flags.smtpUsername))
    throw usageError("--smtp-security and --smtp-username need --smtp.");
  const certificate = flags.certificate && (await readFile(flags.certificate, "utf8"));
  const imap = { ...parseServer("imap", flags.imap, flags.imapSecurity), certificate };
  const smtp = flags.smtp ? { ...parseServer("smtp", flags.smtp, flags.smtpSecurity), certificate } : undefined;
  const auth = { username: flags.username ?? email, password: await passwordOf(flags) };
  return { kind: "imap", imap, auth, smtp: smtp && { ...smtp, auth: await smtpAuthOf(flags) } };
}

async function passwordOf({ passwordStdin }: AccountFlags): Promise<string> {
  const password = passwordStdin ? (await text(process.stdin)).replace(/[\r\n]+$/, "") : process.env.LETTERD_PASSWORD;
  if (password) return password;
  if (passwordStdin) throw usageError("Standard input held no password.");
  if (canAsk()) return askSecret("Password");
  throw usageError("Pipe the password in with --password-stdin, or put it in LETTERD_PASSWORD.");
}

async function smtpAuthOf({ smtpUsername: username }: AccountFlags): Promise<Schemas["Auth"] | undefined> {
  if (username === undefined) return undefined;
  const password = process.env.LETTERD_SMTP_PASSWORD || (canAsk() && (await askSecret("SMTP password")));
  if (!password) throw usageError("--smtp-username needs its password in LETTERD_SMTP_PASSWORD.");
  return { username, password };
}
