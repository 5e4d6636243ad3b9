import type { Schemas } from "../../client/http.ts";
import { hasCode } from "../../model/errors.ts";
import type { Connection } from "../daemon/connect.ts";
import { usageError } from "../failure.ts";
import { askText, askYes, canAsk } from "../terminal/ask.ts";
import { confirm } from "../terminal/confirm.ts";
import { fields } from "../terminal/format.ts";
import { note, oneLine } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import type { AccountFlags } from "./flags.ts";
import { hostAndPort, serverFault, serverText } from "./server.ts";

type Discovery = Schemas["Discovery"];

/** Completes the flags with the address's servers: looked up and shown, or else asked for. */
export async function withServers(
  connection: Connection,
  email: string,
  given: AccountFlags,
  yes: boolean | undefined,
): Promise<AccountFlags> {
  const found = await discover(connection, email);
  if (!found) {
    if (!canAsk()) throw usageError(`No servers were found for ${email}. Name them with --imap and --smtp, or --jmap.`);
    note("No servers were found for this address. Your provider's help pages name them.");
    return askServers(email, given);
  }
  const flags = merged(given, found);
  const smtp = given.smtp ?? serverText(found.smtp);
  note(fields({ Provider: found.name, IMAP: serverText(found.imap), SMTP: smtp, User: flags.username }));
  if (found.note) note(oneLine(found.note));
  const warning = ["mx", "srv"].includes(found.source) ? "These servers come from DNS, which can be forged. " : "";
  if (canAsk() && !yes) return (await askYes(`${warning}Sign in there?`, true)) ? flags : askServers(email, flags);
  if (warning) await confirm(warning.trim(), yes);
  return flags;
}

function discover({ client }: Connection, email: string): Promise<Discovery | null> {
  return withProgress(
    () => ({ fraction: null, text: "Looking for the servers…" }),
    () => client.post("/v1/discover", { body: { email } }),
  ).catch((error: unknown) => {
    if (hasCode(error, "not_found")) return null;
    throw error;
  });
}

/** A flag outranks what was found. */
function merged(
  given: AccountFlags,
  { imap, smtp, username, smtpUsername, signIn, oauthServer }: Discovery,
): AccountFlags {
  const usesFoundSmtp = smtp && given.smtp === undefined;
  const usesOAuth = signIn[0] === "oauth" || given.clientId !== undefined;
  return {
    imap: hostAndPort(imap),
    imapSecurity: imap.security,
    username,
    ...(usesFoundSmtp && { smtp: hostAndPort(smtp), smtpSecurity: smtp.security }),
    ...(usesFoundSmtp && smtpUsername && !given.smtpUsername && { smtpUsername, smtpSharesPassword: true }),
    ...(usesOAuth && oauthServer && { oauth: oauthServer }),
    ...given,
  };
}

/** Asks for the servers and the user name, offering what is known so far. */
export async function askServers(email: string, known: AccountFlags): Promise<AccountFlags> {
  const imap = await askText("IMAP server, as host or host:port", known.imap, serverFault);
  const smtp = await askText("SMTP server, or nothing if you will not send", known.smtp, (answer) =>
    answer ? serverFault(answer) : undefined,
  );
  return {
    ...known,
    imap,
    smtp: smtp || undefined,
    username: await askText("User name", known.username ?? email),
    // What went with one server does not go with another.
    ...(known.imap && imap !== known.imap && { imapSecurity: undefined }),
    ...(known.smtp && smtp !== known.smtp && { smtpSecurity: undefined, smtpUsername: undefined }),
  };
}
