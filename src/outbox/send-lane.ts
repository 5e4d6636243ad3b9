import { setTimeout as sleep } from "node:timers/promises";
import { withoutBcc } from "../mime/edit-headers.ts";
import { ApiError, toErrorBody } from "../model/errors.ts";
import type { Log } from "../model/log.ts";
import type { Provider, Receipt } from "../providers/provider.ts";
import type { Refusals, SendRow, State } from "../state/index.ts";
import { expand } from "../sync/compression.ts";

export type SendLaneSetup = {
  readonly accountId: string;
  readonly state: State;
  readonly log: Log;
  readonly newProvider: () => Promise<Provider>;
  /** Resolves once the account's loop has read the server's mailboxes anew. */
  readonly look: () => Promise<void>;
  /** Tells that loop that it may have chores to push. */
  readonly onProgress: () => void;
};

const MAX_SUBMISSIONS = 3;
/** They all wait for the same pass. */
const MAX_FOLLOW_UPS = 100;
const LOOK_MS = 30_000;
/** Timers stand still while a machine sleeps, so the clock is read again this often. */
const LONGEST_SLEEP_MS = 30_000;
const PAUSE_AFTER_FAULT_MS = 5000;
/** How long a stop waits for the answer to a released message, which would otherwise end as uncertain. */
const STOP_GRACE_MS = 10_000;

/**
 * Sends an account's mail, beside the loop that syncs it and on connections of its own.
 *
 * - A send has at most one task at a time. One that is `released` and has none was left so by a crash.
 * - All progress is in the store. The lane only keeps time.
 */
export class SendLane {
  readonly #setup: SendLaneSetup;
  readonly #tasks = new Map<number, { readonly submits: boolean; readonly done: Promise<void> }>();
  readonly #stopping = new AbortController();
  #scans: Promise<void> = Promise.resolve();
  #scanQueued = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(setup: SendLaneSetup) {
    this.#setup = setup;
    this.wake();
  }

  wake(): void {
    if (this.#scanQueued) return;
    this.#scanQueued = true;
    this.#scans = this.#scans
      .then(() => this.#scan())
      .catch((error: unknown) => this.#recover(error).then(() => this.wake()));
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#scans;
    clearTimeout(this.#timer);
    await Promise.all([...this.#tasks.values()].map(({ done }) => done));
  }

  async #scan(): Promise<void> {
    const { state, accountId } = this.#setup;
    this.#scanQueued = false;
    let wakeAt = Infinity;
    for (const submits of [true, false]) {
      if (this.#stopping.signal.aborted) return;
      const limit = submits ? MAX_SUBMISSIONS : MAX_FOLLOW_UPS;
      // Taken before the read, since the row of a task that ends during it may be out of date.
      const busy = new Map(this.#tasks);
      let free = limit - [...busy.values()].filter((task) => task.submits === submits).length;
      for (const send of await state.read.nextSends(accountId, submits, busy.size + limit + 1)) {
        if (busy.has(send.position)) continue;
        if (send.dueAt > Date.now()) wakeAt = Math.min(wakeAt, send.dueAt);
        else if (free-- > 0) this.#start(send, submits);
      }
    }
    clearTimeout(this.#timer);
    if (wakeAt < Infinity) this.#timer = setTimeout(() => this.wake(), Math.min(wakeAt - Date.now(), LONGEST_SLEEP_MS));
  }

  #start(send: SendRow, submits: boolean): void {
    const done = this.#advance(send)
      .catch((error: unknown) => this.#recover(error))
      .finally(() => {
        this.#tasks.delete(send.position);
        this.#setup.onProgress();
        this.wake();
      });
    this.#tasks.set(send.position, { submits, done });
  }

  async #advance({ position, phase }: SendRow): Promise<void> {
    const { write } = this.#setup.state;
    if (phase === "waiting") return this.#submit(position);
    if (phase === "released") return write.recordNoAnswer(position);
    const searched = phase !== "filing" && (await this.#look());
    if (!this.#stopping.signal.aborted) await write.followUp(position, searched);
  }

  async #submit(position: number): Promise<void> {
    const { state, log, accountId, newProvider } = this.#setup;
    const attempt = await state.write.beginAttempt(position);
    if (!attempt) return;
    const { signal } = this.#stopping;
    const { from, remaining: recipients, content, ...paths } = attempt;
    let provider: Provider | undefined;
    let released = false;
    const close = (): void => provider?.close();
    const onStop = (): void => (released ? void setTimeout(close, STOP_GRACE_MS).unref() : close());
    signal.addEventListener("abort", onStop);
    try {
      const senderCopy = await expand(content);
      provider = await newProvider();
      if (signal.aborted) return;
      if (!provider.submit) throw cannotSend();
      const submission = { from, recipients, bytes: withoutBcc(senderCopy), senderCopy, ...paths };
      const receipt = await provider.submit(submission, async (soFar = { refused: [] }) => {
        signal.throwIfAborted();
        released = true;
        await state.write.releaseSend(position, refusalsOf(soFar));
      });
      if (released || !signal.aborted) await state.write.recordAnswer(position, refusalsOf(receipt));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) log.error({ accountId, err: error }, "sending failed");
      await state.write.recordNoAnswer(position, toErrorBody(error));
    } finally {
      signal.removeEventListener("abort", onStop);
      close();
    }
  }

  /** Returns whether it succeeded in time. */
  #look(): Promise<boolean> {
    const looked = this.#setup.look().then(
      () => true,
      () => false,
    );
    return Promise.race([looked, sleep(LOOK_MS, false, { ref: false })]);
  }

  /** Only the store fails like this, as on a full disk. */
  async #recover(error: unknown): Promise<void> {
    const { log, accountId } = this.#setup;
    log.error({ accountId, err: error }, "cannot advance a send");
    await sleep(PAUSE_AFTER_FAULT_MS, undefined, { signal: this.#stopping.signal }).catch(() => {});
  }
}

export function cannotSend(): ApiError {
  return new ApiError(
    "conflict",
    'This account cannot send. An IMAP account needs "smtp" in its settings, and a local one has no server.',
  );
}

function refusalsOf({ refused }: Receipt): Refusals {
  return refused.map(({ recipient, error }) => ({ target: recipient, error }));
}
