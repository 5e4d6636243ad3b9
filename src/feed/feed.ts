import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { ApiError } from "../model/errors.ts";
import type { StreamRequest } from "../model/events.ts";
import { forbidden, type Grant, isWithin, requireAction } from "../model/grant.ts";
import type { State } from "../state/index.ts";
import { type FrameSource, FrameStream } from "./frame-stream.ts";
import { liveFrames } from "./live.ts";
import { LogTail } from "./log-tail.ts";

type Reader = { readonly grant: Grant; readonly finite: boolean; stream?: FrameStream; ended?: boolean };

/** For each token. A finite stream holds a file until it has been read. */
const MAX_LIVE_STREAMS = 2000;
const MAX_FINITE_STREAMS = 32;
const EXPIRY_CHECK_MS = 250;

/** Delivers the event log. No stream outlives its token. */
export class Feed {
  readonly #state: State;
  readonly #tail: LogTail;
  readonly #spoolDirectory: string;
  readonly #readers = new Set<Reader>();
  readonly #expiryCheck = setInterval(
    () => this.#end(({ expiresAt }) => expiresAt !== null && expiresAt <= Date.now()),
    EXPIRY_CHECK_MS,
  ).unref();

  constructor(state: State, head: number, spoolDirectory: string) {
    this.#state = state;
    this.#tail = new LogTail(state, head);
    this.#spoolDirectory = spoolDirectory;
  }

  get openStreams(): number {
    return this.#readers.size;
  }

  async open(grant: Grant, request: StreamRequest): Promise<Readable> {
    requireAction(grant, "read");
    if (grant.queries.length > 0) throw forbidden("A token with a query caveat cannot follow events.");
    const reader = this.#admit(grant, request.mode !== "live");
    const path = join(this.#spoolDirectory, randomUUID());
    const release = async (): Promise<void> => {
      this.#readers.delete(reader);
      if (reader.finite) await rm(path, { force: true }).catch(() => {});
    };
    try {
      reader.stream = new FrameStream(await this.#source(await this.#viewer(grant, request), request, path)).once(
        "close",
        release,
      );
      if (reader.ended) reader.stream.cutShort();
      return reader.stream;
    } catch (error) {
      await release();
      throw error;
    }
  }

  /** Ends the streams of a revoked token, and of all that came from it. */
  endWithin(holder: string): void {
    this.#end((grant) => isWithin(grant.holder, holder));
  }

  close(): void {
    clearInterval(this.#expiryCheck);
    this.#end(() => true);
  }

  #admit(grant: Grant, finite: boolean): Reader {
    const limit = finite ? MAX_FINITE_STREAMS : MAX_LIVE_STREAMS;
    const open = [...this.#readers].filter(
      (reader) => reader.finite === finite && reader.grant.tokenId === grant.tokenId,
    );
    if (open.length >= limit)
      throw new ApiError("conflict", `A token can have at most ${limit} such streams open. Close one first.`);
    const reader = { grant, finite };
    this.#readers.add(reader);
    return reader;
  }

  async #viewer(grant: Grant, request: StreamRequest): Promise<Grant> {
    if (grant.mailboxId === null || request.mode === "snapshot" || request.afterSeq === undefined) return grant;
    return { ...grant, formerMail: await this.#state.scan.formerMailOf(grant, request.afterSeq) };
  }

  async #source(grant: Grant, request: StreamRequest, path: string): Promise<FrameSource> {
    if (request.mode === "live") {
      const subscription = {
        grant,
        filter: request.filter,
        afterSeq: request.afterSeq ?? this.#tail.head,
        settings: await this.#state.read.settings(),
      };
      return (signal) => liveFrames(this.#tail, subscription, signal);
    }
    if (request.mode === "snapshot") await this.#state.bulk.spoolSnapshot(grant, request.scope, path);
    else await this.#state.bulk.spoolCatchUp(grant, request.filter, request.afterSeq, path);
    return async function* (): AsyncGenerator<Uint8Array> {
      yield* createReadStream(path);
    };
  }

  #end(isOver: (grant: Grant) => boolean): void {
    for (const reader of this.#readers) {
      if (reader.ended || !isOver(reader.grant)) continue;
      reader.ended = true;
      reader.stream?.cutShort();
    }
  }
}
