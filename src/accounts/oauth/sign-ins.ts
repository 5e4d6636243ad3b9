/**
 * OAuth sign-ins under way, and how recent ones ended.
 *
 * - They live in memory: after a restart the user starts again, and nothing was saved.
 * - A `state` works once. It is spent before the code that came with it is looked at.
 * - A sign-in acts for the token that began it, and ends when that is revoked or expires.
 */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, hasCode, notFound, toErrorBody } from "../../model/errors.ts";
import { type Grant, isWithin, requireAction } from "../../model/grant.ts";
import type { Log } from "../../model/log.ts";
import { isLoopbackHost } from "../../model/loopback.ts";
import { CALLBACK_PATH, type NewSignIn, type SignInState } from "../../model/sign-in.ts";
import type { Accounts } from "../accounts.ts";
import type { Network } from "../network.ts";
import { Authority, type Tokens } from "./authority.ts";
import { requireEncrypted } from "./endpoints.ts";
import { type Target, targetOf } from "./sign-in-target.ts";

/** What the user is asked to do, and the wait for them to do it. */
type Flow = Pick<SignInState, "url" | "userCode"> & {
  readonly lifetimeMs: number;
  tokens(signInId: string, signal: AbortSignal): Promise<Tokens>;
};
type Entry = {
  readonly holder: string;
  readonly controller: AbortController;
  readonly ended: Promise<SignInState>;
  state: SignInState;
};

const LONGEST_LIFETIME_MS = 15 * 60_000;
const MAX_SIGN_INS = 100;
/** RFC 8628 3.2 and 3.5: the default interval, and what `slow_down` adds to it. */
const POLL_STEP_SECONDS = 5;

export class SignIns {
  readonly #accounts: Accounts;
  readonly #network: Network;
  readonly #log: Log;
  readonly #entries = new Map<string, Entry>();
  readonly #awaitedStates = new Map<string, { readonly signInId: string; deliver(query: URLSearchParams): void }>();

  constructor(accounts: Accounts, network: Network, log: Log) {
    this.#accounts = accounts;
    this.#network = network;
    this.#log = log;
  }

  /** `host` is the name and port by which the caller reached the daemon. */
  async start(grant: Grant, request: NewSignIn, host: string): Promise<SignInState> {
    requireAction(grant, "manage");
    const target = await targetOf(this.#accounts, grant, request);
    const authority = new Authority(this.#network, target.client);
    const flow = await (request.flow === "device"
      ? deviceFlow(authority)
      : this.#browserFlow(authority, request.redirectUri ?? loopbackRedirect(host, target), target));
    this.#makeRoom();
    const id = randomUUID();
    const expiresAt = Math.min(Date.now() + flow.lifetimeMs, grant.expiresAt ?? Infinity);
    const controller = new AbortController();
    const expiry = setTimeout(
      () => controller.abort(stopped("expired", "was not finished in time")),
      expiresAt - Date.now(),
    );
    const entry: Entry = {
      holder: grant.holder,
      controller,
      state: {
        id,
        status: "pending",
        url: flow.url,
        userCode: flow.userCode,
        expiresAt: new Date(expiresAt).toISOString(),
        accountId: request.accountId ?? null,
        error: null,
      },
      ended: this.#finish(flow.tokens(id, controller.signal), target, controller.signal).then((outcome) => {
        clearTimeout(expiry);
        entry.state = { ...entry.state, ...outcome };
        return entry.state;
      }),
    };
    this.#entries.set(id, entry);
    return entry.state;
  }

  get(grant: Grant, signInId: string): SignInState {
    return this.#entry(grant, signInId).state;
  }

  cancel(grant: Grant, signInId: string): Promise<SignInState> {
    const { controller, ended } = this.#entry(grant, signInId);
    controller.abort(stopped("cancelled", "was cancelled"));
    return ended;
  }

  /** The browser is back. Whoever knows the `state` was sent by the one who began the sign-in. */
  async complete(query: URLSearchParams): Promise<SignInState> {
    const state = query.get("state") ?? "";
    const awaited = this.#awaitedStates.get(state);
    this.#awaitedStates.delete(state);
    const entry = awaited && this.#entries.get(awaited.signInId);
    if (!entry)
      throw new ApiError("not_found", "This sign-in is unknown, has expired or was used already. Start again.");
    awaited.deliver(query);
    return entry.ended;
  }

  /** Cancels the sign-ins of a token and of all that came from it. */
  async endWithin(holder: string): Promise<void> {
    const entries = [...this.#entries.values()].filter((entry) => isWithin(entry.holder, holder));
    for (const { controller } of entries) controller.abort(stopped("cancelled", "was cancelled"));
    await Promise.all(entries.map(({ ended }) => ended));
  }

  #entry(grant: Grant, signInId: string): Entry {
    requireAction(grant, "manage");
    const entry = this.#entries.get(signInId);
    if (!entry || !isWithin(entry.holder, grant.holder)) throw notFound("sign-in");
    return entry;
  }

  #makeRoom(): void {
    if (this.#entries.size < MAX_SIGN_INS) return;
    const oldest = [...this.#entries.values()].find(({ state }) => state.status !== "pending");
    if (!oldest) throw new ApiError("conflict", `${MAX_SIGN_INS} sign-ins are under way. Finish or cancel one first.`);
    this.#entries.delete(oldest.state.id);
  }

  async #browserFlow(authority: Authority, redirectUri: string, { username }: Target): Promise<Flow> {
    requireEncrypted(redirectUri);
    const { url, state, redeem } = await authority.browserRequest(redirectUri, username);
    const browserReturn = (signInId: string, signal: AbortSignal): Promise<URLSearchParams> =>
      new Promise((deliver, reject) => {
        this.#awaitedStates.set(state, { signInId, deliver });
        signal.addEventListener("abort", () => {
          this.#awaitedStates.delete(state);
          reject(signal.reason);
        });
      });
    return {
      url,
      userCode: null,
      lifetimeMs: LONGEST_LIFETIME_MS,
      tokens: (...args) => browserReturn(...args).then(redeem),
    };
  }

  async #finish(tokens: Promise<Tokens>, target: Target, signal: AbortSignal): Promise<Partial<SignInState>> {
    try {
      const { refresh_token: refreshToken } = await tokens.finally(() => signal.throwIfAborted());
      if (refreshToken === undefined) {
        const advice = 'Allow the app offline access; most servers need the scope "offline_access".';
        throw new ApiError("provider_error", `The server gave no refresh token. ${advice}`);
      }
      const accountId = await target.save({ username: target.username, oauth: { ...target.client, refreshToken } });
      return { status: "succeeded", accountId };
    } catch (error) {
      if (!(error instanceof ApiError)) this.#log.error({ err: error }, "sign-in failed");
      return { status: "failed", error: toErrorBody(error) };
    }
  }
}

async function deviceFlow(authority: Authority): Promise<Flow> {
  const device = await authority.deviceRequest();
  const tokens = async (_: string, signal: AbortSignal): Promise<Tokens> => {
    for (let seconds = device.interval ?? POLL_STEP_SECONDS; ; ) {
      await sleep(seconds * 1000, undefined, { signal });
      try {
        return await authority.redeemDeviceCode(device.device_code);
      } catch (error) {
        if (!hasCode(error, "provider_unavailable")) throw error;
        if (error.details?.reason !== "authorization_pending") seconds += POLL_STEP_SECONDS;
      }
    }
  };
  const lifetimeMs = Math.min(device.expires_in * 1000, LONGEST_LIFETIME_MS);
  return { url: device.verification_uri, userCode: device.user_code, lifetimeMs, tokens };
}

/** RFC 8252 7.3. Microsoft's portal takes plain HTTP for the name localhost only. */
function loopbackRedirect(host: string, { client }: Target): string {
  const url = new URL(CALLBACK_PATH, `http://${host}`);
  if (client.server === "microsoft") url.hostname = "localhost";
  else if (!isLoopbackHost(url.hostname)) url.hostname = "127.0.0.1";
  return url.href;
}

function stopped(reason: string, what: string): ApiError {
  return new ApiError("conflict", `The sign-in ${what}.`, { reason });
}
