/**
 * HTTP to one JMAP server.
 *
 * - Nothing goes out unencrypted, except to loopback for an account that is itself on loopback.
 * - Credentials go to the URL that is asked for, and follow a redirect only within its origin.
 * - No request is repeated here: whether that is safe is for the caller to know.
 */
import { ApiError } from "../../model/errors.ts";
import { MAX_MESSAGE_BYTES } from "../../model/limits.ts";
import { isLoopbackHost } from "../../model/loopback.ts";
import type { JmapConfig } from "../../model/provider-config.ts";
import { unavailable } from "../connection-errors.ts";
import { networkError, statusError } from "./errors.ts";

const SILENCE_MS = 90_000;
const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

type Request = {
  readonly accept?: string;
  readonly post?: { readonly type: string; readonly body: string | Uint8Array };
  readonly silenceMs?: number;
};

/** `body` must be read to its end, or left by `break`. */
export type Reply = { readonly url: URL; readonly headers: Headers; readonly body: AsyncIterable<Uint8Array> };

export class Http {
  readonly #authorization: string;
  readonly #isLocal: boolean;
  readonly #underWay = new Set<AbortController>();
  #closed = false;

  constructor({ sessionUrl, auth }: JmapConfig) {
    this.#isLocal = isLoopbackHost(new URL(sessionUrl).hostname);
    this.#authorization =
      "token" in auth
        ? `Bearer ${auth.token}`
        : `Basic ${Buffer.from(`${auth.username}:${auth.password}`).toString("base64")}`;
  }

  async open(url: URL, request: Request = {}): Promise<Reply> {
    if (this.#closed) throw closedError();
    const control = new AbortController();
    const silence = setTimeout(
      () => control.abort(unavailable("timeout", `${url.host} did not answer in time.`)),
      request.silenceMs ?? SILENCE_MS,
    );
    this.#underWay.add(control);
    const finish = (): void => {
      clearTimeout(silence);
      this.#underWay.delete(control);
    };
    async function* chunks({ body }: Response): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of body ?? []) {
          silence.refresh();
          yield chunk;
        }
      } catch (error) {
        throw networkError(error, url);
      } finally {
        finish();
      }
    }
    try {
      const response = await this.#follow(url, request, control.signal);
      const reply = { url: new URL(response.url), headers: response.headers, body: chunks(response) };
      if (response.ok) return reply;
      const text = (await readAll(reply)).toString();
      throw response.status === 401 && reply.url.origin !== url.origin
        ? movedError(reply.url)
        : statusError(response, text, url);
    } catch (error) {
      finish();
      throw networkError(error, url);
    }
  }

  close(): void {
    this.#closed = true;
    for (const control of this.#underWay) control.abort(closedError());
  }

  async #follow(first: URL, { accept = "application/json", post }: Request, signal: AbortSignal): Promise<Response> {
    let url = first;
    let trusted = true;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      if (url.protocol !== "https:" && !(url.protocol === "http:" && this.#isLocal && isLoopbackHost(url.hostname)))
        throw new ApiError("provider_error", `The server points to ${url.origin}, which is not HTTPS.`, {
          reason: "tls",
        });
      trusted &&= url.origin === first.origin;
      if (post && !trusted) throw movedError(url);
      const response = await fetch(url, {
        signal,
        redirect: "manual",
        headers: {
          accept,
          ...(trusted && { authorization: this.#authorization }),
          ...(post && { "content-type": post.type }),
        },
        ...(post && { method: "POST", body: post.body }),
      });
      const location = response.headers.get("location");
      // A 303 says that the request was carried out (RFC 9110 15.4.4).
      if (location === null || !REDIRECTS.has(response.status) || (post && response.status === 303)) return response;
      await response.body?.cancel();
      url = new URL(location, url);
    }
    throw new ApiError("provider_error", `${first.host} redirects too often.`, { reason: "redirect" });
  }
}

export async function readAll({ url, body }: Reply): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES)
      throw new ApiError("provider_error", `${url.host} sent over ${MAX_MESSAGE_BYTES} bytes.`, { reason: "size" });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJson<Body>(reply: Reply): Promise<Body> {
  const text = (await readAll(reply)).toString();
  try {
    return JSON.parse(text) as Body;
  } catch {
    throw notJmapError(reply.url);
  }
}

export function notJmapError({ host }: URL): ApiError {
  const advice = 'Check "sessionUrl": on most servers its path is /.well-known/jmap.';
  return new ApiError("provider_error", `${host} did not answer as a JMAP server. ${advice}`, { reason: "protocol" });
}

function movedError({ origin, pathname }: URL): ApiError {
  const advice = 'Credentials do not follow it there. If you trust that address, give it as "sessionUrl".';
  return new ApiError("provider_error", `The server redirects to ${origin}${pathname}. ${advice}`, {
    reason: "redirect",
  });
}

function closedError(): ApiError {
  return unavailable("disconnected", "The connection to the server was closed.");
}
