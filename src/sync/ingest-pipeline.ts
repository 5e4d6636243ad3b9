import type { Packed } from "../model/records.ts";
import type { Fetched } from "../providers/provider.ts";
import type { SyncContext } from "./context.ts";
import { pack } from "./pack.ts";
import type { FetchedBatch } from "./parse-worker.ts";

const PART_MESSAGES = 20;
const BATCH_MESSAGES = 500;
const BATCH_BYTES = 4 * 1024 * 1024;
const BATCHES_IN_FLIGHT = 3;

/** Fetching, parsing and writing overlap. Batches are written in order, and only a few are in memory at once. */
export class IngestPipeline {
  readonly #context: SyncContext;
  readonly #collectionId: number;
  readonly #inFlight: Promise<void>[] = [];
  readonly #loose: Fetched[] = [];
  readonly #parts: Packed<Fetched[]>[] = [];
  readonly #failed: string[] = [];
  #messages = 0;
  #bytes = 0;

  constructor(context: SyncContext, collectionId: number) {
    this.#context = context;
    this.#collectionId = collectionId;
  }

  /** Waits while the pipeline is full. A failure to store is left for `flush` and `drain` to throw. */
  async add(fetched: Fetched): Promise<void> {
    this.#bytes += "bytes" in fetched ? fetched.bytes.length : 0;
    this.#messages += 1;
    if (this.#loose.push(fetched) === PART_MESSAGES) this.#packLoose();
    if (this.#messages < BATCH_MESSAGES && this.#bytes < BATCH_BYTES) return;
    this.#submit();
    await this.#inFlight.at(-BATCHES_IN_FLIGHT)?.catch(() => {});
  }

  addFailed(remoteIds: Iterable<string>): void {
    this.#failed.push(...remoteIds);
  }

  /** Sends off what it has, without waiting for it to be stored. */
  async flush(): Promise<void> {
    this.#submit();
    while (this.#inFlight.length >= BATCHES_IN_FLIGHT) await this.#inFlight.shift();
  }

  async drain(): Promise<void> {
    this.#submit();
    await Promise.all(this.#inFlight.splice(0));
  }

  /** Packed early, the provider's many small buffers are freed by the next minor collection. */
  #packLoose(): void {
    if (this.#loose.length > 0) this.#parts.push(pack(this.#loose.splice(0)));
  }

  #submit(): void {
    this.#packLoose();
    if (this.#parts.length + this.#failed.length === 0) return;
    const stored = this.#store({ parts: this.#parts.splice(0), failed: this.#failed.splice(0) }, this.#inFlight.at(-1));
    stored.catch(() => {});
    this.#inFlight.push(stored);
    this.#messages = 0;
    this.#bytes = 0;
  }

  async #store(batch: FetchedBatch, previous: Promise<void> | undefined): Promise<void> {
    const result = await this.#context.parsers.indexFetched(batch);
    await previous;
    await this.#context.state.write.ingest(this.#collectionId, result);
  }
}
