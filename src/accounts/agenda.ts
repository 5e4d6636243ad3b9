import type { Depth } from "../providers/provider.ts";

type Waiter = { readonly thorough: boolean; readonly resolve: () => void; readonly reject: (error: unknown) => void };

/** What an account's loop has been asked to do. It outlives connections, so no request is lost with one. */
export class Agenda {
  readonly hints = new Map<string, Depth>();
  /** Callers who wait for a pass that begins after their call. */
  readonly waiters: Waiter[] = [];
  wantsPass = false;
  #wake: (() => void) | null = null;
  #woken = false;

  hint(collection: string | null, depth: Depth): void {
    if (collection === null) this.wantsPass = true;
    else if (this.hints.get(collection) !== "all") this.hints.set(collection, depth);
    this.wake();
  }

  requestPass(thorough: boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiters.push({ thorough, resolve, reject });
      this.wake();
    });
  }

  rejectWaiters(error: unknown): void {
    for (const { reject } of this.waiters.splice(0)) reject(error);
  }

  wake(): void {
    this.#woken = true;
    this.#wake?.();
  }

  /** Ends early on a `wake`, also on one that came since the last sleep. Null sleeps until then. */
  async sleep(milliseconds: number | null): Promise<"woken" | "slept"> {
    if (!this.#woken) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        // Timers count whole milliseconds, and one that ends early would cost its caller another turn.
        if (milliseconds !== null) timer = setTimeout(resolve, Math.ceil(milliseconds) + 1);
      });
      clearTimeout(timer);
    }
    const woken = this.#woken;
    this.#woken = false;
    return woken ? "woken" : "slept";
  }
}
