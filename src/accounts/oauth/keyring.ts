/**
 * Turns an account's `Auth` into a login, and keeps OAuth grants alive.
 *
 * - An account's settings keep the refresh token that they were given, for good. It names the grant. The tokens that
 *   replace it are stored apart under that name, so changing an account cannot bring an old one back, and one that
 *   was rotated while verifying an account that then failed is there for the next attempt.
 * - A grant has one refresh under way at most: a server may take a second use of a token for theft and end the grant.
 * - Nothing from a refresh is used until its rotated token is on disk.
 */
import { createHash } from "node:crypto";
import { hasCode } from "../../model/errors.ts";
import type { OAuthCredentials } from "../../model/oauth.ts";
import type { Auth, ProviderConfig } from "../../model/provider-config.ts";
import { unavailable } from "../../providers/connection-errors.ts";
import type { Login } from "../../providers/provider.ts";
import type { State } from "../../state/index.ts";
import type { Network } from "../network.ts";
import type { Secrets } from "../secrets.ts";
import { Authority } from "./authority.ts";
import { endpointsOf } from "./endpoints.ts";

type Access = { readonly accessToken: string; readonly renewAt: number };
type LiveGrant = { access?: Access; refreshing?: Promise<Access>; unsaved?: string };

/** For a server that does not say. */
const USUAL_LIFETIME_SECONDS = 3600;
const USABLE_SHARE_OF_LIFETIME = 0.9;
/** How long a failed attempt to add an account can be repeated with the same token. */
const UNCLAIMED_MS = 24 * 3_600_000;

export class Keyring {
  readonly #state: State;
  readonly #secrets: Secrets;
  readonly #network: Network;
  readonly #grants = new Map<string, LiveGrant>();
  #closed = false;

  constructor(state: State, secrets: Secrets, network: Network) {
    this.#state = state;
    this.#secrets = secrets;
    this.#network = network;
  }

  /** A token can be withdrawn before its time, so a rejected one is replaced once before the failure counts. */
  async withLogin<Result>(auth: Auth, attempt: (login: Login) => Promise<Result>): Promise<Result> {
    if ("password" in auth) return attempt(auth);
    const { username, oauth } = auth;
    const access = await this.#access(oauth, null);
    try {
      return await attempt({ username, ...access });
    } catch (error) {
      if (!hasCode(error, "provider_auth_failed")) throw error;
      return attempt({ username, ...(await this.#access(oauth, access)) });
    }
  }

  /** Deletes the tokens of `released` settings, and old ones of no account, unless settings `inUse` need them. */
  async tidy(inUse: readonly ProviderConfig[], released: readonly ProviderConfig[]): Promise<void> {
    const needed = new Set(inUse.flatMap(grantNames));
    const stale = await this.#state.read.grantsRotatedBefore(Date.now() - UNCLAIMED_MS);
    for (const name of [...stale, ...released.flatMap(grantNames)].filter((each) => !needed.has(each))) {
      await this.#grants.get(name)?.refreshing?.catch(() => {});
      this.#grants.delete(name);
      await this.#state.write.forgetRotatedToken(name);
    }
  }

  /** A refresh under way has spent the old token, so its answer must still be stored. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([...this.#grants.values()].map(({ refreshing }) => refreshing));
  }

  async #access(credentials: OAuthCredentials, rejected: Access | null): Promise<Access> {
    if (this.#closed) throw unavailable("stopped", "The daemon is stopping.");
    const name = grantName(credentials);
    const grant = this.#grants.get(name) ?? {};
    this.#grants.set(name, grant);
    if (grant.access === rejected) grant.access = undefined;
    if (grant.access && Date.now() < grant.access.renewAt) return grant.access;
    grant.refreshing ??= this.#refresh(name, grant, credentials).finally(() => {
      grant.refreshing = undefined;
    });
    return grant.refreshing;
  }

  async #refresh(name: string, grant: LiveGrant, credentials: OAuthCredentials): Promise<Access> {
    await this.#save(name, grant);
    const sealed = await this.#state.read.rotatedToken(name);
    const refreshToken = sealed ? this.#secrets.open<string>(sealed) : credentials.refreshToken;
    const askedAt = Date.now();
    const tokens = await new Authority(this.#network, credentials).refresh(refreshToken);
    if (tokens.refresh_token !== refreshToken) grant.unsaved = tokens.refresh_token;
    await this.#save(name, grant);
    const lifetimeMs = (tokens.expires_in ?? USUAL_LIFETIME_SECONDS) * 1000;
    grant.access = { accessToken: tokens.access_token, renewAt: askedAt + lifetimeMs * USABLE_SHARE_OF_LIFETIME };
    return grant.access;
  }

  /** If the disk is full, the token waits in memory for the next try. */
  async #save(name: string, grant: LiveGrant): Promise<void> {
    if (grant.unsaved === undefined) return;
    await this.#state.write.storeRotatedToken(name, this.#secrets.seal(grant.unsaved));
    grant.unsaved = undefined;
  }
}

/** The token URL is part of the name, so a stored token goes to no server but the one that issued it. */
function grantName(credentials: OAuthCredentials): string {
  const parts = [endpointsOf(credentials).tokenUrl, credentials.clientId, credentials.refreshToken];
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url");
}

function grantNames(config: ProviderConfig): string[] {
  if (config.kind !== "imap") return [];
  return [config.auth, config.smtp?.auth].flatMap((auth) => (auth && "oauth" in auth ? grantName(auth.oauth) : []));
}
