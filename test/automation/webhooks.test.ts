import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { startReceiver } from "./receiver.ts";

const scene = imapScenes();
const subjects = (events) => events.map(({ payload }) => payload.after.subject);

/** A scene with one webhook for its account. */
async function hooked(filter, folders = {}, author = undefined) {
  const place = await scene(folders);
  const { api, account, other, daemon } = place;
  const receiver = await startReceiver();
  const client = author ? await daemon.mint(author) : api;
  const hook = await client.post("/webhooks", { url: receiver.url, filter: { accountId: account.id, ...filter } });
  const path = `/webhooks/${hook.id}`;
  onTestFinished(() => api.request("DELETE", path));
  return {
    ...place,
    client,
    receiver,
    hook,
    path,
    taken: () => receiver.taken(hook.secret),
    drained: () => expect.poll(async () => (await api.get(path)).queued).toBe(0),
    failure: async () => (await api.get(path)).failure,
    async arrive(...names) {
      for (const subject of names) {
        await other.append("INBOX", mail({ subject }), [], new Date());
        await account.sync();
      }
    },
  };
}

test("a webhook gets the stream's own events, in order and signed", async () => {
  const { api, account, arrive, send, taken, drained, receiver, hook, path } = await hooked({});
  const stream = await api.stream({ accountId: account.id });
  await arrive("Grüße", "二通目");
  await account.settled((await send("Grüße", "keywords", { add: ["$flagged"] })).body);
  await expect.poll(() => taken().map(({ topic }) => topic)).toContain("mutation.settled");
  await expect.poll(() => taken().filter(({ seq }) => seq >= stream.events()[0].seq)).toEqual(stream.events());
  await drained();
  stream.close();
  expect(new Set(receiver.attempts.map(({ headers }) => headers["webhook-id"])).size).toBe(receiver.attempts.length);
  expect(() => receiver.taken(`whsec_${btoa("another secret")}`)).toThrow(/signature/);
  expect(await api.get(path)).toMatchObject({ failure: null, lastDeliveredAt: expect.any(String) });
  expect(JSON.stringify(await api.get("/webhooks"))).not.toContain(hook.secret.slice(6));
});

test("`cause: arrival` gives just new mail", async () => {
  const { other, account, arrive, taken, drained } = await hooked({ cause: ["arrival"] }, { INBOX: ["old"] });
  await other.move("INBOX", "old", "Archive");
  await arrive("new");
  await other.addFlags("INBOX", "new", ["\\Seen"]);
  await other.move("INBOX", "new", "Archive");
  await account.append("INBOX", mail({ subject: "imported" }));
  await other.renumber("Archive");
  await arrive("newer");
  await drained();
  expect(subjects(taken())).toEqual(["new", "newer"]);
});

test("a query picks events by the message's words, and a topic by their kind", async () => {
  const { api, account, other, taken, drained } = await hooked({ query: "body:quokka" });
  const settlements = await startReceiver();
  const second = await api.post("/webhooks", { url: settlements.url, filter: { topic: ["mutation.settled"] } });
  await other.append("INBOX", mail({ subject: "no", text: "A wombat." }), [], new Date());
  await other.append("INBOX", mail({ subject: "yes", text: "A quokka." }), [], new Date());
  await account.sync();
  const mutation = await account.command("/bulk/keywords", { q: "in:inbox", add: ["seen twice"] });
  await drained();
  expect(taken().map(({ payload }) => [payload.after.subject, payload.cause])).toEqual([
    ["yes", "arrival"],
    ["yes", "command"],
  ]);
  await expect.poll(() => settlements.taken(second.secret).map(({ payload }) => payload)).toEqual([mutation]);
  await api.delete(`/webhooks/${second.id}`);
});

test("a receiver that is down across a restart and a trimmed log misses nothing", async () => {
  const { api, daemon, other, account, receiver, arrive, taken, failure, path } = await hooked({ cause: ["arrival"] });
  await arrive("1");
  await expect.poll(() => taken().length).toBe(1);
  await receiver.goDown();
  await arrive("2", "3");
  await expect.poll(failure).toMatchObject({ status: null, message: expect.stringContaining("ECONNREFUSED") });

  const { eventRetentionCount } = await api.get("/settings");
  const seq = await api.seq();
  for (let round = 0; round < 60; round += 1)
    await api.post(`${account.path}/bulk/keywords`, { q: "in:inbox", [round % 2 ? "remove" : "add"]: ["noise"] });
  await api.patch("/settings", { eventRetentionCount: 100 });
  expect((await (await api.stream({ afterSeq: seq })).ended).at(-1).name).toBe("gap");
  await api.patch("/settings", { eventRetentionCount });

  await daemon.restart(() => other.append("INBOX", mail({ subject: "4" }), [], new Date()));
  await expect.poll(async () => (await api.get(path)).queued).toBe(3);
  await receiver.comeBack();
  await api.post(`${path}/retry`);
  await expect.poll(() => subjects(taken())).toEqual(["1", "2", "3", "4"]);
});

test("a refused event is retried under one id and holds up the rest, until it is skipped", async () => {
  const { api, receiver, arrive, taken, failure, path } = await hooked({ cause: ["arrival"] });
  expect((await api.request("POST", `${path}/skip`)).status).toBe(409);
  receiver.answer = (response, { body }) => body.includes("poison") && response.writeHead(500);
  await arrive("poison", "next");
  await expect.poll(async () => (await failure())?.attempts).toBeGreaterThanOrEqual(2);
  expect(await failure()).toMatchObject({ status: 500, seq: JSON.parse(receiver.attempts[0].body).seq });
  expect(new Set(receiver.attempts.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  await api.post(`${path}/skip`);
  await expect.poll(() => subjects(taken())).toEqual(["next"]);
});

test("a redirect is not followed, Retry-After is obeyed, and 410 disables", async () => {
  const { api, receiver, arrive, taken, failure, path } = await hooked({ cause: ["arrival"] });
  receiver.answer = (response) => response.writeHead(307, { location: "/elsewhere", "retry-after": "1800" });
  await arrive("mail");
  await expect.poll(failure).toMatchObject({ status: 307, message: expect.stringContaining("not followed") });
  expect(Date.parse((await failure()).retryAt) - Date.now()).toBeGreaterThan(1_500_000);
  expect(receiver.attempts.map((attempt) => attempt.path)).toEqual(["/hook"]);

  receiver.answer = (response) => response.writeHead(410);
  await api.post(`${path}/retry`);
  await expect.poll(() => api.get(path)).toMatchObject({ enabled: false, queued: 1 });
  await arrive("meanwhile");
  receiver.answer = () => {};
  await api.patch(path, { enabled: true });
  await expect.poll(() => subjects(taken())).toEqual(["mail", "meanwhile"]);
});

test("a receiver that never answers holds up neither another webhook nor a stop", async () => {
  const { api, daemon, receiver, arrive, taken } = await hooked({ cause: ["arrival"] });
  const prompt = await startReceiver();
  const second = await api.post("/webhooks", { url: prompt.url, filter: { cause: ["arrival"] } });
  receiver.answer = () => new Promise(() => {});
  await arrive("mail");
  await expect.poll(() => [receiver.attempts.length, subjects(prompt.taken(second.secret))]).toEqual([1, ["mail"]]);
  await daemon.restart(async () => {
    receiver.answer = () => {};
  });
  await expect.poll(() => subjects(taken())).toEqual(["mail"]);
  await api.delete(`/webhooks/${second.id}`);
});

test("revoking its token suspends a webhook, and it misses what happens until it is resumed", async () => {
  const { api, client, arrive, taken, path } = await hooked(
    { cause: ["arrival"] },
    {},
    { actions: ["manage", "read"] },
  );
  await api.delete(`/tokens/${client.id}`);
  await arrive("unseen");
  expect(await api.get(path)).toMatchObject({ suspended: "token_revoked", queued: 0 });
  expect(await api.patch(path, { name: "renamed" })).toMatchObject({ suspended: "token_revoked" });
  expect(await api.patch(path, { enabled: true })).toMatchObject({ suspended: null });
  await arrive("seen");
  await expect.poll(() => subjects(taken())).toEqual(["seen"]);
});

test("a token without `read` can neither add a webhook nor redirect one", async () => {
  const { daemon, receiver, path } = await hooked({});
  const blind = await daemon.mint({ actions: ["manage"] });
  const body = { url: `${receiver.url}/mine` };
  expect((await blind.request("POST", "/webhooks", { body })).status).toBe(403);
  expect((await blind.request("PATCH", path, { body })).status).toBe(403);
  expect(await blind.patch(path, { enabled: false })).toMatchObject({ url: receiver.url, enabled: false });
});

test("removing an account takes its mail out of the queue, and the secret is stored encrypted", async () => {
  const { api, daemon, account, receiver, arrive, hook, path, taken, drained } = await hooked({});
  await api.patch(path, { enabled: false });
  await arrive("private");
  await api.delete(account.path);
  receiver.attempts.length = 0;
  await api.patch(path, { filter: {}, enabled: true });
  await drained();
  expect(taken()).toMatchObject([{ topic: "account.changed", payload: { id: account.id, after: null } }]);
  for (const file of ["letterd.db", "letterd.db-wal"])
    expect(readFileSync(join(daemon.dataDir, file)).includes(hook.secret.slice(6))).toBe(false);
});

test.each([
  [{ url: "hooks.lab.test/mail" }, 400, /must start with https/],
  [{ url: "file:///hook" }, 400, /must start with https/],
  [{ url: "http://hooks.lab.test/" }, 400, /unencrypted/],
  [{ url: "https://me:secret@hooks.lab.test/" }, 400, /login/],
  [{ filter: { query: "larger:huge" } }, 400, /not a size/],
  [{ filter: { accountId: "a_none" } }, 404, /account/],
  [{ filter: { cause: ["arrival"], topic: ["sync.completed"] } }, 400, /filter.topic/],
  [{ filter: { topics: [] } }, 400, /topics/],
])("%j is refused", async (fields, status, message) => {
  const { api } = await scene({}, { wait: false });
  const reply = await api.request("POST", "/webhooks", { body: { url: "https://hooks.lab.test/", ...fields } });
  expect([reply.status, reply.body.message]).toEqual([status, expect.stringMatching(message)]);
  expect((await api.get("/webhooks")).items).toEqual([]);
});
