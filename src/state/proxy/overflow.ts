import { Channel } from "./channel.ts";

/** More than this at once start the thread. A person's own clients rarely ask for as many, and are spared its memory. */
const READS_WITHOUT_THREAD = 4;

/** A reader thread for short reads that come faster than the main thread should answer them. No long read goes to it. */
export class Overflow {
  readonly #databasePath: string;
  #channel: Channel | undefined;
  #reads = 0;

  constructor(databasePath: string) {
    this.#databasePath = databasePath;
  }

  /** The thread, or null while this turn of the event loop has room for one more read. */
  take(): Channel | null {
    if (this.#reads === 0)
      setImmediate(() => {
        this.#reads = 0;
      });
    if (++this.#reads <= (this.#channel ? 1 : READS_WITHOUT_THREAD)) return null;
    this.#channel ??= new Channel("reader-worker", this.#databasePath);
    return this.#channel;
  }

  async close(): Promise<void> {
    await this.#channel?.close();
  }
}
