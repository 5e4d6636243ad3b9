import { Worker } from "node:worker_threads";
import { ApiError } from "../../model/errors.ts";
import { THREAD_HEAP } from "../../model/thread-heap.ts";
import { largeBuffersIn } from "../large-buffers.ts";
import { type Call, isPacked, type Reply } from "./protocol.ts";

type Waiting = { readonly resolve: (value: unknown) => void; readonly reject: (error: unknown) => void };

/** Calls to one worker thread, answered in order. */
export class Channel {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, Waiting>();
  #lastId = 0;
  #ended: Error | null = null;

  constructor(script: "writer-worker" | "reader-worker", databasePath: string, onSeq?: (seq: number) => void) {
    this.#worker = new Worker(new URL(`./${script}.js`, import.meta.url), {
      workerData: databasePath,
      resourceLimits: THREAD_HEAP,
    });
    this.#worker.on("message", (reply: Reply) => {
      if (reply.seq !== undefined) onSeq?.(reply.seq);
      this.#settle(reply);
    });
    // A store thread that dies has left the daemon unable to keep its promises, so nothing catches its "error".
    this.#worker.on("exit", () => this.#end());
  }

  call(operation: string, args: readonly unknown[] = []): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      const call: Call = { id: ++this.#lastId, operation, args };
      this.#worker.postMessage(call, [...args.filter(isPacked), ...largeBuffersIn(args)]);
      this.#waiting.set(call.id, { resolve, reject });
    });
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #settle(reply: Reply): void {
    const waiting = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if ("value" in reply) waiting?.resolve(reply.value);
    else
      waiting?.reject("refusal" in reply ? ApiError.fromBody(reply.refusal) : Object.assign(new Error(), reply.fault));
  }

  #end(): void {
    this.#ended = new Error("The store is closed.");
    for (const { reject } of this.#waiting.values()) reject(this.#ended);
    this.#waiting.clear();
  }
}
