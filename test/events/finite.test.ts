import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { byId } from "../providers/convergence/replicas.ts";
import { localScenes, numbered } from "../support/local-scene.ts";
import { backlog, catchUp, framesOf, payloads, snapshot, stalledStream } from "./support.ts";

const scene = localScenes();

describe("a catch-up", () => {
  test("catch-up-collapses-messages: one assertion a message, with the first before and the latest after", async () => {
    const { api, account, accountId, ids, add, tag, move, destroy, archive } = await scene(["busy", "gone", "still"]);
    const [busy, gone] = [await account.message("busy"), await account.message("gone")];
    const start = await api.seq();
    await tag(ids[0], "work");
    const [fleeting, fresh] = await add(["fleeting", "fresh"]);
    await tag([ids[1], fresh], "$seen");
    await destroy([ids[1]]);
    await destroy([fleeting]);
    await move(ids[0], archive);

    const change = (messageId, before, after) => ({ accountId, messageId, cause: "command", before, after });
    expect(payloads(await catchUp(api, start))).toEqual([
      change(fresh, null, await account.message("fresh")),
      change(ids[1], gone, null),
      change(fleeting, null, null),
      change(ids[0], busy, await account.message("busy")),
    ]);
  });

  test("keeps every settlement, collapses the rest, has no frame ids and ends with its seq", async () => {
    const { api, account, ids, tag, inbox } = await scene(["one", "two"]);
    const start = await api.seq();
    for (const id of ids) {
      await tag(id, "$seen");
      await account.sync();
    }
    const frames = await framesOf(api, { mode: "catch-up", afterSeq: start });
    const events = frames.slice(0, -1).map(({ data }) => data);
    expect(frames.filter(({ id }) => id)).toEqual([]);
    expect(frames.at(-1)).toMatchObject({ name: "catch-up.end", data: { seq: await api.seq() } });
    expect(events).toEqual(events.toSorted((a, b) => a.seq - b.seq));
    expect(payloads(events, "mutation.settled")).toHaveLength(2);
    expect(payloads(events, "mailbox.changed")).toMatchObject([
      { id: inbox, before: { unreadMessages: 2 }, after: { unreadMessages: 0 } },
    ]);
    expect(payloads(events, "sync.completed")).toEqual(payloads(await backlog(api, start), "sync.completed").slice(-1));
  });

  test("of one mailbox states a message that only passed through it, as it is now", async () => {
    const { api, ids, move, tag, inbox, archive } = await scene(["passing", "never there"]);
    const start = await api.seq();
    await move(ids[0], archive);
    await move(ids[0], inbox);
    await tag(ids, "work");
    expect(payloads(await catchUp(api, start, { mailboxId: archive }))).toMatchObject([
      { messageId: ids[0], after: { mailboxIds: [inbox], keywords: ["work"] } },
    ]);
  });
});

describe("a snapshot", () => {
  test("snapshot-uses-live-shapes: each assertion is the live payload of a creation", async () => {
    const { api, account, accountId, add } = await scene();
    const start = await api.seq();
    await add(["one", "two"]);
    const { entityId: mailboxId } = await account.command("/mailboxes", { name: "Empty" });
    const live = await backlog(api, start);

    const { begin, assertions, end } = await snapshot(api, accountId, "message");
    expect(assertions.toReversed()).toEqual(payloads(live).map((payload) => ({ ...payload, cause: "backfill" })));
    expect(begin.scope).toMatchObject({ accountId, objectType: "message" });
    expect(end).toEqual({ seq: begin.seq, stateToken: begin.stateToken, count: 2 });
    expect((await snapshot(api, accountId, "mailbox", { mailboxId })).assertions).toEqual([
      { ...payloads(live, "mailbox.changed").at(-1), before: null },
    ]);
  });

  test("can be narrowed to a mailbox, and is refused for an unknown account", async () => {
    const { api, accountId, ids, move, archive } = await scene(["one", "two"]);
    await move(ids[0], archive);
    const { assertions } = await snapshot(api, accountId, "message", { mailboxId: archive });
    expect(assertions.map(({ messageId }) => messageId)).toEqual([ids[0]]);
    const query = { mode: "snapshot", objectType: "message", accountId: "a_unknown" };
    expect((await api.request("GET", "/events", { query })).status).toBe(404);
  });

  test("is exactly the state at its seq while writes go on, and leaves no file behind", async () => {
    const { api, daemon, account, accountId, add } = await scene();
    const start = await api.seq();
    // More than are read at a time, and each write touches both ends.
    const ids = await add(numbered(1200));
    let writing = true;
    const writer = (async () => {
      for (let round = 0; writing; round++) {
        const change = round % 2 ? { remove: [`t${round - 1}`] } : { add: [`t${round}`] };
        await api.post(`${account.path}/bulk/keywords`, { messageIds: [ids[0], ids.at(-1)], ...change });
      }
    })();
    const readers = [];
    while (readers.length < 3)
      readers.push(await stalledStream(daemon, { mode: "snapshot", accountId, objectType: "message" }));
    const snapshots = await Promise.all(readers.map((readRest) => readRest()));
    writing = false;
    await writer;

    const log = await backlog(api, start, { topic: "message.changed" });
    for (const frames of snapshots) {
      const { seq, count } = frames.at(-1).data;
      const replayed = byId(log.filter((event) => event.seq <= seq).map(({ payload }) => payload.after));
      expect(byId(frames.slice(1, -1).map(({ data }) => data.after))).toEqual(replayed);
      expect([count, frames.length]).toEqual([1200, 1202]);
    }
    expect(log.at(-1).seq, "the writes went on").toBeGreaterThan(snapshots[0][0].data.seq);
    await expect.poll(() => readdirSync(join(daemon.dataDir, "spool"))).toEqual([]);
  });
});
