import { ApiError } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import type { OAuthClient } from "../../model/oauth.ts";
import type { Auth } from "../../model/provider-config.ts";
import type { NewSignIn } from "../../model/sign-in.ts";
import type { Accounts } from "../accounts.ts";
import { checkConfig } from "../config.ts";
import { serversOf } from "../discovery/built-in.ts";

/** The account that a sign-in is for. */
export type Target = {
  readonly client: OAuthClient;
  readonly username: string;
  /** Verifies and saves the credentials, and gives the account's id. */
  save(auth: Auth): Promise<string>;
};

/** Whatever can be refused is refused here, before the user is sent to the provider. */
export async function targetOf(accounts: Accounts, grant: Grant, request: NewSignIn): Promise<Target> {
  const { account, accountId, client } = request;
  if (accountId !== undefined && !account) return existingAccount(accounts, grant, accountId, client);
  if (!account || accountId !== undefined)
    throw new ApiError("invalid_request", 'Give either "account" or "accountId".');
  if (!client) throw missingClient();
  const { username = account.email, imap: givenImap, smtp: givenSmtp, ...details } = account;
  const usual = typeof client.server === "string" && !givenImap ? serversOf(client.server, account.email) : undefined;
  const imap = givenImap ?? usual?.imap;
  const smtp = givenSmtp ?? usual?.smtp;
  if (!imap) throw new ApiError("invalid_request", 'The account needs "imap", since its server is not a built-in one.');
  const provider = { kind: "imap", imap, ...(smtp && { smtp }) } as const;
  const withoutSecret = { ...provider, auth: { username, password: "" } };
  checkConfig(withoutSecret);
  await accounts.refuseDuplicate(account.email, withoutSecret);
  return {
    client,
    username,
    save: async (auth) => (await accounts.create(grant, { ...details, provider: { ...provider, auth } })).id,
  };
}

async function existingAccount(
  accounts: Accounts,
  grant: Grant,
  accountId: string,
  givenClient: OAuthClient | undefined,
): Promise<Target> {
  const config = await accounts.config(grant, accountId);
  if (config.kind !== "imap") throw new ApiError("invalid_request", "Only an IMAP account signs in with OAuth.");
  const client = givenClient ?? ("oauth" in config.auth ? config.auth.oauth : undefined);
  if (!client) throw missingClient();
  return {
    client,
    username: config.auth.username,
    save: async (auth) => (await accounts.change(grant, accountId, { provider: { imap: config.imap, auth } })).id,
  };
}

function missingClient(): ApiError {
  return new ApiError(
    "invalid_request",
    'Give "client": the server, and the client id of the app that you registered.',
  );
}
