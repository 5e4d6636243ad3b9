import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { narrowToken } from "../../dist/client/index.js";
import { addCaveats } from "../../dist/model/macaroon.js";
import { apiClient } from "../support/api.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { ACTIONS } from "./oracle.ts";
import { sharedWorld } from "./world.ts";

const { daemon, world } = sharedWorld();

const narrowed = ({ token }, caveats) => apiClient(daemon.url, narrowToken(token, caveats));
const statusOf = async (api, method = "GET", path = "/whoami", body = undefined) =>
  (await api.request(method, path, { body })).status;

async function mintedBy(minter, caveats = {}) {
  const { id, token } = await minter.post("/tokens", { name: "child", ...caveats });
  return { ...apiClient(daemon.url, token), id };
}

describe("minting and narrowing", () => {
  test("whoami gives the intersection of all caveats", async () => {
    const { accountId, mailboxId } = world.inside;
    const parent = await daemon.mint({
      actions: ["read", "send", "tag"],
      accountId,
      query: "a OR b",
      recipients: ["@Example.org", "one@example.com"],
      expiresAt: "2900-01-01T02:00:00+02:00",
    });
    const child = narrowed(parent, {
      actions: ["send", "read", "delete"],
      mailboxId,
      query: "c",
      recipients: ["two@example.org", "@example.com", "three@sub.example.org"],
      expiresAt: "2999-01-01T00:00:00Z",
    });
    expect(await child.get("/whoami")).toEqual({
      id: parent.id,
      name: "test",
      createdAt: expect.any(String),
      actions: ["read", "send"],
      accountId,
      mailboxId,
      query: "(a OR b) (c)",
      recipients: ["two@example.org", "one@example.com"],
      expiresAt: "2900-01-01T00:00:00.000Z",
    });
  });

  test("an empty list allows nothing, and an absent one everything", async () => {
    const empty = await daemon.mint({ actions: [], recipients: [] });
    expect(await empty.get("/whoami")).toMatchObject({ actions: [], recipients: [] });
    const whole = await (await daemon.mint({})).get("/whoami");
    expect([whole.actions, whole.recipients]).toEqual([ACTIONS, undefined]);
  });

  test("a second account leaves none", async () => {
    const both = narrowed(await daemon.mint({ accountId: world.home.id }), { accountId: world.other.id });
    for (const { path } of [world.home, world.other]) expect(await statusOf(both, "GET", path)).toBe(403);
  });

  test.each([
    'actions = ["read", "fly"]',
    "accountId = null",
    "expiresAt = 1",
    'Actions = ["read"]',
    "",
    "toString = 1",
  ])("the caveat %j leaves no action", async (caveat) => {
    const holder = apiClient(daemon.url, addCaveats(daemon.api.token, [caveat]));
    expect((await holder.get("/whoami")).actions).toEqual([]);
  });

  test("narrowing refuses a misspelt caveat", () => {
    expect(() => narrowToken(daemon.api.token, { account: "a" })).toThrow('The caveat "account" does not exist.');
  });

  test.each([
    [{ action: ["read"] }, 400, 'no field "action"'],
    [{ actions: ["write"] }, 400, "must be one of: read, tag"],
    [{ accountId: null }, 400, '"accountId" must be string'],
    [{ recipients: ["example.org"] }, 400, "me@example.org or @example.org"],
    [{ recipients: Array.from({ length: 200 }, (_, n) => `${n}@${"a".repeat(60)}.org`) }, 400, "longer than 8192"],
    [{ query: " " }, 400, "not blank"],
    [{ query: "larger:much" }, 400, "not a size"],
    [{ expiresAt: "2020-01-01T00:00:00Z" }, 400, "in the past"],
    [{ expiresAt: "2999-01-01" }, 400, "expiresAt"],
    [{ accountId: "unknown" }, 404, "account"],
    [{ mailboxId: "unknown" }, 404, "mailbox"],
    [{ messageId: "unknown" }, 404, "message"],
  ])("bad caveats %# mint nothing", async (caveats, status, words) => {
    const answer = await daemon.api.request("POST", "/tokens", { body: { name: "bad", ...caveats } });
    expect([answer.status, answer.body.message]).toEqual([status, expect.stringContaining(words)]);
    expect((await daemon.api.get("/tokens")).items.map(({ name }) => name)).not.toContain("bad");
  });

  test("a minted token never exceeds its minter", async () => {
    const { accountId, mailboxId } = world.inside;
    const limits = { accountId, mailboxId, query: "inside", recipients: ["a@example.org"] };
    const caveats = { ...limits, actions: ["read", "manage"], expiresAt: "2900-01-01T00:00:00.000Z" };
    for (const minter of [await daemon.mint(caveats), narrowed(daemon.api, caveats)]) {
      for (const wanted of [{}, { recipients: ["@example.org"], expiresAt: "2999-01-01T00:00:00Z" }])
        expect(await (await mintedBy(minter, wanted)).get("/whoami")).toMatchObject(caveats);
      const { mailboxId, messageId } = world.beside;
      for (const wanted of [{ actions: ["send"] }, { accountId: world.other.id }, { mailboxId }, { messageId }])
        expect(await statusOf(minter, "POST", "/tokens", { name: "wider", ...wanted })).toBe(403);
    }
  });
});

describe("revoking", () => {
  test("a token lists and revokes only those that came from it", async () => {
    const [parent, sibling] = [await daemon.mint({}), await daemon.mint({})];
    const child = await mintedBy(parent);
    const grandchild = await mintedBy(child);
    const list = await parent.get("/tokens");
    expect(list.items.map(({ id }) => id)).toEqual([child.id, grandchild.id]);
    expect(JSON.stringify(list)).not.toContain(child.token);
    for (const other of [sibling, grandchild, narrowed(parent, { actions: ["manage"] })]) {
      expect((await other.get("/tokens")).items).toEqual([]);
      expect(await statusOf(other, "DELETE", `/tokens/${child.id}`)).toBe(404);
    }
    expect(await statusOf(child)).toBe(200);
  });

  test("it ends all descendants and their streams, for good, and nothing else", async () => {
    const [parent, sibling] = [await daemon.mint({}), await daemon.mint({})];
    const offline = narrowed(parent, { actions: ["read", "manage"] });
    const family = [parent, offline, await mintedBy(parent), await mintedBy(offline)];
    const streams = await Promise.all(family.map((holder) => holder.stream()));
    const spared = await sibling.stream();
    await daemon.api.delete(`/tokens/${parent.id}`);
    await Promise.all(streams.map(({ ended }) => ended));
    await daemon.api.post("/smart-mailboxes", { name: "Later", query: "later" });
    await expect.poll(() => spared.events("smartMailbox.changed")).toHaveLength(1);
    await daemon.restart();
    await expect.poll(() => statusOf(sibling)).toBe(200);
    for (const holder of family) expect(await statusOf(holder)).toBe(401);
  });

  test("expiry closes a stream", async () => {
    const expiresAt = new Date(Date.now() + 3_600_000);
    const holder = await daemon.mint({ expiresAt: expiresAt.toISOString() });
    const stream = await holder.stream();
    vi.setSystemTime(expiresAt);
    onTestFinished(() => vi.useRealTimers());
    await stream.ended;
    expect((await holder.request("GET", "/whoami")).body.message).toBe("The token has expired.");
  });

  test("the admin token is replaced by a call or by deleting its file, and takes all others with it", async () => {
    const own = await startTestDaemon();
    onTestFinished(() => own.stop());
    const file = join(own.dataDir, "admin-token");
    const onFile = () => apiClient(own.url, readFileSync(file, "utf8").trim());
    const minted = await own.mint({});
    expect(await statusOf(own.api, "DELETE", `/tokens/${(await own.api.get("/whoami")).id}`)).toBe(409);
    for (const other of [minted, apiClient(own.url, narrowToken(own.api.token, { actions: ACTIONS }))])
      expect(await statusOf(other, "POST", "/tokens/admin/replace")).toBe(403);

    const stream = await own.api.stream();
    expect(await own.api.post("/tokens/admin/replace")).toHaveLength(0);
    await stream.ended;
    const second = onFile();
    expect([await statusOf(own.api), await statusOf(minted), await statusOf(second)]).toEqual([401, 401, 200]);
    expect((await second.get("/tokens")).items).toEqual([]);

    await own.restart(() => rmSync(file));
    await expect.poll(() => statusOf(onFile())).toBe(200);
    expect(await statusOf(second)).toBe(401);
  });
});

describe("the audit log", () => {
  test("has what a token did and was refused, in typed reads too, and nothing that it wrote", async () => {
    const { accountId, messageId } = world.inside;
    const holder = await daemon.mint({ actions: ["read"] });
    await holder.get("/search", { q: "zebra" });
    const refusal = await narrowed(holder, { accountId }).request(
      "POST",
      `${world.home.path}/messages/${messageId}/keywords`,
      {
        body: { add: ["zebra"] },
      },
    );
    await holder.request("GET", "/zebra");
    await holder.post("/read", { calls: [{ id: "zebra", op: "getSettings" }] });
    const entries = await daemon.api.all("/audit", { tokenId: holder.id, limit: 2 });
    expect(entries.reverse()).toMatchObject([
      { operationId: "search", status: 200, errorCode: null, narrowed: false },
      {
        operationId: "changeKeywords",
        resource: { accountId, messageId },
        errorCode: "forbidden",
        narrowed: true,
        requestId: refusal.headers.get("x-request-id"),
      },
      { operationId: "unknown", status: 404 },
      { operationId: "getSettings", status: 403 },
      { operationId: "read", status: 200 },
    ]);
    expect(JSON.stringify(entries)).not.toMatch(new RegExp(`zebra|${holder.token}`));
  });

  test("gathers a run of downloads into a few entries, which name every message and hide no refusal", async () => {
    const { inside, beside, abroad } = world;
    const holder = await daemon.mint({ actions: ["read"] });
    const places = [...Array(120).fill([inside, beside]).flat(), abroad];
    const download = (api, { accountId, messageId }) =>
      api.request("GET", `/accounts/${accountId}/messages/${messageId}/raw`);
    for (const place of places) await download(holder, place);
    await download(narrowed(holder, { actions: [] }), abroad);
    const [refusal, ...entries] = await daemon.api.all("/audit", { tokenId: holder.id });
    expect(refusal).toMatchObject({ status: 403 });
    const runs = entries.reverse().map(({ resource, moreMessageIds = [] }) => [resource.messageId, ...moreMessageIds]);
    expect(runs.flat()).toEqual(places.map(({ messageId }) => messageId));
    expect(runs.at(-1)).toEqual([abroad.messageId]);
    expect(Math.max(...runs.map((run) => run.length))).toSatisfy((longest) => longest > 1 && longest <= 100);
  });

  test("keeps the newest 10,000 entries of a token, so a busy one pushes out no other's", async () => {
    const [quiet, busy] = [await daemon.mint({}), await daemon.mint({})];
    await quiet.get("/whoami");
    const calls = Array.from({ length: 50 }, () => ({ id: "a", op: "getSettings" }));
    for (let round = 0; round < 200; round += 1) await busy.post("/read", { calls });
    await busy.get("/whoami");
    await daemon.api.delete(`/tokens/${busy.id}`);
    const entries = await daemon.api.all("/audit", { tokenId: busy.id });
    expect([entries.length, entries[0].operationId]).toEqual([10_000, "whoami"]);
    expect((await quiet.get("/audit")).items).toMatchObject([{ tokenId: quiet.id, operationId: "whoami" }]);
  });
});
