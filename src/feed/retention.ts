import type { Log } from "../model/log.ts";
import type { State } from "../state/index.ts";

const INTERVAL_MS = 60_000;

/** Trims the event log and old mutations, in chunks so that other writes get through. */
export class Retention {
  readonly #state: State;
  readonly #timer: NodeJS.Timeout;

  constructor(state: State, log: Log) {
    this.#state = state;
    this.#timer = setInterval(
      () => this.trim().catch((error: unknown) => log.error({ err: error }, "cannot trim the log")),
      INTERVAL_MS,
    ).unref();
  }

  async trim(): Promise<void> {
    while (await this.#state.write.trimLog());
    while (await this.#state.write.forgetOldCommands());
  }

  close(): void {
    clearInterval(this.#timer);
  }
}
