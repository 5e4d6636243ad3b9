import { ApiError, hasCode, notFound, toErrorBody } from "../model/errors.ts";
import type { Log } from "../model/log.ts";
import { Pusher } from "../outbox/push.ts";
import { SendLane } from "../outbox/send-lane.ts";
import type { Provider } from "../providers/provider.ts";
import type { Link, State } from "../state/index.ts";
import type { Parsers } from "../sync/parsers.ts";
import { Agenda } from "./agenda.ts";
import { Session } from "./session.ts";

export type SupervisorSetup = {
  readonly accountId: string;
  readonly state: State;
  readonly parsers: Parsers;
  readonly log: Log;
  readonly newProvider: () => Promise<Provider>;
};

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 60_000;
const FIRST_THROTTLED_MS = 5000;
const LONGEST_THROTTLED_MS = 15 * 60_000;

/**
 * Keeps one account connected.
 *
 * - It has one session at a time, and after a failure starts the next with backoff and jitter.
 * - A rejected password is tried again only when someone asks for a sync, since retries get accounts locked.
 */
export class Supervisor {
  readonly #setup: SupervisorSetup;
  readonly #agenda = new Agenda();
  readonly #pusher = new Pusher();
  readonly #sends: SendLane;
  readonly #running: Promise<void>;
  #current: { readonly session: Session; readonly provider: Provider } | null = null;
  #rejection: unknown = null;
  #stopped = false;

  constructor(setup: SupervisorSetup) {
    this.#setup = setup;
    this.#running = this.#run();
    this.#sends = new SendLane({
      ...setup,
      look: () => this.sync({ thorough: false }),
      onProgress: () => this.#wakeSession(),
    });
  }

  /** Resolves once a pass that began after the call has ended. */
  sync({ thorough = true }: { thorough?: boolean } = {}): Promise<void> {
    return this.#stopped ? Promise.reject(stoppedError()) : this.#agenda.requestPass(thorough);
  }

  /** There is a command to push, or the settings have changed. */
  wake(): void {
    this.#sends.wake();
    this.#wakeSession();
  }

  #wakeSession(): void {
    if (this.#current) this.#agenda.wake();
  }

  async download(messageId: string): Promise<Uint8Array> {
    if (this.#rejection) throw this.#rejection;
    const bytes = await this.#downloadAnyCopy(messageId);
    if (bytes) return bytes;
    // Another client may have moved it.
    await this.sync();
    const moved = await this.#downloadAnyCopy(messageId);
    if (!moved) throw notFound("message on the server");
    return moved;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    const sends = this.#sends.stop();
    this.#current?.session.abort(stoppedError());
    this.#agenda.wake();
    await this.#running;
    this.#agenda.rejectWaiters(stoppedError());
    await sends;
  }

  async #downloadAnyCopy(messageId: string): Promise<Uint8Array | null> {
    const provider = this.#current?.provider;
    if (!provider) return null;
    for (const copy of await this.#setup.state.read.addressesOf(messageId)) {
      const bytes = await provider.download(copy).catch((error: unknown) => {
        if (hasCode(error, "conflict")) return null;
        throw error;
      });
      if (bytes) return bytes;
    }
    return null;
  }

  async #run(): Promise<void> {
    await this.#report({ state: "starting" });
    let failures = 0;
    while (!this.#stopped) {
      const startedAt = performance.now();
      const error = await this.#runSession(() => {
        failures = 0;
      }).catch((thrown: unknown) => thrown);
      this.#current = null;
      if (this.#stopped) return;
      // A long first sync never rests, and may be cut now and then.
      failures = performance.now() - startedAt > LONGEST_RETRY_MS && !isThrottling(error) ? 1 : failures + 1;
      this.#rejection = hasCode(error, "provider_auth_failed") ? error : null;
      // Servers drop connections all the time. Only failing to get one back is worth telling.
      if (failures > 1 || this.#rejection || isThrottling(error)) await this.#reportFailure(error);
      await this.#pause(this.#rejection ? null : pauseAfter(error, failures));
      this.#rejection = null;
    }
  }

  async #runSession(onRest: () => void): Promise<never> {
    const { accountId, state, parsers } = this.#setup;
    const provider = await this.#setup.newProvider();
    const session = new Session({ accountId, provider, state, parsers }, this.#agenda, this.#pusher);
    this.#current = { session, provider };
    if (this.#stopped) session.abort(stoppedError());
    return session.run(onRest);
  }

  /** Only a stop or a request for a sync cuts it short. */
  async #pause(milliseconds: number | null): Promise<void> {
    const end = milliseconds === null ? Infinity : performance.now() + milliseconds;
    while (!this.#stopped && this.#agenda.waiters.length === 0 && performance.now() < end) {
      await this.#agenda.sleep(milliseconds === null ? null : end - performance.now());
    }
  }

  async #reportFailure(error: unknown): Promise<void> {
    const { accountId, log } = this.#setup;
    const body = toErrorBody(error);
    if (error instanceof ApiError)
      log.warn({ accountId, code: body.code, reason: body.details?.reason }, "sync failed");
    else log.error({ accountId, err: error }, "sync failed");
    const state = body.code === "provider_auth_failed" ? "auth_failed" : isThrottling(error) ? "throttled" : "offline";
    await this.#report({ state, error: body });
    this.#agenda.rejectWaiters(error);
  }

  /** On a full disk even this write fails, and the loop must go on. */
  async #report(link: Link): Promise<void> {
    const { accountId, state, log } = this.#setup;
    await state.write
      .reportLink(accountId, link)
      .catch((error: unknown) => log.error({ accountId, err: error }, "cannot store the account's status"));
  }
}

function isThrottling(error: unknown): error is ApiError {
  return error instanceof ApiError && error.details?.reason === "throttled";
}

/** A server that throttles counts each new login against the account too. */
function pauseAfter(error: unknown, failures: number): number {
  const backoff = (first: number, longest: number): number =>
    Math.min(first * 2 ** (failures - 1), longest) * (0.5 + Math.random() / 2);
  if (!isThrottling(error)) return backoff(FIRST_RETRY_MS, LONGEST_RETRY_MS);
  const asked = error.details?.retryAfterMs;
  if (typeof asked !== "number") return backoff(FIRST_THROTTLED_MS, LONGEST_THROTTLED_MS);
  return Math.min(asked + backoff(FIRST_RETRY_MS, LONGEST_RETRY_MS), LONGEST_THROTTLED_MS);
}

function stoppedError(): ApiError {
  return new ApiError("provider_unavailable", "The account's sync was stopped.", { reason: "stopped" });
}
