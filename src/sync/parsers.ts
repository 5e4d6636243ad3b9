import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type * as composer from "./compose-worker.ts";
import type * as worker from "./parse-worker.ts";

type Tasks = typeof worker;
type WritingTasks = typeof composer;

const COMPOSER = new URL("./compose-worker.js", import.meta.url).href;
const MAX_THREADS = 4;
const IDLE_MS = 30_000;

/** Two pools of parse threads, so that opening a message never queues behind a first sync. */
export class Parsers {
  readonly #indexing = pool(Math.min(availableParallelism(), MAX_THREADS), 1);
  readonly #opening = pool(2, 0);

  run<Name extends keyof Tasks>(name: Name, input: Parameters<Tasks[Name]>[0]): ReturnType<Tasks[Name]> {
    return (name === "index" ? this.#indexing : this.#opening).run(input, { name }) as ReturnType<Tasks[Name]>;
  }

  write<Name extends keyof WritingTasks>(
    name: Name,
    input: Parameters<WritingTasks[Name]>[0],
  ): ReturnType<WritingTasks[Name]> {
    return this.#opening.run(input, { name, filename: COMPOSER }) as ReturnType<WritingTasks[Name]>;
  }

  async close(): Promise<void> {
    await Promise.all([this.#indexing.destroy(), this.#opening.destroy()]);
  }
}

function pool(maxThreads: number, minThreads: number): Piscina {
  return new Piscina({
    filename: new URL("./parse-worker.js", import.meta.url).href,
    minThreads,
    maxThreads,
    idleTimeout: IDLE_MS,
  });
}
