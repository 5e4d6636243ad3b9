import { isDeepStrictEqual } from "node:util";
import type { ApiErrorBody } from "../model/error-body.ts";
import type { Survey } from "../model/remote.ts";
import type { Pusher } from "../outbox/push.ts";
import { backfill } from "../sync/backfill.ts";
import type { SyncContext } from "../sync/context.ts";
import { isSettled, refreshCollection, runPass } from "../sync/pass.ts";
import type { Agenda } from "./agenda.ts";

/** Looking at every keyword costs a whole folder on a server without CONDSTORE, so only some polls do. */
const POLLS_PER_THOROUGH_PASS = 10;
/** A long queue of commands lets new mail in after this long. */
const PUSH_TURN_MS = 1000;

/**
 * An account's work for as long as its provider lasts. One loop takes turns at observing and pushing, so the two
 * never overlap. Only the backfill runs beside it, and that touches nothing but copies that are still wanted.
 */
export class Session {
  readonly #context: SyncContext;
  readonly #agenda: Agenda;
  readonly #pusher: Pusher;
  #failure: { readonly error: unknown } | null = null;
  #backfill: Promise<void> | null = null;
  #warning: ApiErrorBody | undefined;
  /** On the monotonic clock: one that is set back would put off the next poll by as much. */
  #polledAt = -Infinity;
  #polls = 0;
  /** The last pass's survey, if it left nothing to do and nothing has happened since. A poll that finds it again is over. */
  #settled: Survey | null = null;

  constructor(context: SyncContext, agenda: Agenda, pusher: Pusher) {
    this.#context = context;
    this.#agenda = agenda;
    this.#pusher = pusher;
  }

  /** Ends only by throwing. `onRest` is called whenever there is nothing left to do. */
  async run(onRest: () => void): Promise<never> {
    const { provider, state } = this.#context;
    const agenda = this.#agenda;
    try {
      await provider.watch({
        onChange: (collection, depth) => agenda.hint(collection, depth),
        onFailure: (error) => this.abort(error),
      });
      for (;;) {
        if (this.#failure) throw this.#failure.error;
        const pollAt = this.#polledAt + (await state.read.settings()).pollSeconds * 1000;
        await this.#answerHints();
        if (performance.now() >= pollAt || agenda.wantsPass || agenda.waiters.length > 0)
          await this.#pass(performance.now() >= pollAt);
        else if (!(await this.#pushForATurn())) {
          // A backfill that fails each time must not look like a session that went well.
          void Promise.resolve(this.#backfill).then(() => this.#failure ?? onRest());
          if ((await agenda.sleep(pollAt - performance.now())) === "woken") this.#settled = null;
        }
        await this.#pushForATurn();
      }
    } catch (error) {
      this.abort(error);
      await this.#backfill;
      throw this.#failure?.error;
    }
  }

  /** The first cause is the one reported: closing the provider fails everything else too. */
  abort(error: unknown): void {
    if (this.#failure) return;
    this.#failure = { error };
    this.#context.provider.close();
    this.#agenda.wake();
  }

  async #answerHints(): Promise<void> {
    const { hints } = this.#agenda;
    for (const [collection, depth] of [...hints]) {
      hints.delete(collection);
      this.#settled = null;
      // Before the first pass, folders may have been renamed and the answer is a pass anyway.
      if (this.#polls === 0 || (await refreshCollection(this.#context, collection, depth)))
        this.#agenda.wantsPass = true;
      else {
        await this.#context.state.write.completePass(this.#context.accountId, false, this.#warning);
        this.#startBackfill();
      }
    }
  }

  async #pass(isPoll: boolean): Promise<void> {
    const { state, provider, accountId } = this.#context;
    const agenda = this.#agenda;
    const waiting = agenda.waiters.length;
    const requested = agenda.waiters.some((waiter) => waiter.thorough);
    const thorough = requested || (isPoll && this.#polls % POLLS_PER_THOROUGH_PASS === 0);
    const isRoutine = !thorough && waiting === 0 && !agenda.wantsPass;
    agenda.wantsPass = false;
    if (thorough) await state.write.retryFailedCopies(accountId);
    if (requested || this.#polls === 0) await state.write.retryStoring(accountId);
    const survey = await provider.survey();
    if (!isRoutine || !isDeepStrictEqual(survey, this.#settled)) {
      this.#warning = await runPass(this.#context, { thorough, exhaustive: waiting > 0, survey });
      await state.write.completePass(accountId, requested, this.#warning);
      this.#settled = (await isSettled(this.#context, survey)) ? survey : null;
    }
    if (isPoll) {
      this.#polls += 1;
      this.#polledAt = performance.now();
    }
    for (const { resolve } of agenda.waiters.splice(0, waiting)) resolve();
    if (!this.#settled) this.#startBackfill();
  }

  /** Returns whether it pushed anything. */
  async #pushForATurn(): Promise<boolean> {
    const end = performance.now() + PUSH_TURN_MS;
    let pushed = false;
    while (!this.#failure && performance.now() < end && (await this.#pusher.pushNext(this.#context))) pushed = true;
    if (pushed) this.#settled = null;
    return pushed;
  }

  #startBackfill(): void {
    this.#backfill ??= this.#runBackfill()
      .catch((error: unknown) => this.abort(error))
      .finally(() => {
        this.#backfill = null;
      });
  }

  /** A pass follows, since what was fetched may be what it took to tell a move from a deletion. */
  async #runBackfill(): Promise<void> {
    while (await backfill(this.#context)) this.#agenda.hint(null, "all");
  }
}
