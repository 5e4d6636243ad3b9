/**
 * The mutations that have not settled, in the order in which they were made.
 *
 * - One is sent at a time, so the daemon applies them in the order in which they showed here.
 * - One whose reply was lost is sent again under the same `clientMutationId`, which the daemon carries out once.
 * - One is retired only when the replica has reached its settlement, and so shows its outcome.
 */
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { notFound } from "../../model/errors.ts";
import type { DomainEvent } from "../../model/events.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { ResyncContext } from "../follow.ts";
import { type Client, ConnectionError } from "../http.ts";
import { backOff, isPassing, type Patience, unlessSilent } from "../patience.ts";
import { type Forecast, sight } from "./optimism.ts";
import { readMutation, readPending } from "./resync.ts";

export type Send = (clientMutationId: string, signal: AbortSignal) => Promise<MutationState>;

/** Both promises reject if the daemon refuses the request, the account is removed, or the replica stops. */
export type Submission = {
  readonly clientMutationId: string;
  /** The daemon has stored it. */
  readonly accepted: Promise<MutationState>;
  /** The replica shows its outcome. Look at `status`: the provider may have refused it. */
  readonly settled: Promise<MutationState>;
};

/** `state` is null until the daemon has answered. */
export type PendingMutation = {
  readonly accountId: string;
  readonly clientMutationId: string;
  readonly state: MutationState | null;
};

type Entry = Omit<PendingMutation, "state"> & {
  readonly forecast: Forecast | null;
  readonly accepted: Deferred;
  readonly settled: Deferred;
  state: MutationState | null;
};

/** A request that the daemon fails on every time must not hold up those behind it for ever. */
const MAX_INTERNAL_ERRORS = 3;

export class Mutations {
  readonly #entries = new Map<string, Entry>();
  readonly #patience: Patience;
  readonly #changed: () => void;
  #queue: Promise<void> = Promise.resolve();
  #sending: Entry | null = null;
  /** Events up to here come from earlier commands than the one being sent. */
  #lastAppliedSeq = 0;

  constructor(patience: Patience, changed: () => void) {
    this.#patience = patience;
    this.#changed = changed;
  }

  entries(): Iterable<Entry> {
    return this.#entries.values();
  }

  submit(accountId: string, send: Send, forecast: Forecast | null): Submission {
    // Browsers keep crypto.randomUUID from pages that are served over plain HTTP.
    const entry = this.#add(accountId, bytesToHex(randomBytes(16)), forecast);
    this.#queue = this.#queue.then(() => this.#deliver(entry, send));
    this.#changed();
    const { clientMutationId, accepted, settled } = entry;
    return { clientMutationId, accepted: accepted.promise, settled: settled.promise };
  }

  take({ seq, topic, accountId, payload }: DomainEvent): void {
    if (topic === "message.changed" && this.#sending?.forecast && seq > this.#lastAppliedSeq)
      sight(this.#sending.forecast, payload, seq);
    else if (topic === "account.changed" && payload.after === null)
      this.abandon(notFound("account"), (entry) => entry.accountId === accountId);
    else if (topic === "mutation.settled") {
      const entry = this.#entries.get(keyOf(accountId, payload.clientMutationId));
      if (entry) this.#learn(entry, payload);
    }
  }

  retireThrough(seq: number): void {
    for (const [key, { state, settled }] of this.#entries) {
      if (!state || state.settledSeq === null || state.settledSeq > seq) continue;
      this.#entries.delete(key);
      settled.resolve(state);
    }
  }

  abandon(error: unknown, isLost: (entry: Entry) => boolean = () => true): void {
    for (const [key, entry] of this.#entries) {
      if (!isLost(entry)) continue;
      this.#entries.delete(key);
      entry.accepted.reject(error);
      entry.settled.reject(error);
    }
  }

  /** Settlements may have been lost in a gap. Asks about them, and gives the step that takes in the answers. */
  async reread(client: Client, context: ResyncContext, accountIds: readonly string[]): Promise<() => void> {
    const found = new Map<string, { accountId: string; state: MutationState }>();
    const forgotten = new Set<Entry>();
    for (const accountId of accountIds) {
      for (const state of await readPending(client, context, accountId))
        found.set(keyOf(accountId, state.clientMutationId), { accountId, state });
    }
    for (const [key, entry] of [...this.#entries]) {
      const { accountId, clientMutationId, state: known } = entry;
      if (found.has(key) || (!known && entry !== this.#sending)) continue;
      const state = await readMutation(client, context, { accountId, clientMutationId });
      if (state) found.set(key, { accountId, state });
      else if (known) forgotten.add(entry);
    }
    return () => {
      this.abandon(notFound("mutation"), (entry) => forgotten.has(entry));
      for (const [key, { accountId, state }] of found)
        this.#learn(this.#entries.get(key) ?? this.#add(accountId, state.clientMutationId, null), state);
    };
  }

  #add(accountId: string, clientMutationId: string, forecast: Forecast | null): Entry {
    const entry = { accountId, clientMutationId, forecast, state: null, accepted: deferred(), settled: deferred() };
    this.#entries.set(keyOf(accountId, clientMutationId), entry);
    return entry;
  }

  /** A reply may come after the settlement, and a retried mutation's old settlement after its new start. */
  #learn(entry: Entry, state: MutationState): void {
    const progress = ({ settledSeq, appliedSeq }: MutationState): number => settledSeq ?? appliedSeq + 0.5;
    if (!entry.state || progress(state) > progress(entry.state)) entry.state = state;
    this.#lastAppliedSeq = Math.max(this.#lastAppliedSeq, state.appliedSeq);
    entry.accepted.resolve(state);
  }

  async #deliver(entry: Entry, send: Send): Promise<void> {
    const { signal, silenceMs } = this.#patience;
    const isUnanswered = (): boolean =>
      !entry.state && this.#entries.has(keyOf(entry.accountId, entry.clientMutationId));
    this.#sending = entry;
    for (let failures = 0, internalErrors = 0; isUnanswered(); failures++) {
      try {
        const patience = { signal, silenceMs: silenceMs * (failures + 1) };
        this.#learn(entry, await unlessSilent(patience, (signal) => send(entry.clientMutationId, signal)));
      } catch (error) {
        if (error instanceof ConnectionError || (isPassing(error) && ++internalErrors < MAX_INTERNAL_ERRORS))
          await backOff(failures, signal);
        else if (isUnanswered()) this.abandon(error, (other) => other === entry);
      }
    }
    this.#sending = null;
    this.#changed();
  }
}

function keyOf(accountId: string | null, clientMutationId: string): string {
  return `${accountId} ${clientMutationId}`;
}

type Deferred = { promise: Promise<MutationState>; resolve(state: MutationState): void; reject(error: unknown): void };

/** `Promise.withResolvers`, which Node 20 lacks. A caller need not wait for both promises, so neither is unhandled. */
function deferred(): Deferred {
  const settlers = {} as Omit<Deferred, "promise">;
  const promise = new Promise<MutationState>((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  promise.catch(() => {});
  return { promise, ...settlers };
}
