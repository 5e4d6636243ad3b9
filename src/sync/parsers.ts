import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { THREAD_HEAP } from "../model/thread-heap.ts";
import { collectGarbage, largeBuffersIn } from "../state/large-buffers.ts";
import type * as composer from "./compose-worker.ts";
import type * as worker from "./parse-worker.ts";
import type { Task } from "./task-worker.ts";

type Tasks = typeof worker;
type WritingTasks = typeof composer;

const PARSER = new URL("./parse-worker.js", import.meta.url).href;
const COMPOSER = new URL("./compose-worker.js", import.meta.url).href;
const RUNNER = new URL("./task-worker.js", import.meta.url).href;
const MAX_THREADS = 4;
const CLOSE_MS = 5000;

/** Two pools of parse threads, so that opening a message never queues behind a first sync. They take large buffers away. */
export class Parsers {
  /** The writer and the connections need a core too, and each thread compiles the parser anew. */
  readonly indexers: number = Math.min(Math.max(availableParallelism() - 1, 1), MAX_THREADS);
  readonly #indexing = pool(this.indexers, 1, 30_000);
  /** Its threads outlast a pause in reading, since starting one takes longer than any message does. */
  readonly #opening = pool(2, 0, 3_600_000);

  constructor() {
    // Loads the parser ahead of the first sync, which will report any fault in it.
    this.run("index", []).catch(() => {});
  }

  run<Name extends keyof Tasks>(name: Name, input: Parameters<Tasks[Name]>[0]): ReturnType<Tasks[Name]> {
    return runIn(name === "index" ? this.#indexing : this.#opening, { module: PARSER, name, input }) as ReturnType<
      Tasks[Name]
    >;
  }

  indexFetched(batch: worker.FetchedBatch): ReturnType<Tasks["indexFetched"]> {
    return this.#indexing.run(batch, { name: "indexFetched", filename: PARSER, transferList: batch.slabs });
  }

  write<Name extends keyof WritingTasks>(
    name: Name,
    input: Parameters<WritingTasks[Name]>[0],
  ): ReturnType<WritingTasks[Name]> {
    return runIn(this.#opening, { module: COMPOSER, name, input }) as ReturnType<WritingTasks[Name]>;
  }

  /**
   * Node 20 aborts the whole process if a thread is ended while it `require`s an ES module, as piscina does. So threads
   * load code only inside a task, and running tasks are let finish.
   */
  async close(): Promise<void> {
    const pools = [this.#indexing, this.#opening];
    // A task that outlasts `closeTimeout` is ended, and reported as an error of the pool.
    await Promise.all(pools.map((threads) => threads.on("error", () => {}).close({ force: true })));
  }
}

function runIn(threads: Piscina, task: Task): Promise<unknown> {
  const transferList = [...largeBuffersIn(task.input)];
  // The request or the download that brought it has left copies here.
  if (transferList.length > 0) setImmediate(collectGarbage);
  return threads.run(task, { name: "run", filename: RUNNER, transferList });
}

function pool(maxThreads: number, minThreads: number, idleTimeout: number): Piscina {
  return new Piscina({
    closeTimeout: CLOSE_MS,
    minThreads,
    maxThreads,
    idleTimeout,
    resourceLimits: THREAD_HEAP,
  });
}
