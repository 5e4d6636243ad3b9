import { Channel } from "./channel.ts";

/** Reader threads, started when first needed and each lent to one caller at a time. */
export class ReaderPool {
  readonly #databasePath: string;
  readonly #size: number;
  readonly #all: Channel[] = [];
  readonly #free: Channel[] = [];
  readonly #queue: ((channel: Channel) => void)[] = [];

  constructor(databasePath: string, size: number) {
    this.#databasePath = databasePath;
    this.#size = size;
  }

  async use<Result>(work: (channel: Channel) => Promise<Result>): Promise<Result> {
    const channel =
      this.#free.pop() ?? this.#start() ?? (await new Promise<Channel>((resolve) => this.#queue.push(resolve)));
    try {
      return await work(channel);
    } finally {
      const next = this.#queue.shift();
      if (next) next(channel);
      else this.#free.push(channel);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((channel) => channel.close()));
  }

  #start(): Channel | undefined {
    if (this.#all.length >= this.#size) return undefined;
    const channel = new Channel("reader-worker", this.#databasePath);
    this.#all.push(channel);
    return channel;
  }
}
