import { type Command, Option } from "commander";
import type { Schemas } from "../../client/http.ts";
import { findAccount } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { usageError } from "../failure.ts";
import { addSwitch, enabledOf, filled, type Switch } from "../options.ts";
import { printResult } from "../terminal/output.ts";
import { type AccountFlags, addAccountOptions, SERVER_FLAGS } from "./flags.ts";
import { signInWithOAuth } from "./oauth.ts";
import { hostAndPort } from "./server.ts";
import { imapProvider, jmapProvider, serversOf, signingIn } from "./settings.ts";

type Flags = AccountFlags & Switch & { signIn?: boolean; syncAll?: boolean };
type Stored = Schemas["AccountSettings"]["provider"];

const ACCOUNT = "/v1/accounts/{accountId}";

export function declareChange(command: Command): void {
  addSwitch(addAccountOptions(command))
    .description("Change an account; its mail is kept, and a changed server takes the password again")
    .argument("<account>", "its id, address or name", filled)
    .option("--sign-in", "give the password again, or repeat the OAuth sign-in")
    .addOption(new Option("--sync-all", "undo --exclude-folder and --since").conflicts(["excludeFolder", "since"]))
    .action(change);
}

async function change(wanted: string, flags: Flags, command: Command): Promise<void> {
  if (Object.keys(flags).length === 0) throw usageError("Say what to change. Try --help.");
  const connection = await connect(command);
  const { client, json } = connection;
  const { id: accountId, email } = await findAccount(connection, wanted);
  const path = { accountId };
  const { provider: stored, sync } = await client.get(`${ACCOUNT}/settings`, { path });
  const { name, signIn, excludeFolder, since, dailyMegabytes = sync.dailyMegabytes } = flags;
  const body: Schemas["AccountChange"] = { name, enabled: enabledOf(flags) };
  if (flags.syncAll) body.sync = { dailyMegabytes };
  else if (excludeFolder || since || flags.dailyMegabytes)
    body.sync = { excludeFolders: excludeFolder ?? sync.excludeFolders, since: since ?? sync.since, dailyMegabytes };

  const given = SERVER_FLAGS.filter((flag) => flag in flags);
  const usesOAuth = Boolean(flags.oauth ?? flags.clientId ?? (stored.oauth && !flags.passwordStdin));
  if (usesOAuth && given.some((flag) => flag !== "oauth" && flag !== "clientId"))
    throw usageError("The servers of an account that uses OAuth cannot change. Add it anew.");
  if (signIn || given.length > 0) {
    if (usesOAuth) await signInWithOAuth(connection, { accountId }, flags);
    else body.provider = await providerOf(stored, flags.username ?? stored.username ?? email, flags);
  }
  const account = await signingIn(client.patch(ACCOUNT, { path, body }));
  await printResult(json, account, `Changed ${email}.`);
}

async function providerOf(stored: Stored, username: string, flags: Flags): Promise<Schemas["ProviderChange"]> {
  if (stored.kind === "local") throw usageError("A local account has no server.");
  if (stored.kind === "jmap" ? flags.imap || flags.smtp : flags.jmap)
    throw usageError("An account cannot change between IMAP and JMAP. Add it anew.");
  if (stored.sessionUrl) {
    const apiToken = flags.apiToken ?? (stored.username ?? flags.username) === undefined;
    const trustDomain = flags.trustDomain ?? (flags.jmap ? undefined : stored.trustedDomains);
    return jmapProvider(flags.jmap ?? stored.sessionUrl, username, { ...flags, apiToken, trustDomain });
  }
  const { imap: oldImap, smtp: oldSmtp } = stored;
  // SMTP is left alone unless a flag concerns it, since it may have a login of its own.
  const touchesSmtp = flags.smtpSecurity ?? flags.smtpUsername ?? flags.certificate;
  const { imap, smtp } = await serversOf({
    ...(oldImap && !flags.imap && { imap: hostAndPort(oldImap), imapSecurity: oldImap.security }),
    ...(oldSmtp && !flags.smtp && touchesSmtp && { smtp: hostAndPort(oldSmtp), smtpSecurity: oldSmtp.security }),
    ...flags,
  });
  for (const [server, old] of [
    [imap, oldImap],
    [smtp, oldSmtp],
  ])
    if (server && server.host === old?.host) server.certificate ??= old.certificate;
  return imapProvider({ imap, smtp }, username, flags);
}
