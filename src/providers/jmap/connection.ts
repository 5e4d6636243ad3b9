/**
 * Method calls and blobs for one account.
 *
 * - Every request stays within the session's limits.
 * - The session is read when first needed, and again after the server says that it has changed.
 */
import { ApiError } from "../../model/errors.ts";
import type { JmapConfig } from "../../model/provider-config.ts";
import { unavailable } from "../connection-errors.ts";
import { type Problem, problemError } from "./errors.ts";
import { Http, notJmapError, PROMPT_MS, type Reply, readAll, readJson } from "./http.ts";
import { Gate, inParallel } from "./parallel.ts";
import { CORE, MAIL, openSession, type Session, SUBMISSION } from "./session.ts";

/** Room in a request for all that is not its list of objects. */
const ENVELOPE_BYTES = 1000;
const PARALLEL_GETS = 2;
const PING_SECONDS = 30;

type Answer = { readonly methodResponses?: readonly [string, unknown, string][]; readonly sessionState?: string };

export type Call = readonly [method: string, args: object];

type CallOptions = {
  readonly silenceMs?: number;
  /** More calls for the same request, if the server has room for them. A call's id is its place, and their results are not read. */
  readonly followUps?: readonly Call[];
};

export type GetResult<Item> = { readonly state: string; readonly list: Item[]; readonly notFound?: string[] | null };

type Problems = Readonly<Record<string, Problem>> | null;
export type SetResult = {
  readonly created?: Readonly<Record<string, { readonly id: string }>> | null;
  readonly updated?: Readonly<Record<string, unknown>> | null;
  readonly destroyed?: readonly string[] | null;
  readonly notCreated?: Problems;
  readonly notUpdated?: Problems;
  readonly notDestroyed?: Problems;
};

export class Connection {
  readonly #http: Http;
  readonly #sessionUrl: string;
  readonly #requests = new Gate();
  #session: Promise<Session> | undefined;

  constructor(config: JmapConfig) {
    this.#http = new Http(config);
    this.#sessionUrl = config.sessionUrl;
  }

  session(): Promise<Session> {
    this.#session ??= openSession(this.#http, this.#sessionUrl).catch((error: unknown) => {
      this.#session = undefined;
      throw error;
    });
    return this.#session;
  }

  /** HTTP has no connection whose state would show that the server is within reach. */
  async probe(): Promise<void> {
    await this.call("Core/echo", {}, { silenceMs: PROMPT_MS });
  }

  async call<Result>(method: string, args: object, { silenceMs, followUps = [] }: CallOptions = {}): Promise<Result> {
    const { accountId, limits, state, url } = await this.session();
    const using = /^(Identity|EmailSubmission)\//.test(method) ? [CORE, MAIL, SUBMISSION] : [CORE, MAIL];
    const calls: Call[] = [[method, args], ...(followUps.length < limits.maxCallsInRequest ? followUps : [])];
    const methodCalls = calls.map(([name, given], id) => [name, { accountId, ...given }, String(id)]);
    const body = JSON.stringify({ using, methodCalls });
    const answer = await this.#requests.pass(limits.maxConcurrentRequests, async () =>
      readJson<Answer | null>(
        await this.#http.open(url("apiUrl"), { post: { type: "application/json", body }, silenceMs }),
      ),
    );
    if (answer?.sessionState !== state) this.#session = undefined;
    const [name, result] = answer?.methodResponses?.[0] ?? [];
    const isError = name === "error" && typeof (result as Problem | null)?.type === "string";
    if (isError) throw problemError(result as Problem);
    if (name !== method || typeof result !== "object" || result === null) throw notJmapError(url("apiUrl"));
    return result as Result;
  }

  /** The objects that exist, in no particular order. The server has said of each other id that it has none. */
  async getAll<Item>(type: string, ids: readonly string[], properties: readonly string[]): Promise<Item[]> {
    const lists: Item[][] = [];
    await inParallel(await this.batches(ids, "maxObjectsInGet"), PARALLEL_GETS, async (batch) => {
      const { list, notFound } = await this.call<GetResult<Item>>(`${type}/get`, { ids: batch, properties });
      if (list.length + (notFound?.length ?? 0) < new Set(batch).size)
        throw unavailable("listing", "The server's answer leaves out some of what was asked for.");
      lists.push(list);
    });
    return lists.flat();
  }

  /** Cuts a list into pieces that each fit one request. */
  async batches<Item>(
    items: readonly Item[],
    limit: "maxObjectsInGet" | "maxObjectsInSet",
    atMost: number = Infinity,
  ): Promise<Item[][]> {
    const { limits } = await this.session();
    const batches: Item[][] = [];
    let room = 0;
    for (const item of items) {
      const size = Buffer.byteLength(JSON.stringify(item)) + 1;
      const batch = batches.at(-1);
      if (batch && batch.length < Math.min(limits[limit], atMost) && size <= room) batch.push(item);
      else {
        batches.push([item]);
        room = limits.maxSizeRequest - ENVELOPE_BYTES;
      }
      room -= size;
    }
    return batches;
  }

  /** RFC 8620 6.1. Gives the blob's id. */
  async upload(message: Uint8Array): Promise<string> {
    const { limits, url } = await this.session();
    if (message.length > limits.maxSizeUpload)
      throw new ApiError("provider_error", `The server takes messages of up to ${limits.maxSizeUpload} bytes.`);
    const reply = await this.#http.open(url("uploadUrl"), { post: { type: "message/rfc822", body: message } });
    return (await readJson<{ blobId: string }>(reply)).blobId;
  }

  /** RFC 8620 6.2. Null if the blob is gone. */
  async download(blobId: string): Promise<Uint8Array | null> {
    const url = (await this.session()).url("downloadUrl", { blobId, name: "blob", type: "application/octet-stream" });
    try {
      return await readAll(await this.#http.open(url, { accept: "*/*", mayLeave: true }));
    } catch (error) {
      if (error instanceof ApiError && error.details?.status === 404) return null;
      throw error;
    }
  }

  /** RFC 8620 7.3. The pings keep a live stream under the limit on silence. */
  async events(): Promise<Reply> {
    const variables = { types: "Email,Mailbox", closeafter: "no", ping: String(PING_SECONDS) };
    return this.#http.open((await this.session()).url("eventSourceUrl", variables), { accept: "text/event-stream" });
  }

  close(): void {
    this.#http.close();
  }
}
