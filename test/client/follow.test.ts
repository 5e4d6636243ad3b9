import { expect, onTestFinished, test } from "vitest";
import { ConnectionError, createClient, followEvents, readSnapshot } from "../../dist/client/index.js";
import { backlog, payloads } from "../events/support.ts";
import { startProxy } from "../lab/proxy.ts";
import { clientLink, FOREIGN_SEQ } from "../support/client-link.ts";
import { localScenes, numbered } from "../support/local-scene.ts";

const scene = localScenes();

function follow(client, options) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const [events, states] = [[], []];
  let seq = 0;
  const done = followEvents(client, {
    signal: stop.signal,
    onEvents(batch, through) {
      events.push(...batch);
      seq = through;
    },
    onStatus: ({ state }) => states.push(state),
    ...options,
  });
  const reach = (wanted) => expect.poll(() => seq).toBeGreaterThanOrEqual(wanted);
  return { events, states, done, reach, stop: () => stop.abort() };
}

test("hands over every event once, across cut connections and a restart, and ends when aborted", async () => {
  const { api, daemon, ids, tag } = await scene(["one"]);
  const link = clientLink(daemon.url, api.token);
  const afterSeq = await api.seq();
  const follower = follow(link.client, { afterSeq, filter: { topic: ["message.changed", "mutation.settled"] } });
  for (const [index, mishap] of [link.cut, daemon.restart, link.cut].entries()) {
    await follower.reach((await tag(ids, `before ${index}`)).settledSeq);
    await mishap();
    await follower.reach((await tag(ids, `after ${index}`)).settledSeq);
  }
  expect(follower.events).toHaveLength(12);
  expect(follower.events).toEqual(await backlog(api, afterSeq, { topic: "message.changed,mutation.settled" }));
  expect(follower.states).toContain("offline");
  follower.stop();
  await follower.done;
});

test("replaces a connection that has gone silent", async () => {
  const { api, daemon, ids, tag } = await scene(["one"]);
  const network = await startProxy(Number(new URL(daemon.url).port));
  onTestFinished(network.stop);
  const client = createClient({ url: `http://127.0.0.1:${network.port}`, token: api.token });
  const follower = follow(client, { silenceMs: 500 });
  await follower.reach(1);
  network.stall();
  await follower.reach((await tag(ids, "work")).settledSeq);
  expect(follower.states).toContain("offline");
  expect(payloads(follower.events)).toHaveLength(1);
});

test("catches up after a lagged gap, and goes on live", async () => {
  const { api, daemon, ids, tag } = await scene(numbered(30));
  await api.patch("/settings", { maxEventLag: 10 });
  const link = clientLink(daemon.url, api.token);
  const follower = follow(link.client);
  await follower.reach(1);
  await follower.reach((await tag(ids, "work")).settledSeq);
  await follower.reach((await tag(ids[0], "later")).settledSeq);
  expect(link.modes()).toEqual(["live", "catch-up", "live"]);
  expect(payloads(follower.events)).toHaveLength(31);
});

test("resyncs after an expired gap, and without a way to, says why it stops", async () => {
  const { api, daemon, accountId, ids, tag } = await scene(["one"]);
  const client = createClient({ url: daemon.url, token: api.token });
  await expect(follow(client, { afterSeq: FOREIGN_SEQ }).done).rejects.toMatchObject({
    code: "conflict",
    details: { reason: "expired" },
  });

  let held;
  const resync = async () => {
    held = await readSnapshot(client, { accountId, objectType: "message" });
    await tag(ids, "meanwhile");
    return held.seq;
  };
  const follower = follow(client, { afterSeq: FOREIGN_SEQ, resync });
  await expect.poll(() => payloads(follower.events)).toHaveLength(1);
  expect(payloads(follower.events)[0].before).toEqual(held.items[0]);
});

test("sends the filters that its token needs, and stops when the token is revoked", async () => {
  const { api, daemon, ids, tag, move, archive } = await scene(["shared", "private"]);
  await move(ids[0], archive);
  const limited = await daemon.mint({ actions: ["read"], mailboxId: archive });
  const follower = follow(createClient({ url: daemon.url, token: limited.token }));
  const refusal = follower.done.catch((error) => error);
  await follower.reach(1);
  await tag(ids.toReversed(), "work");
  await expect.poll(() => payloads(follower.events).map(({ messageId }) => messageId)).toEqual([ids[0]]);
  await api.delete(`/tokens/${limited.id}`);
  expect(await refusal).toMatchObject({ code: "unauthorized" });
});

/** A client whose first finite stream ends cleanly just before its last frame, as behind a proxy that gives up. */
function truncating({ url, api }) {
  let truncated = false;
  const send = async (request, init) => {
    const response = await fetch(request, init);
    if (truncated || !request.url.includes("mode=")) return response;
    truncated = true;
    const text = await response.text();
    return new Response(text.slice(0, text.lastIndexOf("event: ")), response);
  };
  return createClient({ url, token: api.token, fetch: send });
}

test("a catch-up or a snapshot that breaks off is not handed over in part", async () => {
  const { api, daemon, accountId, ids, tag } = await scene(["one", "two"]);
  await expect(readSnapshot(truncating(daemon), { accountId, objectType: "message" })).rejects.toThrow(ConnectionError);

  const afterSeq = await api.seq();
  const { settledSeq } = await tag(ids, "work");
  const follower = follow(truncating(daemon), { afterSeq, resume: "catch-up" });
  await follower.reach(settledSeq);
  expect(follower.states.slice(0, 4)).toEqual(["connecting", "catching-up", "offline", "catching-up"]);
  expect(payloads(follower.events)).toHaveLength(2);
});
