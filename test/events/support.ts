import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { createParser } from "eventsource-parser";

export const EXPIRED = { name: "gap", id: undefined, data: { reason: "expired", recovery: "snapshot" } };
export const LAGGED = { name: "gap", id: undefined, data: { reason: "lagged", recovery: "catch-up" } };

/** All frames of a stream that ends by itself. */
export async function framesOf(api, query) {
  return (await api.stream(query)).ended;
}

/** The stored events after `afterSeq`, as a live stream's backlog has them. */
export async function backlog(api, afterSeq, filter = {}) {
  const seq = await api.seq();
  const stream = await api.stream({ afterSeq, ...filter });
  await stream.reach(seq);
  stream.close();
  return stream.events();
}

export async function catchUp(api, afterSeq, filter = {}) {
  const frames = await framesOf(api, { mode: "catch-up", afterSeq, ...filter });
  return frames.filter(({ name }) => !name).map(({ data }) => data);
}

export async function snapshot(api, accountId, objectType, filter = {}) {
  const frames = await framesOf(api, { mode: "snapshot", accountId, objectType, ...filter });
  return { begin: frames[0].data, assertions: frames.slice(1, -1).map(({ data }) => data), end: frames.at(-1).data };
}

export function payloads(events, topic = "message.changed") {
  return events.filter((event) => event.topic === topic).map(({ payload }) => payload);
}

/** Opens a stream and reads none of it. The function that it gives reads the rest. */
export async function stalledStream({ url, api }, query) {
  const request = get(`${url}/v1/events?${new URLSearchParams(query)}`, {
    headers: { authorization: `Bearer ${api.token}` },
    agent: false,
  });
  const [response] = await once(request, "response");
  return async () => {
    const frames = [];
    const parser = createParser({
      onEvent: ({ event, id, data }) => frames.push({ name: event, id, data: JSON.parse(data) }),
    });
    parser.feed(await text(response));
    return frames;
  };
}
