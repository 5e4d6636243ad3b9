import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, filled } from "../options.ts";
import { SECURITIES, type Server } from "./server.ts";

/** What `account add` and `account change` share. */
export type AccountFlags = {
  name?: string;
  imap?: string;
  imapSecurity?: Server["security"];
  smtp?: string;
  smtpSecurity?: Server["security"];
  jmap?: string;
  trustDomain?: string[];
  apiToken?: boolean;
  username?: string;
  smtpUsername?: string;
  /** Not a flag: discovery found a second user name for the one password. */
  smtpSharesPassword?: boolean;
  certificate?: string;
  passwordStdin?: boolean;
  oauth?: string;
  clientId?: string;
  tenant?: string;
  device?: boolean;
  redirectUri?: string;
  excludeFolder?: string[];
  since?: string;
  dailyMegabytes?: number;
};

const IMAP_ONLY = ["imap", "imapSecurity", "smtp", "smtpSecurity", "smtpUsername", "certificate", "oauth", "clientId"];

export const SERVER_FLAGS = [...IMAP_ONLY, "jmap", "trustDomain", "apiToken", "username", "passwordStdin"];

function parseMegabytes(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number of megabytes, such as 1000.");
  return Number(text);
}

export function addAccountOptions(command: Command): Command {
  return (
    command
      .option("--name <name>", "what to call it", filled)
      .option("--exclude-folder <path>", "leave this folder on the server; may be repeated", collect)
      .option("--since <YYYY-MM-DD>", "leave older mail on the server", filled)
      .option("--daily-megabytes <n>", "the most old mail to download in a day; 2000 on Gmail", parseMegabytes)
      .optionsGroup("Servers:")
      .option("--imap <host[:port]>", "the IMAP server", filled)
      .addOption(new Option("--imap-security <kind>", "starttls on port 143, else tls").choices(SECURITIES))
      .option("--smtp <host[:port]>", "the server to send through", filled)
      .addOption(new Option("--smtp-security <kind>", "starttls on ports 587 and 25, else tls").choices(SECURITIES))
      .option("--certificate <file>", "a PEM certificate to trust for these servers", filled)
      .addOption(
        new Option("--jmap <url>", "a JMAP session URL, in place of both").argParser(filled).conflicts(IMAP_ONLY),
      )
      .option("--trust-domain <domain>", "JMAP: another domain that may get the credentials; may be repeated", collect)
      .optionsGroup("Signing in with a password:")
      .option("--username <name>", "the address by default", filled)
      .option("--password-stdin", "read the password from standard input (or env: LETTERD_PASSWORD)")
      .addOption(new Option("--api-token", "JMAP: the password is an API token").conflicts([...IMAP_ONLY, "username"]))
      .option("--smtp-username <name>", "if SMTP has its own login (password in env: LETTERD_SMTP_PASSWORD)", filled)
      .optionsGroup("Signing in with OAuth:")
      .option("--oauth <server>", "google, microsoft, or a JSON file that describes another", filled)
      .option("--client-id <id>", "of the app that you registered (secret in env: LETTERD_CLIENT_SECRET)", filled)
      .option("--tenant <tenant>", "Microsoft: the directory, if the app is for that one only", filled)
      .option("--device", "get a code to type on another machine")
      .option("--redirect-uri <url>", "the daemon's /oauth/callback, if the browser is elsewhere", filled)
      .optionsGroup("Options:")
      // Commander would repeat an unknown `--password=...` in its error.
      .configureOutput({ outputError: (message, write) => write(message.replace(/('--[\w-]+)=.*'/s, "$1'")) })
  );
}
