import { cpSync } from "node:fs";
import { rm } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { FOREIGN_SEQ } from "../support/client-link.ts";
import { localScenes, numbered } from "../support/local-scene.ts";
import { backlog, catchUp, EXPIRED, framesOf, LAGGED, payloads, stalledStream } from "./support.ts";

const scene = localScenes();
const seqsOf = (events) => events.map(({ seq }) => seq);
const range = (after, last) => Array.from({ length: last - after }, (_, index) => after + index + 1);

test("backlog-before-live: under concurrent writes, every event comes once and in order", async () => {
  const { api, account, add, ids } = await scene(["one"]);
  const start = await api.seq();
  await add(numbered(600));
  const backlogEnd = await api.seq();

  let writing = true;
  const writer = (async () => {
    for (let round = 0; ; round++) {
      const body = { [round % 2 ? "remove" : "add"]: ["work"] };
      const mutation = await api.post(`${account.path}/messages/${ids[0]}/keywords`, body);
      if (!writing) return account.settled(mutation);
    }
  })();
  const streams = [];
  while (streams.length < 3) streams.push(await api.stream({ afterSeq: start }));
  for (const stream of streams) await expect.poll(() => stream.frames.some(({ name }) => name)).toBe(true);
  writing = false;
  const { settledSeq } = await writer;

  for (const stream of streams) {
    await stream.reach(settledSeq);
    stream.close();
    // Within one start of the daemon, seqs have no holes.
    expect(seqsOf(stream.events()).filter((seq) => seq <= settledSeq)).toEqual(range(start, settledSeq));
    const seam = stream.frames.findIndex(({ name }) => name === "checkpoint");
    expect(stream.frames[seam].data.seq).toBeGreaterThanOrEqual(backlogEnd);
    expect(stream.frames[seam - 1].data.seq).toBe(stream.frames[seam].data.seq);
    expect(stream.frames.every(({ name, id, data }) => id === (name ? undefined : String(data.seq)))).toBe(true);
  }
});

test("without afterSeq it starts at the present, and Last-Event-ID wins over the URL", async () => {
  const { api, ids, tag } = await scene(["one"]);
  const start = await api.seq();
  const present = await api.stream({ topic: "message.changed" });
  await tag(ids, "first");
  await tag(ids, "second");
  await expect.poll(() => present.events().length).toBe(2);
  expect(present.frames[0].name).toBe("checkpoint");

  const [first, second] = present.events();
  const resumed = await api.stream({ topic: "message.changed", afterSeq: start }, { "last-event-id": first.seq });
  await resumed.reach(second.seq);
  expect(resumed.events()).toEqual([second]);
  for (const stream of [present, resumed]) stream.close();
});

test("a stream resumes across a restart, and seqs go on rising", async () => {
  const { api, daemon, ids, tag } = await scene(["one"]);
  const start = await api.seq();
  await tag(ids, "before");
  await daemon.restart();
  await tag(ids, "after");
  const events = await backlog(api, start);
  expect(payloads(events).map(({ after }) => after.keywords)).toEqual([["before"], ["after", "before"]]);
  expect(seqsOf(events)).toEqual(seqsOf(events).toSorted((a, b) => a - b));
});

describe("filters", () => {
  test("by account, mailbox on either side, topic and cause", async () => {
    const { api, accountId, ids, tag, move, inbox, archive } = await scene(["moved", "stays"]);
    const other = await scene(["elsewhere"]);
    const start = await api.seq();
    await move(ids[0], archive);
    await tag(ids[1], "work");
    await other.tag(other.ids, "work");

    const subjects = async (filter) => payloads(await backlog(api, start, filter)).map(({ after }) => after.subject);
    expect(await subjects({})).toEqual(["moved", "stays", "elsewhere"]);
    expect(await subjects({ accountId })).toEqual(["moved", "stays"]);
    expect(await subjects({ mailboxId: inbox })).toEqual(["moved", "stays"]);
    expect(await subjects({ mailboxId: archive })).toEqual(["moved"]);
    expect(await subjects({ messageId: ids[1] })).toEqual(["stays"]);
    expect(await subjects({ cause: "arrival,command" })).toHaveLength(3);
    expect(await backlog(api, start, { cause: "arrival" })).toEqual([]);
    const chosen = await backlog(api, start, { topic: "mutation.settled,mailbox.changed" });
    expect(new Set(chosen.map(({ topic }) => topic))).toEqual(new Set(["mutation.settled", "mailbox.changed"]));
  });

  test("a stream that matches nothing still advances, by its heartbeat", async () => {
    const { api, ids, tag } = await scene(["one"]);
    await api.patch("/settings", { heartbeatSeconds: 1 });
    const quiet = await api.stream({ cause: "arrival" });
    await quiet.reach((await tag(ids, "work")).settledSeq);
    quiet.close();
    expect(new Set(quiet.frames.map(({ name }) => name))).toEqual(new Set(["checkpoint"]));
  });

  test.each([
    [{ topic: "conversation.changed" }, "topic"],
    [{ afterSeq: -1 }, "afterSeq"],
    [{ afterSeq: "soon" }, "afterSeq"],
    [{ mode: "catch-up" }, "afterSeq"],
    [{ mode: "snapshot", objectType: "message" }, "accountId"],
    [{ mode: "snapshot", objectType: "message", accountId: "a_1", afterSeq: 0 }, "afterSeq"],
    [{ objectType: "message" }, "objectType"],
  ])("%j is refused, naming %s", async (query, name) => {
    const { status, body } = await (await scene()).api.request("GET", "/events", { query });
    expect([status, body.message]).toEqual([400, expect.stringContaining(name)]);
  });
});

describe("a reader that falls behind", () => {
  test("gets a lagged gap, and a catch-up brings what it missed", async () => {
    const { api, ids, tag } = await scene(numbered(30));
    await api.patch("/settings", { maxEventLag: 10 });
    const stream = await api.stream();
    await stream.reach(1);
    await tag(ids, "work");
    const frames = await stream.ended;
    expect(frames.at(-1)).toEqual(LAGGED);
    expect(payloads(await catchUp(api, frames.at(-2).data.seq))).toHaveLength(30);
  });

  test("holds up nobody when it stalls, and nothing is queued for it", async () => {
    const to = numbered(100, "N".repeat(150)).map((name, index) => `${name} <reader${index}@example.org>`);
    const { api, daemon, ids, tag, untag } = await scene(Array(40).fill({ to }));
    await api.patch("/settings", { maxEventLag: 200 });
    const start = await api.seq();
    const readRest = await stalledStream(daemon, { afterSeq: start });
    const brisk = await api.stream({ messageId: ids[0] });
    // About 30 MB, which is several times what the kernel takes for a socket that nobody reads.
    for (let round = 0; round < 20; round++) await brisk.reach((await (round % 2 ? untag : tag)(ids, "a")).settledSeq);
    brisk.close();
    expect(brisk.events("message.changed")).toHaveLength(20);

    const frames = await readRest();
    const seqs = frames.flatMap(({ name, data }) => (name ? [] : data.seq));
    expect(frames.at(-1)).toEqual(LAGGED);
    expect(seqs).toEqual(range(start, seqs.at(-1)));
    expect(seqs.length).toBeLessThan(600);
  });
});

describe("the log cannot go on", () => {
  const answers = (api, afterSeq) => Promise.all(["live", "catch-up"].map((mode) => framesOf(api, { mode, afterSeq })));

  test("from the future, or from a seq that this database never used", async () => {
    const { api } = await scene();
    for (const afterSeq of [(await api.seq()) + 1000, Number.MAX_SAFE_INTEGER, FOREIGN_SEQ])
      expect(await answers(api, afterSeq)).toEqual([[EXPIRED], [EXPIRED]]);
  });

  test("from a seq that an older copy of the database never saw, even once it has passed it", async () => {
    const { api, daemon, ids, tag } = await scene(["one"]);
    const copy = `${daemon.dataDir}-copy`;
    const shared = await api.seq();
    await daemon.restart(() => cpSync(daemon.dataDir, copy, { recursive: true }));
    const lost = (await tag(ids, "lost")).settledSeq;
    await daemon.restart(() => cpSync(copy, daemon.dataDir, { recursive: true }));
    await rm(copy, { recursive: true });

    expect((await tag(ids, "kept")).settledSeq).toBeGreaterThan(lost);
    expect(await answers(api, lost)).toEqual([[EXPIRED], [EXPIRED]]);
    expect(payloads(await backlog(api, shared)).map(({ after }) => after.keywords)).toEqual([["kept"]]);
  });

  test("from before the retained events, and does from the edge of them", async () => {
    const { api, add, account } = await scene();
    await add(numbered(20));
    await account.sync();
    await api.patch("/settings", { eventRetentionCount: 5 });
    const head = await api.seq();
    for (const afterSeq of [0, head - 6]) expect(await answers(api, afterSeq)).toEqual([[EXPIRED], [EXPIRED]]);
    expect(seqsOf(await backlog(api, head - 5))).toEqual(range(head - 5, head));
  });
});

test("an account's removal stays in the log, and its mail does not", async () => {
  const { api, account, accountId, add } = await scene();
  const start = await api.seq();
  await add(["private"]);
  await api.delete(account.path);
  expect(await backlog(api, start)).toMatchObject([{ topic: "account.changed", accountId, payload: { after: null } }]);
});
