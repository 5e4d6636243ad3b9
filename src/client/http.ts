import createFetchClient from "openapi-fetch";
import type { ApiErrorBody } from "../model/error-body.ts";
import { ApiError, type ErrorCode } from "../model/errors.ts";
import type { components, paths } from "./generated/openapi.ts";

export type Schemas = components["schemas"];

export type ClientOptions = {
  /** The daemon's address, such as `http://127.0.0.1:7325`. */
  readonly url: string;
  /** Leave it out for a daemon that runs with `--no-auth`. */
  readonly token?: string;
  readonly fetch?: (request: Request, init: RequestInit) => Promise<Response>;
};

type Method = "get" | "post" | "put" | "patch" | "delete";
type PathOf<Verb extends Method> = {
  [Path in keyof paths]: paths[Path][Verb] extends { responses: unknown } ? Path : never;
}[keyof paths];

type Upload = { body: string | Uint8Array | Blob };

type BodyOf<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? Content extends { "application/json": infer Json }
    ? { body: Json }
    : Upload & { contentType: keyof Content }
  : Operation extends { requestBody?: { content: { "application/json": infer Json } } }
    ? { body?: Json }
    : unknown;

type InputOf<Operation> = (Operation extends { parameters: infer Given } ? Omit<Given, "header" | "cookie"> : never) &
  BodyOf<Operation> & { signal?: AbortSignal; headers?: Record<string, string> };

/** The input may be left out where nothing in it is required. */
type Arguments<Operation> =
  object extends InputOf<Operation> ? [input?: InputOf<Operation>] : [input: InputOf<Operation>];

type ResultOf<Operation> = Operation extends { responses: infer Responses }
  ? Responses[keyof Responses & (200 | 201 | 202 | 204)] extends { content: infer Content }
    ? Content extends { "application/json": infer Json }
      ? Json
      : string
    : undefined
  : never;

type Call<Verb extends Method> = <Path extends PathOf<Verb>>(
  path: Path,
  ...input: Arguments<paths[Path][Verb]>
) => Promise<ResultOf<paths[Path][Verb]>>;

/** Each call gives the reply's body, and throws `ApiError` or `ConnectionError`. */
export type Client = { readonly [Verb in Method]: Call<Verb> } & {
  /** A GET whose body is left unread: for raw messages, attachments and streams. */
  readonly open: <Path extends PathOf<"get">>(path: Path, ...input: Arguments<paths[Path]["get"]>) => Promise<Response>;
};

/** No answer came from the daemon, so a request that changes something may or may not have been carried out. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
}

type Input = {
  readonly path?: Record<string, string>;
  readonly query?: object;
  readonly body?: unknown;
  readonly contentType?: string;
  readonly signal?: AbortSignal;
  readonly headers?: Record<string, string>;
};

type Send = (method: Method, path: string, init: object) => Promise<{ error?: unknown; response: Response }>;

/** What a proxy in front of the daemon may answer, and would answer again. */
const PROXY_REFUSALS: Record<number, ErrorCode> = { 401: "unauthorized", 403: "forbidden", 413: "too_large" };

export function createClient({ url, token, fetch = globalThis.fetch }: ClientOptions): Client {
  const baseUrl = baseUrlOf(url);
  const send = createFetchClient<paths>({ baseUrl, headers: authorization(token) }).request as Send;

  /** Whatever breaks the exchange is a `ConnectionError`, unless the caller gave up. */
  const overNetwork = <Result>(exchange: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> =>
    exchange.catch((cause: unknown) => {
      signal?.throwIfAborted();
      throw new ConnectionError(`No answer from letterd at ${baseUrl}.`, { cause });
    });

  const request = async (method: Method, route: string, input: Input = {}): Promise<Response> => {
    const { path, query, body, contentType, signal, headers } = input;
    checkPathValues(path ?? {});
    const exchange = send(method, route, {
      params: { path, query },
      body,
      signal,
      // Node holds a Request's signal weakly, so an abort could be lost once the Request has been collected.
      fetch: (prepared: Request) => fetch(prepared, { signal }),
      parseAs: "stream",
      headers: { ...headers, ...(contentType && { "content-type": contentType }) },
      ...(contentType && { bodySerializer: (upload: unknown) => upload }),
    });
    const { error, response } = await overNetwork(exchange, signal);
    if (response.ok) return response;
    if (isErrorBody(error)) throw ApiError.fromBody(error);
    const message = `${baseUrl} answered ${response.status}, and not as letterd does.`;
    const code = PROXY_REFUSALS[response.status];
    throw code ? new ApiError(code, message) : new ConnectionError(message);
  };

  const call =
    (method: Method) =>
    async (route: string, input?: Input): Promise<unknown> => {
      const response = await request(method, route, input);
      if (response.status === 204) return undefined;
      const isJson = response.headers.get("content-type")?.startsWith("application/json");
      const isDownload = response.headers.has("content-disposition");
      return overNetwork(isJson && !isDownload ? response.json() : response.text(), input?.signal);
    };

  return {
    get: call("get"),
    post: call("post"),
    put: call("put"),
    patch: call("patch"),
    delete: call("delete"),
    open: (route: string, input?: Input) => request("get", route, input),
  } as Client;
}

function baseUrlOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (parsed?.protocol !== "http:" && parsed?.protocol !== "https:")
    throw new ApiError("invalid_request", "The daemon's address must look like http://127.0.0.1:7325.");
  return parsed.origin + parsed.pathname.replace(/(\/v1)?\/*$/, "");
}

/** Checked here because the error of `Headers` would quote the token. */
function authorization(token: string | undefined): Record<string, string> {
  const trimmed = token?.trim();
  if (!trimmed) return {};
  if (/[^!-~]/.test(trimmed)) throw new ApiError("unauthorized", "This is not a letterd token. Copy it again.");
  return { authorization: `Bearer ${trimmed}` };
}

/** A URL resolves dot segments, which would send the request to another route. */
function checkPathValues(values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) {
    if (/^\.{0,2}$/.test(value ?? "")) throw new ApiError("invalid_request", `"${name}" is not a valid id.`);
  }
}

function isErrorBody(body: unknown): body is ApiErrorBody {
  const { code, message } = (body ?? {}) as Partial<ApiErrorBody>;
  return typeof code === "string" && typeof message === "string";
}
