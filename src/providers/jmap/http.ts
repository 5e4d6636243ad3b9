/**
 * HTTP to one JMAP server.
 *
 * - Nothing goes out unencrypted, except to loopback for an account that is itself on loopback.
 * - Credentials go only where the account says: to the origin of `sessionUrl`, its provider's own domains, and `trustedDomains`.
 * - No request is repeated here: whether that is safe is for the caller to know.
 */
import { ApiError } from "../../model/errors.ts";
import { MAX_MESSAGE_BYTES } from "../../model/limits.ts";
import { isLoopbackHost } from "../../model/loopback.ts";
import type { JmapConfig } from "../../model/provider-config.ts";
import { unavailable } from "../connection-errors.ts";
import { networkError, statusError } from "./errors.ts";

const SILENCE_MS = 90_000;
/** For a request that costs the server nothing. */
export const PROMPT_MS = 15_000;
/** The server is silent for as long as an upload takes. */
const SLOWEST_UPLOAD_BYTES_PER_MS = 10;
const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** After the others, the request may have been carried out (RFC 9110 15.4). */
const POST_REDIRECTS = new Set([307, 308]);

/** Fastmail's session names regional hosts, and a domain of its own for downloads. */
const OWN_DOMAINS: Readonly<Record<string, readonly string[]>> = {
  "https://api.fastmail.com": ["fastmail.com", "fastmailusercontent.com"],
};

type Request = {
  readonly accept?: string;
  readonly post?: { readonly type: string; readonly body: string | Uint8Array };
  readonly silenceMs?: number;
  /** Follow a redirect to an origin that is not trusted, without the credentials. */
  readonly mayLeave?: boolean;
};

/** `body` must be read to its end, or left by `break`. */
export type Reply = { readonly url: URL; readonly type: string; readonly body: AsyncIterable<Uint8Array> };

export class Http {
  readonly #authorization: string;
  readonly #home: URL;
  readonly #trustedDomains: readonly string[];
  readonly #underWay = new Set<AbortController>();
  #closed = false;

  constructor({ sessionUrl, trustedDomains = [], auth }: JmapConfig) {
    this.#home = new URL(sessionUrl);
    this.#trustedDomains = [...trustedDomains, ...(OWN_DOMAINS[this.#home.origin] ?? [])].map((domain) =>
      domain.toLowerCase(),
    );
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
      (request.silenceMs ?? SILENCE_MS) + (request.post?.body.length ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS,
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
      const reply = {
        url: new URL(response.url),
        type: response.headers.get("content-type") ?? "",
        body: chunks(response),
      };
      if (response.ok) return reply;
      const text = (await readAll(reply)).toString();
      if (response.status === 401) this.requireTrusted(reply.url);
      throw statusError(response, text, url);
    } catch (error) {
      finish();
      throw networkError(error, url);
    }
  }

  close(): void {
    this.#closed = true;
    for (const control of this.#underWay) control.abort(closedError());
  }

  requireTrusted(url: URL): void {
    this.#requireEncrypted(url);
    if (this.#trusts(url)) return;
    const advice = `If that is your provider's, add ${url.hostname} to "trustedDomains".`;
    const message = `The server points to ${url.origin}, where the credentials do not go. ${advice}`;
    throw new ApiError("provider_error", message, { reason: "untrusted_origin", host: url.hostname });
  }

  #trusts({ origin, hostname }: URL): boolean {
    return origin === this.#home.origin || this.#trustedDomains.some((domain) => `.${hostname}`.endsWith(`.${domain}`));
  }

  #requireEncrypted({ protocol, hostname, host }: URL): void {
    const isLocal = isLoopbackHost(this.#home.hostname) && isLoopbackHost(hostname);
    if (protocol === "https:" || (protocol === "http:" && isLocal)) return;
    throw new ApiError("provider_error", `The server points to ${protocol}//${host}, which is not HTTPS.`, {
      reason: "tls",
    });
  }

  async #follow(
    first: URL,
    { accept = "application/json", post, mayLeave }: Request,
    signal: AbortSignal,
  ): Promise<Response> {
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      if (redirects > 0 && mayLeave) this.#requireEncrypted(url);
      else this.requireTrusted(url);
      const response = await fetch(url, {
        signal,
        redirect: "manual",
        headers: {
          accept,
          ...(this.#trusts(url) && { authorization: this.#authorization }),
          ...(post && { "content-type": post.type }),
        },
        ...(post && { method: "POST", body: post.body }),
      });
      const location = response.headers.get("location");
      if (location === null || !(post ? POST_REDIRECTS : REDIRECTS).has(response.status)) return response;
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
    if (size > MAX_MESSAGE_BYTES) {
      const message = `The answer from ${url.host} is over ${MAX_MESSAGE_BYTES / 2 ** 20} MB.`;
      throw new ApiError("provider_error", message, { reason: "refused" });
    }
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

function closedError(): ApiError {
  return unavailable("disconnected", "The connection to the server was closed.");
}
