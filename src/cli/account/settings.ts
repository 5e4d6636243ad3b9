// From flags, the environment and questions to the settings that the daemon takes.
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { Schemas } from "../../client/http.ts";
import { ApiError } from "../../model/errors.ts";
import { usageError } from "../failure.ts";
import { askSecret, canAsk } from "../terminal/ask.ts";
import { withProgress } from "../terminal/progress.ts";
import type { AccountFlags } from "./flags.ts";
import { parseServer, type Server } from "./server.ts";

type Provider<Kind> = Extract<Schemas["ProviderConfig"], { kind: Kind }>;

/** The daemon's advice names fields of the API, which here are flags. */
const ADVICE = new Map([
  ["certificate", "Here, that is --certificate FILE."],
  ["untrusted_origin", "Here, that is --trust-domain."],
  ["tls", "Here, that is --imap-security or --smtp-security."],
]);

export async function serversOf(flags: AccountFlags): Promise<{ imap?: Server; smtp?: Server }> {
  if (!flags.smtp && (flags.smtpSecurity ?? flags.smtpUsername))
    throw usageError("--smtp-security and --smtp-username need --smtp.");
  const certificate = flags.certificate && (await readFile(flags.certificate, "utf8"));
  return {
    imap: flags.imap ? { ...parseServer("imap", flags.imap, flags.imapSecurity), certificate } : undefined,
    smtp: flags.smtp ? { ...parseServer("smtp", flags.smtp, flags.smtpSecurity), certificate } : undefined,
  };
}

export async function imapProvider(
  { imap, smtp }: { imap?: Server; smtp?: Server },
  username: string,
  flags: AccountFlags,
): Promise<Provider<"imap">> {
  if (!imap) throw usageError("Name the server with --imap or --jmap, or pass --local for imported mail.");
  if (flags.apiToken || flags.trustDomain) throw usageError("--api-token and --trust-domain need --jmap.");
  const password = await secretOf("Password", flags);
  const auth = { username, password };
  return { kind: "imap", imap, auth, smtp: smtp && { ...smtp, auth: await smtpAuthOf(flags, password) } };
}

export async function jmapProvider(
  sessionUrl: string,
  username: string,
  flags: AccountFlags,
): Promise<Provider<"jmap">> {
  const secret = await secretOf(flags.apiToken ? "API token" : "Password", flags);
  const auth = flags.apiToken ? { token: secret.trim() } : { username, password: secret };
  return { kind: "jmap", sessionUrl, auth, trustedDomains: flags.trustDomain };
}

async function secretOf(question: string, { passwordStdin }: AccountFlags): Promise<string> {
  const password = passwordStdin ? (await text(process.stdin)).replace(/[\r\n]+$/, "") : process.env.LETTERD_PASSWORD;
  if (password) return password;
  if (passwordStdin) throw usageError("Standard input held no password.");
  if (canAsk()) return askSecret(question);
  throw usageError("Pipe the password in with --password-stdin, or put it in LETTERD_PASSWORD.");
}

async function smtpAuthOf(flags: AccountFlags, mainPassword: string): Promise<Schemas["Auth"] | undefined> {
  const { smtpUsername: username, smtpSharesPassword } = flags;
  if (username === undefined) return undefined;
  const password =
    process.env.LETTERD_SMTP_PASSWORD ||
    (smtpSharesPassword ? mainPassword : canAsk() && (await askSecret("SMTP password")));
  if (!password) throw usageError("--smtp-username needs its password in LETTERD_SMTP_PASSWORD.");
  return { username, password };
}

/** For a request in which the daemon tries the settings. */
export function signingIn<Result>(request: Promise<Result>): Promise<Result> {
  return withProgress(
    () => ({ fraction: null, text: "Signing in…" }),
    () => request,
  ).catch((error: unknown) => {
    if (error instanceof ApiError && ADVICE.has(String(error.details?.reason)))
      error.message += ` ${ADVICE.get(String(error.details?.reason))}`;
    throw error;
  });
}
