import type { Fetched } from "../providers/provider.ts";
import type { SyncContext } from "./context.ts";

const BATCH_MESSAGES = 500;
const BATCH_BYTES = 4 * 1024 * 1024;
const BATCHES_IN_FLIGHT = 3;

/** Fetching, parsing and writing overlap. Batches are written in order, and only a few are in memory at once. */
export class IngestPipeline {
  readonly #context: SyncContext;
  readonly #collectionId: number;
  readonly #inFlight: Promise<void>[] = [];
  #batch: Fetched[] = [];
  #failed: string[] = [];
  #bytes = 0;

  constructor(context: SyncContext, collectionId: number) {
    this.#context = context;
    this.#collectionId = collectionId;
  }

  /** Waits while the pipeline is full. A failure to store is left for `flush` and `drain` to throw. */
  async add(fetched: Fetched): Promise<void> {
    this.#bytes += "bytes" in fetched ? fetched.bytes.length : 0;
    if (this.#batch.push(fetched) < BATCH_MESSAGES && this.#bytes < BATCH_BYTES) return;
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

  #submit(): void {
    if (this.#batch.length + this.#failed.length === 0) return;
    const stored = this.#store(this.#batch, this.#failed, this.#inFlight.at(-1));
    stored.catch(() => {});
    this.#inFlight.push(stored);
    this.#batch = [];
    this.#failed = [];
    this.#bytes = 0;
  }

  async #store(
    batch: readonly Fetched[],
    failed: readonly string[],
    previous: Promise<void> | undefined,
  ): Promise<void> {
    const { parsers, state } = this.#context;
    const messages = batch.filter((fetched) => "copy" in fetched);
    const indexed = await parsers.run(
      "index",
      messages.map(({ bytes, skeleton, size }) => ({ bytes, skeleton, size })),
    );
    const fetched = messages.flatMap(({ copy }, index) => (indexed[index] ? [{ copy, message: indexed[index] }] : []));
    const deleted = batch.flatMap((item) => ("deletedId" in item ? item.deletedId : []));
    await previous;
    await state.write.ingest(this.#collectionId, { fetched, deleted, failed });
  }
}
