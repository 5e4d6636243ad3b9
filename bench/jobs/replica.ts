import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, followEvents, Replica, readSnapshot } from "../../src/client/index.ts";
import { tagAll, withLocalAccount } from "../events/scene.ts";
import type { Settings, Table } from "../job.ts";
import { median, secondsSince, spread } from "../measure.ts";

const PAGE_PAUSE_MS = 10;

export function run({ messages, runs, corpus, scratch }: Settings): Promise<Table> {
  return withLocalAccount(scratch, corpus(messages), async (scene) => {
    const { client, accountId } = scene;
    await client.patch("/v1/settings", { body: { eventRetentionCount: messages * 4 } });
    const { seq: afterSeq, total } = await client.get("/v1/search", { query: { total: true } });
    await tagAll(scene, { add: ["first"] });
    await tagAll(scene, { add: ["second"] });

    const snapshot = await readSnapshot(client, { accountId, objectType: "message" });
    assert.equal(snapshot.items.filter(({ keywords }) => keywords.join() === "first,second").length, total);
    const count = snapshot.items.splice(0).length;
    const drain = async (query: object): Promise<void> => {
      const { body } = await client.open("/v1/events", { query });
      let bytes = 0;
      for await (const chunk of body ?? []) bytes += chunk.length;
      assert.ok(bytes > count * 400);
    };
    const cases: Record<string, () => Promise<void>> = {
      "snapshot, to its last byte": () => drain({ mode: "snapshot", accountId, objectType: "message" }),
      "snapshot, into a replica": async () => {
        const replica = new Replica(client, { hold: "accounts" });
        await replica.reach().finally(() => replica.close());
        assert.equal(replica.messages().length, count);
      },
      "catch-up, to its last byte": () => drain({ mode: "catch-up", afterSeq }),
      "catch-up, parsed": async () => assert.equal(await assertionsSince(client, afterSeq, "catch-up"), count),
      "backlog, parsed": async () => assert.equal(await assertionsSince(client, afterSeq, "backlog"), count * 2),
    };
    const rows: string[][] = [];
    for (const [name, once] of Object.entries(cases)) rows.push([name, ...(await measure(client, runs, once))]);
    return {
      title: `Snapshot and catch-up at ${count.toLocaleString("en")} messages`,
      columns: ["stream", "time", "a page meanwhile: median", "p95", "slowest"],
      rows,
      method:
        `Median of ${runs} runs. The catch-up and the backlog cover two changes to every message. Meanwhile the same ` +
        "process asks for the newest 50 messages again and again, so in the parsed rows its own work delays them too.",
    };
  });
}

async function measure(client: Client, runs: number, once: () => Promise<void>): Promise<string[]> {
  const [seconds, pages]: [number[], number[]] = [[], []];
  const paging = (async () => {
    while (seconds.length < runs) {
      const start = performance.now();
      await client.get("/v1/search");
      pages.push(performance.now() - start);
      await sleep(PAGE_PAUSE_MS);
    }
  })();
  while (seconds.length < runs) {
    const start = performance.now();
    await once();
    seconds.push(secondsSince(start));
  }
  await paging;
  return [`${median(seconds).toFixed(2)} s`, ...spread(pages)];
}

async function assertionsSince(client: Client, afterSeq: number, resume: "backlog" | "catch-up"): Promise<number> {
  const stop = new AbortController();
  let count = 0;
  await followEvents(client, {
    afterSeq,
    resume,
    signal: stop.signal,
    filter: { topic: ["message.changed"] },
    onEvents(events) {
      count += events.length;
    },
    onStatus: ({ state }) => state === "live" && stop.abort(),
  });
  return count;
}
