import { Audit } from "../access/audit.ts";
import { type AdminTokenFile, Tokens } from "../access/tokens.ts";
import { Accounts } from "../accounts/accounts.ts";
import { INTERNET, type Network } from "../accounts/network.ts";
import { Keyring } from "../accounts/oauth/keyring.ts";
import { SignIns } from "../accounts/oauth/sign-ins.ts";
import { Secrets } from "../accounts/secrets.ts";
import { Webhooks } from "../automation/webhooks.ts";
import { Backups } from "../feed/backups.ts";
import { Feed } from "../feed/feed.ts";
import { Retention } from "../feed/retention.ts";
import { OWNER } from "../model/grant.ts";
import type { Log } from "../model/log.ts";
import { Unsubscriptions } from "../outbox/unsubscribe.ts";
import { openState, type State } from "../state/index.ts";
import { MessageContent } from "../sync/message-content.ts";
import { Parsers } from "../sync/parsers.ts";

export type ServicesSetup = {
  readonly databasePath: string;
  readonly spoolDirectory: string;
  readonly masterKey: string;
  readonly adminTokenFile: AdminTokenFile;
  readonly network: Network | undefined;
  readonly log: Log;
};

export type Services = {
  readonly state: State;
  readonly parsers: Parsers;
  readonly accounts: Accounts;
  readonly network: Network;
  readonly signIns: SignIns;
  readonly content: MessageContent;
  readonly unsubscriptions: Unsubscriptions;
  readonly feed: Feed;
  readonly backups: Backups;
  readonly retention: Retention;
  readonly webhooks: Webhooks;
  readonly tokens: Tokens;
  readonly audit: Audit;
  readonly adminToken: string;
  close(): Promise<void>;
};

export async function startServices({
  databasePath,
  spoolDirectory,
  masterKey,
  adminTokenFile,
  network = INTERNET,
  log,
}: ServicesSetup): Promise<Services> {
  const state = await openState(databasePath);
  const parsers = new Parsers();
  const secrets = new Secrets(masterKey);
  const keyring = new Keyring(state, secrets, network);
  const accounts = new Accounts({ state, parsers, secrets, keyring, log });
  const signIns = new SignIns(accounts, network, log);
  const content = new MessageContent(state, parsers, ({ accountId, messageId }) =>
    accounts.download(accountId, messageId),
  );
  const unsubscriptions = new Unsubscriptions({ state, parsers, content }, network);
  const feed = new Feed(state, await state.read.headSeq(), spoolDirectory);
  const backups = new Backups(state, spoolDirectory);
  const retention = new Retention(state, log);
  const tokens = new Tokens(state, masterKey, adminTokenFile);
  const audit = new Audit(state, log);
  tokens.revocations.on("revoked", (holder) => feed.endWithin(holder));
  tokens.revocations.on("revoked", (holder) => backups.endWithin(holder));
  tokens.revocations.on("revoked", (holder) => void signIns.endWithin(holder));
  tokens.revocations.on("revoked", (holder) => unsubscriptions.endWithin(holder));
  // Its unsent mail is now to be stored as drafts.
  tokens.revocations.on("revoked", () => accounts.wake());
  const adminToken = await tokens.start();
  await accounts.start();
  const webhooks = new Webhooks({ state, secrets, network, log });

  const close = async (): Promise<void> => {
    retention.close();
    feed.close();
    await webhooks.close();
    await signIns.endWithin(OWNER.holder);
    await accounts.close();
    await keyring.close();
    await audit.close();
    await parsers.close();
    await state.close();
  };
  return {
    state,
    parsers,
    accounts,
    network,
    signIns,
    content,
    unsubscriptions,
    feed,
    backups,
    retention,
    webhooks,
    tokens,
    audit,
    adminToken,
    close,
  };
}
