import { setMaxListeners } from "node:events";
import { createClient } from "../../dist/client/index.js";

/** A seq that no daemon has handed out, since each starts from the clock. */
export const FOREIGN_SEQ = 1;

/** A valve that is open until `shut`. */
function valve() {
  let opened = Promise.resolve();
  let open = null;
  return {
    passed: () => opened,
    shut() {
      if (!open) opened = new Promise((resolve) => (open = resolve));
    },
    open() {
      open?.();
      open = null;
    },
  };
}

/**
 * The library's client on a connection that the test controls. Every answer is the real daemon's.
 *
 * Its valves hold back new `requests`, the `acceptances` of commands, other `replies`, and the `frames` of streams.
 */
export function clientLink(url, token) {
  const valves = { requests: valve(), acceptances: valve(), replies: valve(), frames: valve() };
  const seen = [];
  let connections = new AbortController();
  let expiring = false;
  let heldReplies = 0;

  async function send(request, { signal }) {
    await valves.requests.passed();
    const target = new URL(request.url);
    const isStream = target.pathname === "/v1/events";
    const mode = isStream ? (target.searchParams.get("mode") ?? "live") : undefined;
    if (expiring && target.searchParams.has("afterSeq")) {
      target.searchParams.set("afterSeq", FOREIGN_SEQ);
      expiring = false;
    }
    seen.push({ method: request.method, path: target.pathname, mode });
    const { method, headers } = request;
    const body = request.body && (await request.arrayBuffer());
    const exchange = new AbortController();
    const cut = connections.signal;
    setMaxListeners(0, cut);
    for (const source of [signal, cut]) source?.addEventListener("abort", () => exchange.abort(), { once: true });
    if (signal?.aborted) exchange.abort();
    const response = await fetch(target, { method, headers, body, signal: exchange.signal });
    if (isStream && response.ok) {
      const transform = async (chunk, stream) => {
        await valves.frames.passed();
        if (!cut.aborted) stream.enqueue(chunk);
      };
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
    }
    heldReplies += 1;
    await valves[response.status === 202 ? "acceptances" : "replies"].passed();
    heldReplies -= 1;
    cut.throwIfAborted();
    return response;
  }

  function cut() {
    connections.abort();
    connections = new AbortController();
  }

  return {
    client: createClient({ url, token, fetch: send }),
    ...valves,
    /** `{method, path, mode}` of each request so far. */
    seen,
    heldReplies: () => heldReplies,
    /** The modes of the streams opened so far. */
    modes: () => seen.flatMap(({ mode }) => mode ?? []),
    /** Breaks every exchange that is under way. */
    cut,
    /** Breaks them, and holds new ones until `requests.open()`. */
    goAway() {
      valves.requests.shut();
      cut();
    },
    /** Breaks them, and has the daemon answer the next resumption with an `expired` gap. */
    expire() {
      expiring = true;
      cut();
    },
  };
}
