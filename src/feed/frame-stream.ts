import { Readable } from "node:stream";

/** How long a stream that has been ended may take to hand over what it had buffered. */
const GRACE_MS = 1000;

export type FrameSource = (signal: AbortSignal) => AsyncGenerator<string | Uint8Array>;

/** Pulls frames only as fast as its reader takes them, so a stalled reader holds one chunk and no more. */
export class FrameStream extends Readable {
  readonly #stop = new AbortController();
  readonly #frames: AsyncGenerator<string | Uint8Array>;

  constructor(source: FrameSource) {
    super();
    this.#frames = source(this.#stop.signal);
  }

  /** Ends it early: cleanly if the reader keeps up, and by force if not. */
  cutShort(): void {
    this.#stop.abort();
    setTimeout(() => this.destroy(), GRACE_MS).unref();
  }

  override _read(): void {
    this.#frames.next().then(
      ({ done, value }) => this.push(done || this.#stop.signal.aborted ? null : value),
      (error: Error) => this.destroy(error),
    );
  }

  override _destroy(error: Error | null, callback: (error: Error | null) => void): void {
    this.#stop.abort();
    this.#frames.return(undefined).catch(() => {});
    callback(error);
  }
}
