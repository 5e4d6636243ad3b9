import type { AccountChange, AccountSettings, AccountState, NewAccount } from "../model/account.ts";
import { ApiError, hasCode, notFound } from "../model/errors.ts";
import { type Grant, OWNER, requireAction } from "../model/grant.ts";
import type { Log } from "../model/log.ts";
import type { ProviderConfig } from "../model/provider-config.ts";
import type { RemoteMailbox } from "../model/remote.ts";
import { cannotSend } from "../outbox/send-lane.ts";
import { createProvider } from "../providers/index.ts";
import type { Provider, WithLogin } from "../providers/provider.ts";
import type { AccountRow, SealedConfig, State } from "../state/index.ts";
import type { Parsers } from "../sync/parsers.ts";
import { changedConfig, checkConfig, identityOf, publicConfig } from "./config.ts";
import type { Keyring } from "./oauth/keyring.ts";
import type { Secrets } from "./secrets.ts";
import { Supervisor } from "./supervisor.ts";

type Setup = {
  readonly state: State;
  readonly parsers: Parsers;
  readonly secrets: Secrets;
  readonly keyring: Keyring;
  readonly log: Log;
};

/** The accounts and their supervisors: one for each enabled account. Changes to one account take turns. */
export class Accounts {
  readonly #setup: Setup;
  readonly #state: State;
  readonly #supervisors = new Map<string, Supervisor>();
  readonly #turns = new Map<string, Promise<unknown>>();
  #closed = false;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.#state = setup.state;
  }

  async start(): Promise<void> {
    for (const { id, enabled, removing } of await this.#state.read.allAccounts()) {
      if (removing) await this.#purge(id);
      else if (enabled) this.#supervise(id);
    }
    await this.#tidyTokens();
  }

  async create(grant: Grant, { email, name = email, provider, sync = {} }: NewAccount): Promise<AccountState> {
    requireAction(grant, "manage");
    const sealed = await this.#verifyAndSeal(email, provider);
    const account = await this.#state.write.createAccount(
      grant,
      { name, email, kind: provider.kind, scope: sync },
      sealed,
    );
    const supervisor = this.#supervise(account.id);
    // Its mailboxes come from its first pass, and with no server that takes a moment only.
    if (provider.kind === "local") await supervisor?.sync();
    return account;
  }

  async refuseDuplicate(email: string, config: ProviderConfig): Promise<void> {
    await this.#state.read.refuseDuplicate(identityOf(email, config));
  }

  change(grant: Grant, accountId: string, { provider, sync, ...fields }: AccountChange): Promise<AccountState> {
    return this.#inTurn(accountId, async () => {
      const account = await this.#manage(grant, accountId);
      const stored = await this.#sealedConfig(accountId);
      const config = provider && changedConfig(account.kind, () => this.#setup.secrets.open(stored), provider);
      const sealed = config ? await this.#verifyAndSeal(account.email, config) : null;
      if (!provider && !sync && (fields.enabled ?? account.enabled) === account.enabled)
        return this.#state.write.changeAccount(grant, accountId, fields, null);
      await this.#stop(accountId);
      try {
        return await this.#state.write.changeAccount(
          grant,
          accountId,
          { ...fields, ...(sync && { scope: sync }), link: { state: "starting" } },
          sealed,
        );
      } finally {
        if ((await this.#manage(grant, accountId)).enabled) this.#supervise(accountId);
        if (sealed) await this.#tidyTokens(stored);
      }
    });
  }

  remove(grant: Grant, accountId: string): Promise<void> {
    return this.#inTurn(accountId, async () => {
      await this.#manage(grant, accountId);
      await this.#stop(accountId);
      await this.#state.write.beginRemoval(accountId);
      await this.#purge(accountId);
    });
  }

  async settings(grant: Grant, accountId: string): Promise<AccountSettings> {
    const { enabled, scope } = await this.#manage(grant, accountId);
    return { enabled, sync: scope, provider: publicConfig(await this.#config(accountId)) };
  }

  /** With its secrets. */
  async config(grant: Grant, accountId: string): Promise<ProviderConfig> {
    await this.#manage(grant, accountId);
    return this.#config(accountId);
  }

  async verify(grant: Grant, accountId: string): Promise<AccountState> {
    const account = await this.#manage(grant, accountId);
    await this.#signIn(await this.#config(accountId));
    // The server is back, or takes the password again, so there is no reason to wait out a pause.
    if (account.enabled && "error" in account.link) await this.#supervisor(accountId).sync();
    return this.#state.read.accountState(grant, accountId);
  }

  async sync(grant: Grant, accountId: string): Promise<AccountState> {
    await this.#manage(grant, accountId);
    await this.#supervisor(accountId).sync();
    return this.#state.read.accountState(grant, accountId);
  }

  async requireAbleToSend(accountId: string): Promise<void> {
    const provider = this.#provider(await this.#config(accountId));
    provider.close();
    if (!provider.submit) throw cannotSend();
  }

  download(accountId: string, messageId: string): Promise<Uint8Array> {
    return this.#supervisor(accountId).download(messageId);
  }

  /** Tells one account's loop, or all, to look for work. */
  wake(accountId?: string): void {
    for (const supervisor of accountId === undefined ? this.#supervisors.values() : [this.#supervisors.get(accountId)])
      supervisor?.wake();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#supervisors.keys()].map((accountId) => this.#stop(accountId)));
  }

  #manage(grant: Grant, accountId: string): Promise<AccountRow> {
    requireAction(grant, "manage");
    return this.#state.read.openAccount(grant, accountId);
  }

  #inTurn<Result>(accountId: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#turns.get(accountId) ?? Promise.resolve()).then(work, work);
    const release = (): void => void (this.#turns.get(accountId) === result && this.#turns.delete(accountId));
    this.#turns.set(accountId, result);
    result.then(release, release);
    return result;
  }

  #supervisor(accountId: string): Supervisor {
    const supervisor = this.#supervisors.get(accountId);
    if (!supervisor) throw new ApiError("conflict", "The account is disabled. Enable it first.");
    return supervisor;
  }

  #supervise(accountId: string): Supervisor | undefined {
    if (this.#closed) return undefined;
    const newProvider = async (): Promise<Provider> => {
      const { scope } = await this.#state.read.openAccount(OWNER, accountId);
      return this.#provider(await this.#config(accountId), scope, await this.#state.read.knownMailboxes(accountId));
    };
    const supervisor = new Supervisor({ ...this.#setup, accountId, newProvider });
    this.#supervisors.set(accountId, supervisor);
    return supervisor;
  }

  async #stop(accountId: string): Promise<void> {
    const supervisor = this.#supervisors.get(accountId);
    this.#supervisors.delete(accountId);
    await supervisor?.stop();
  }

  async #purge(accountId: string): Promise<void> {
    const stored = await this.#sealedConfig(accountId);
    while (await this.#state.write.continueRemoval(accountId));
    while (await this.#state.write.finishRemoval(accountId));
    await this.#tidyTokens(stored);
    await this.#state.checkpoint();
  }

  async #tidyTokens(...released: Uint8Array[]): Promise<void> {
    const { keyring, secrets } = this.#setup;
    const open = (sealed: Uint8Array): ProviderConfig => secrets.open(sealed);
    try {
      await keyring.tidy((await this.#state.read.allSealedConfigs()).map(open), released.map(open));
    } catch (error) {
      // Settings under another secret key may need any of the tokens.
      if (!hasCode(error, "provider_auth_failed")) throw error;
    }
  }

  #provider(
    config: ProviderConfig,
    scope: AccountRow["scope"] = {},
    knownMailboxes: readonly RemoteMailbox[] = [],
  ): Provider {
    const probeMs = async (): Promise<number> => (await this.#state.read.settings()).pollSeconds * 1000;
    const withLogin: WithLogin = (auth, attempt) => this.#setup.keyring.withLogin(auth, attempt);
    const { since, excludeFolders = [] } = scope;
    return createProvider({ config, withLogin, since: since ?? null, excludeFolders, knownMailboxes, probeMs });
  }

  async #signIn(config: ProviderConfig): Promise<void> {
    const provider = this.#provider(config);
    try {
      await provider.ready("main");
      await provider.verifySending?.();
    } finally {
      provider.close();
    }
  }

  async #verifyAndSeal(email: string, config: ProviderConfig): Promise<SealedConfig> {
    checkConfig(config);
    await this.#signIn(config);
    return { identity: identityOf(email, config), sealed: this.#setup.secrets.seal(config) };
  }

  async #sealedConfig(accountId: string): Promise<Uint8Array> {
    const stored = await this.#state.read.getSealedConfig(accountId);
    if (!stored) throw notFound("account");
    return stored.sealed;
  }

  async #config(accountId: string): Promise<ProviderConfig> {
    // It has no secret, so losing the key must not stop it.
    if ((await this.#state.read.openAccount(OWNER, accountId)).kind === "local") return { kind: "local" };
    return this.#setup.secrets.open(await this.#sealedConfig(accountId));
  }
}
