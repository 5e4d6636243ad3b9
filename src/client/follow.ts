/**
 * Follows the event log across broken connections, restarts and gaps.
 *
 * - `seq` moves only past what has been handed over, so a reconnection neither loses nor repeats an event.
 * - A catch-up is handed over whole or not at all.
 */
import { ApiError, hasCode } from "../model/errors.ts";
import type { ControlData, DomainEvent } from "../model/events.ts";
import type { TokenState } from "../model/token.ts";
import { readFrames, type StreamQuery } from "./frames.ts";
import type { Client } from "./http.ts";
import { backOff, DEFAULT_SILENCE_MS, isPassing, type Patience, unlessSilent } from "./patience.ts";

export type FollowFilter = Omit<StreamQuery, "mode" | "afterSeq" | "objectType">;

export type FollowStatus =
  | { readonly state: "connecting" | "catching-up" | "loading" | "live" }
  | { readonly state: "offline"; readonly error: Error };

/** `filter` includes what the token's caveats require. */
export type ResyncContext = Patience & { readonly filter: FollowFilter; readonly token: TokenState };

export type FollowOptions = {
  readonly filter?: FollowFilter;
  /** Without it, following starts with `resync` if there is one, and at the present if not. */
  readonly afterSeq?: number;
  /** Everything up to `seq` has now been handed over. A heartbeat has no events. */
  readonly onEvents: (events: DomainEvent[], seq: number) => void;
  readonly onStatus?: (status: FollowStatus) => void;
  /** Reads the state anew when the log cannot go on, and gives the `seq` from which to follow. */
  readonly resync?: (context: ResyncContext) => Promise<number>;
  /** How to get what was missed while away: every event (the default), or only the net changes. */
  readonly resume?: "backlog" | "catch-up";
  /** A connection that carries nothing for this long is replaced. */
  readonly silenceMs?: number;
  readonly signal?: AbortSignal;
};

type Step = "live" | ControlData<"gap">["recovery"];

/** Resolves when `signal` aborts. Rejects when trying again cannot help, as on a 401 or 403. */
export function followEvents(client: Client, options: FollowOptions): Promise<void> {
  return new Follower(client, options).run();
}

class Follower {
  readonly #client: Client;
  readonly #options: FollowOptions;
  #seq: number | undefined;
  /** Since the stream was last live. */
  #setbacks = 0;

  constructor(client: Client, options: FollowOptions) {
    this.#client = client;
    this.#options = options;
    this.#seq = options.afterSeq;
  }

  async run(): Promise<void> {
    const { signal = new AbortController().signal, silenceMs = DEFAULT_SILENCE_MS, resync, onStatus } = this.#options;
    let step = this.#seq === undefined && resync ? "snapshot" : this.#resumption();
    let token: TokenState | undefined;
    onStatus?.({ state: "connecting" });
    while (!signal.aborted) {
      // A large snapshot is silent while the daemon prepares it, so each attempt waits longer.
      const patience = { signal, silenceMs: silenceMs * (step === "live" ? 1 : this.#setbacks + 1) };
      try {
        token ??= await unlessSilent(patience, (signal) => this.#client.get("/v1/whoami", { signal }));
        step = await this.#take(step, { ...patience, token, filter: filterFor(token, this.#options.filter) });
        if (step !== "live" && this.#setbacks++ > 0) await backOff(this.#setbacks, signal);
      } catch (error) {
        if (signal.aborted) return;
        // The daemon's own conflict is that the token has too many streams open.
        if (!isPassing(error) && (!hasCode(error, "conflict") || error.details?.reason === "expired")) throw error;
        onStatus?.({ state: "offline", error });
        if (step === "live") step = this.#resumption();
        await backOff(this.#setbacks++, signal);
      }
    }
  }

  #resumption(): Step {
    return this.#options.resume === "catch-up" && this.#seq !== undefined ? "catch-up" : "live";
  }

  /** Gives the step that follows. */
  async #take(step: Step, context: ResyncContext): Promise<Step> {
    if (step === "live") return this.#live(context);
    if (step === "catch-up") return this.#catchUp(context);
    const { resync, onStatus } = this.#options;
    if (!resync) {
      const message = `The daemon's log cannot go on from seq ${this.#seq}: it is too old, or from another database.`;
      throw new ApiError("conflict", message, { reason: "expired" });
    }
    onStatus?.({ state: "loading" });
    this.#seq = await resync(context);
    return "live";
  }

  #live(context: ResyncContext): Promise<Step> {
    let isLive = false;
    return readFrames(this.#client, { ...context.filter, afterSeq: this.#seq }, context, (frames) => {
      const events = frames.flatMap(({ name, data }) => (name === undefined ? data : []));
      const [seq] = frames.flatMap(({ name, data }) => (!name || name === "checkpoint" ? data.seq : [])).slice(-1);
      if (seq !== undefined) this.#handOver(events, seq);
      if (!isLive && frames.some(({ name }) => name === "checkpoint")) {
        isLive = true;
        this.#setbacks = 0;
        this.#options.onStatus?.({ state: "live" });
      }
      return frames.find((frame) => frame.name === "gap")?.data.recovery;
    });
  }

  #catchUp(context: ResyncContext): Promise<Step> {
    this.#options.onStatus?.({ state: "catching-up" });
    const events: DomainEvent[] = [];
    const query = { ...context.filter, mode: "catch-up", afterSeq: this.#seq } as const;
    return readFrames<Step>(this.#client, query, context, (frames) => {
      for (const { name, data } of frames) {
        if (name === undefined) events.push(data);
        else if (name === "gap") return data.recovery;
        else if (name === "catch-up.end") {
          this.#handOver(events, data.seq);
          return "live";
        }
      }
      return undefined;
    });
  }

  #handOver(events: DomainEvent[], seq: number): void {
    this.#options.onEvents(events, seq);
    this.#seq = seq;
  }
}

/** The daemon refuses a stream whose filters do not repeat the token's caveats. */
function filterFor(token: TokenState, given: FollowFilter = {}): FollowFilter {
  const { accountId = token.accountId, mailboxId = token.mailboxId, messageId = token.messageId } = given;
  return { ...given, accountId, mailboxId, messageId };
}
