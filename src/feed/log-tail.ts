import type { LogPage, State } from "../state/index.ts";

const CACHED_PAGES = 8;

/** The end of the log, shared by all live readers: those who keep up cost one query between them. */
export class LogTail {
  readonly #state: State;
  readonly #pages = new Map<number, Promise<LogPage | null>>();
  readonly #sleepers = new Set<() => void>();
  #head: number;

  constructor(state: State, head: number) {
    this.#state = state;
    this.#head = head;
    state.commits.on("commit", (seq) => {
      // Any commit may have trimmed the log or removed an account.
      this.#pages.clear();
      if (seq <= this.#head) return;
      this.#head = seq;
      for (const wake of this.#sleepers) wake();
    });
  }

  get head(): number {
    return this.#head;
  }

  pageAfter(seq: number): Promise<LogPage | null> {
    if (this.#pages.size > CACHED_PAGES) this.#pages.clear();
    const page = this.#pages.get(seq) ?? this.#state.read.logPage(seq);
    this.#pages.set(seq, page);
    return page;
  }

  /** Until the log grows, the time is up or the signal aborts. */
  sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        signal.removeEventListener("abort", wake);
        resolve();
      };
      const timer = setTimeout(wake, milliseconds);
      this.#sleepers.add(wake);
      signal.addEventListener("abort", wake);
    });
  }
}
