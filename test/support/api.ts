import { createParser } from "eventsource-parser";
import { expect } from "vitest";
import { checkFrame, checkResponse } from "./contracts.ts";

/** A client of /v1 with one token. `url` may be a function, for a daemon that is restarted on another port. */
export function apiClient(url, token) {
  const send = (method, path, { body, query = {}, headers = {}, signal } = {}) => {
    const target = new URL(`${typeof url === "function" ? url() : url}/v1${path}`);
    for (const [name, value] of Object.entries(query)) if (value != null) target.searchParams.append(name, value);
    const isJson = body !== undefined && !(body instanceof Uint8Array) && typeof body !== "string";
    return fetch(target, {
      method,
      signal,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(isJson && { "content-type": "application/json" }),
        ...headers,
      },
    });
  };

  /** Gives `{status, headers, body}` whatever the status. The body is parsed if it is JSON, and bytes if not. */
  const request = async (method, path, options) => {
    const response = await send(method, path, options);
    const { status, headers } = response;
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = headers.get("content-type")?.startsWith("application/json") && !headers.has("content-disposition");
    const body = isJson ? JSON.parse(bytes.toString()) : bytes;
    checkResponse(method, response.url, status, headers.get("content-type"), body);
    return { status, headers, body };
  };

  const succeed = async (method, path, options) => {
    const { status, body } = await request(method, path, options);
    if (status >= 400) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  };

  /** Opens /events. `frames` grows with `{name, id, data}`; `events(topic)` gives the domain events among them. */
  const stream = async (query = {}, headers = {}) => {
    const controller = new AbortController();
    const response = await send("GET", "/events", { query, headers, signal: controller.signal });
    if (response.status !== 200) throw new Error(`GET /events answered ${response.status}: ${await response.text()}`);
    const frames = [];
    const parser = createParser({
      onEvent: ({ event, id, data }) =>
        checkFrame(frames[frames.push({ name: event, id, data: JSON.parse(data) }) - 1]),
    });
    const ended = (async () => {
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      const next = () => reader.read().catch(() => ({ done: true }));
      for (let chunk = await next(); !chunk.done; chunk = await next()) parser.feed(chunk.value);
      return frames;
    })();
    const events = (topic) =>
      frames.filter(({ name, data }) => !name && data.topic === (topic ?? data.topic)).map(({ data }) => data);
    return {
      frames,
      events,
      /** Resolves to all frames once the stream is over. */
      ended,
      /** Waits until everything up to `seq` has come. */
      reach: (seq) => expect.poll(() => frames.at(-1)?.data.seq ?? 0).toBeGreaterThanOrEqual(seq),
      close: () => controller.abort(),
    };
  };

  const get = (path, query) => succeed("GET", path, { query });
  return {
    token,
    request,
    stream,
    get,
    post: (path, body) => succeed("POST", path, { body }),
    put: (path, body) => succeed("PUT", path, { body }),
    patch: (path, body) => succeed("PATCH", path, { body }),
    delete: (path, query) => succeed("DELETE", path, { query }),
    /** The items of every page. */
    all: async (path, query) => {
      const items = [];
      for (let cursor; cursor !== null; ) {
        const page = await get(path, { limit: 500, ...query, cursor });
        items.push(...page.items);
        cursor = page.nextCursor;
      }
      return items;
    },
    seq: async () => (await get("/accounts")).seq,
  };
}
