import { setImmediate as nextTurn } from "node:timers/promises";
import type { Packed } from "../model/records.ts";
import type { Fetched } from "../providers/provider.ts";
import type { FetchResult } from "../state/index.ts";
import type { SyncContext } from "./context.ts";
import type { FetchedBatch } from "./parse-worker.ts";

const BATCH_MESSAGES = 500;
const BATCH_BYTES = 4 * 1024 * 1024;
/** A provider may have megabytes buffered, and reading them in one turn of the event loop would hold up requests. */
const MESSAGES_PER_TURN = 20;
const BATCHES_PER_COMMIT = 3;
const BATCHES_IN_FLIGHT = 2 * BATCHES_PER_COMMIT + 1;

type Unwritten = { readonly failed: string[]; parts?: Packed<FetchResult[]>[] };

/** Fetching, parsing and writing overlap. Batches are written in order, and only a few are in memory at once. */
export class IngestPipeline {
  readonly #context: SyncContext;
  readonly #collectionId: number;
  readonly #inFlight: Promise<void>[] = [];
  /** One batch for each parser and one more: enough to keep them busy. */
  readonly #parsing: Promise<unknown>[] = [];
  readonly #unwritten: Unwritten[] = [];
  readonly #fetched: Fetched[] = [];
  readonly #failed: string[] = [];
  /** Holds the batch's mail, so that the provider's many small buffers die young, and moves to a parser uncopied. */
  #slab: Buffer<ArrayBuffer> | undefined;
  #bytes = 0;

  constructor(context: SyncContext, collectionId: number) {
    this.#context = context;
    this.#collectionId = collectionId;
  }

  /** Waits while the pipeline is full. A failure to store is left for `flush` and `drain` to throw. */
  async add(fetched: Fetched): Promise<void> {
    const length = "bytes" in fetched ? fetched.bytes.length : 0;
    const isFull = this.#fetched.length === BATCH_MESSAGES || this.#bytes + length > BATCH_BYTES;
    if (isFull) this.#submit();
    this.#fetched.push("bytes" in fetched ? { ...fetched, bytes: this.#intoSlab(fetched.bytes) } : fetched);
    if (isFull)
      await Promise.allSettled([
        this.#inFlight.at(-BATCHES_IN_FLIGHT),
        this.#parsing.at(-1 - this.#context.parsers.indexers),
      ]);
    else if (this.#fetched.length % MESSAGES_PER_TURN === 0) await nextTurn();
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

  #intoSlab(bytes: Uint8Array): Uint8Array {
    this.#slab ??= Buffer.allocUnsafeSlow(Math.max(bytes.length, BATCH_BYTES));
    this.#slab.set(bytes, this.#bytes);
    this.#bytes += bytes.length;
    return this.#slab.subarray(this.#bytes - bytes.length, this.#bytes);
  }

  #submit(): void {
    if (this.#fetched.length + this.#failed.length === 0) return;
    const slabs = this.#slab ? [this.#slab.buffer] : [];
    const stored = this.#store(
      { fetched: this.#fetched.splice(0), slabs },
      this.#failed.splice(0),
      this.#inFlight.at(-1),
    );
    stored.catch(() => {});
    this.#inFlight.push(stored);
    this.#slab = undefined;
    this.#bytes = 0;
  }

  /**
   * A commit rewrites a page of each index for almost every message, however few it has. So a writer that has fallen
   * behind takes the batches that are ready in one.
   */
  async #store(batch: FetchedBatch, failed: string[], previous: Promise<void> | undefined): Promise<void> {
    const unwritten: Unwritten = { failed };
    this.#unwritten.push(unwritten);
    const { parsers } = this.#context;
    const parsing = parsers.indexFetched(batch);
    if (this.#parsing.push(parsing) > parsers.indexers + 1) this.#parsing.shift();
    unwritten.parts = await parsing;
    // After a failure nothing more is written, while the rest of the request still comes.
    await previous?.catch((error: unknown) => {
      delete unwritten.parts;
      throw error;
    });
    if (this.#unwritten[0] !== unwritten) return;
    let ready = 1;
    while (ready < BATCHES_PER_COMMIT && this.#unwritten[ready]?.parts) ready += 1;
    const taken = this.#unwritten.splice(0, ready);
    await this.#context.state.write.ingest(
      this.#collectionId,
      taken.flatMap((each) => each.failed),
      ...taken.flatMap((each) => each.parts ?? []),
    );
  }
}
