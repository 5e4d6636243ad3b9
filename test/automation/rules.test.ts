import { afterEach, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const scene = imapScenes();
let admin;
afterEach(async () => {
  for (const { id } of (await admin.get("/rules")).items) await admin.delete(`/rules/${id}`);
});

async function ruled(folders = {}) {
  const place = await scene(folders);
  const { api, account, other } = place;
  admin = api;
  const rest = async () => {
    await account.sync();
    for (const mutation of (await api.get(`${account.path}/mutations`)).items) await account.settled(mutation);
  };
  return {
    ...place,
    rest,
    rule: (query, actions, fields = {}) => api.post("/rules", { name: "rule", query, actions, ...fields }),
    async arrive(subject, { folder = "INBOX", ...fields } = {}) {
      await other.append(folder, mail({ subject, ...fields }), [], new Date());
      await rest();
    },
  };
}

test("a rule tags, marks and moves the new mail that it matches, on the server too", async () => {
  const { api, rule, arrive, onServer, idOf, account } = await ruled({ INBOX: ["old receipt"], Bills: [] });
  const { id, accountId } = await rule("receipt", { addKeywords: ["Paid", "$seen"], moveTo: await idOf("Bills") });
  expect(accountId).toBe(account.id);
  await arrive("thanks", { text: "Your receipt is attached." });
  await arrive("hello");
  expect(await onServer()).toEqual({
    "old receipt": { folders: ["inbox"], keywords: [] },
    thanks: { folders: ["Bills"], keywords: ["$seen", "paid"] },
    hello: { folders: ["inbox"], keywords: [] },
  });
  expect(await api.get(`/rules/${id}`)).toMatchObject({ matches: 1, lastMatchAt: expect.any(String), error: null });
});

test("rules see the message as it arrived, the first move wins, and none sets off another", async () => {
  const { api, rule, arrive, onServer } = await ruled();
  await rule("in:inbox", { addKeywords: ["first"], moveTo: "archive" });
  await rule("in:archive OR tag:first", { addKeywords: ["looped"], moveTo: "inbox" });
  const last = await rule("in:inbox", { addKeywords: ["last"], moveTo: "trash" });
  await arrive("one");
  await api.patch(`/rules/${last.id}`, { position: 0 });
  await arrive("two");
  expect(await onServer()).toEqual({
    one: { folders: ["archive"], keywords: ["first", "last"] },
    two: { folders: ["trash"], keywords: ["first", "last"] },
  });
  expect((await api.get("/rules")).items.map(({ matches }) => matches)).toEqual([2, 2, 0]);
});

test("a rule does not run again when its work is undone, or the mail moved, renumbered or imported", async () => {
  const { api, rule, arrive, other, rest, onServer, account } = await ruled();
  const { id } = await rule("in:anywhere", { addKeywords: ["ruled"], moveTo: "archive" });
  await arrive("mail");
  await other.removeFlags("Archive", "mail", ["ruled"]);
  await other.move("Archive", "mail", "INBOX");
  await rest();
  await other.renumber("INBOX");
  await account.append("INBOX", mail({ subject: "imported" }));
  await rest();
  const untouched = { folders: ["inbox"], keywords: [] };
  expect(await onServer()).toEqual({ mail: untouched, imported: untouched });
  expect((await api.get(`/rules/${id}`)).matches).toBe(1);
});

test("a rule leaves binned mail alone unless it asks, as search does, and other accounts if it names one", async () => {
  const { rule, arrive, onServer } = await ruled();
  const elsewhere = await scene();
  await rule("offer", { moveTo: "archive" });
  await rule("offer in:trash", { addKeywords: ["asked"] });
  await rule("offer in:anywhere", { addKeywords: ["foreign"] }, { accountId: elsewhere.account.id });
  await rule("offer in:anywhere", { addKeywords: ["disabled"] }, { enabled: false });
  await arrive("offer", { folder: "Trash" });
  expect(await onServer()).toEqual({ offer: { folders: ["trash"], keywords: ["asked"] } });
});

test("a rule whose mailbox has gone says so, and stops neither the mail nor later rules", async () => {
  const { api, rule, arrive, other, rest, idOf, onServer } = await ruled({ Bills: [] });
  const broken = await rule("in:inbox", { moveTo: await idOf("Bills") });
  await rule("in:inbox", { moveTo: "archive" });
  await other.deleteFolder("Bills");
  await rest();
  await arrive("mail");
  expect(await onServer()).toEqual({ mail: { folders: ["archive"], keywords: [] } });
  expect((await api.get(`/rules/${broken.id}`)).error).toMatchObject({ code: "not_found" });
});

test("a rule's matches can be previewed, and it can be applied to them", async () => {
  const { api, rule, rest, onServer, account } = await ruled({ INBOX: ["news 1", "letter"], Archive: ["news 2"] });
  const { id } = await rule("news", { addKeywords: ["$seen"], moveTo: "archive" }, { enabled: false });
  const preview = await api.get(`/rules/${id}/matches`, { total: true });
  expect([preview.total, preview.items.map(({ subject }) => subject).sort()]).toEqual([2, ["news 1", "news 2"]]);
  const { items } = await api.post(`/rules/${id}/apply`);
  expect(items.map(({ accountId, mutation }) => [accountId, mutation.kind])).toEqual([
    [account.id, "keywords"],
    [account.id, "move"],
  ]);
  for (const { mutation } of items) expect((await account.settled(mutation)).status).toBe("confirmed");
  await rest();
  const filed = { folders: ["archive"], keywords: ["$seen"] };
  expect(await onServer()).toEqual({ "news 1": filed, "news 2": filed, letter: { folders: ["inbox"], keywords: [] } });
});

test("a rule needs every action that it takes, to add, change or apply it", async () => {
  const { daemon, rule, idOf } = await ruled({ INBOX: ["mail"] });
  const cases = [
    [{ addKeywords: ["x"] }, ["read", "tag"]],
    [{ moveTo: "archive" }, ["read", "move"]],
    [{ moveTo: "junk" }, ["read", "move", "delete"]],
    [{ moveTo: await idOf("trash") }, ["read", "move", "delete"]],
  ];
  for (const [actions, needed] of cases) {
    const body = { name: "rule", query: "nothing", actions };
    const { id } = await rule("mail", actions);
    for (const missing of needed) {
      const client = await daemon.mint({ actions: ["manage", ...needed.filter((action) => action !== missing)] });
      const statuses = [
        await client.request("POST", "/rules", { body }),
        await client.request("PATCH", `/rules/${id}`, { body: { query: "other" } }),
        await client.request("PATCH", `/rules/${id}`, { body: { enabled: true } }),
        await client.request("POST", `/rules/${id}/apply`),
      ].map(({ status }) => status);
      expect(statuses, `${JSON.stringify(actions)} without ${missing}`).toEqual([403, 403, 403, 403]);
    }
    expect(await (await daemon.mint({ actions: ["manage", ...needed] })).post("/rules", body)).toMatchObject(body);
  }
});

test("a rule stops, visibly, with the token that made it", async () => {
  const { api, daemon, arrive, onServer } = await ruled();
  const body = (tag) => ({ name: tag, query: "in:inbox", actions: { addKeywords: [tag] } });
  const parent = await daemon.mint({});
  const child = await parent.post("/tokens", { name: "child" });
  const headers = { authorization: `Bearer ${child.token}` };
  const revoked = (await api.request("POST", "/rules", { body: body("revoked"), headers })).body;
  await (await daemon.mint({ expiresAt: new Date(Date.now() + 3000).toISOString() })).post("/rules", body("expired"));
  await api.delete(`/tokens/${parent.id}`);
  await expect
    .poll(async () => (await api.get("/rules")).items.map(({ suspended }) => suspended))
    .toEqual(["token_revoked", "token_expired"]);
  await arrive("before");
  await api.patch(`/rules/${revoked.id}`, { enabled: true });
  await arrive("after");
  expect(await onServer()).toMatchObject({ before: { keywords: [] }, after: { keywords: ["revoked"] } });
});

test("a rule that could not work is refused with the cause", async () => {
  const { api } = await ruled();
  for (const [fields, code, message] of [
    [{ actions: {} }, "invalid_request", /at least one/],
    [{ actions: { addKeywords: ["a"], removeKeywords: ["A"] } }, "invalid_request", /both/],
    [{ actions: { addKeywords: ["$draft"] } }, "forbidden", /\$draft/],
    [{ actions: { moveTo: "Bills" } }, "not_found", /mailbox/],
    [{ query: "larger:huge" }, "invalid_query", /not a size/],
    [{ accountId: "a_none" }, "not_found", /account/],
  ]) {
    const body = { name: "rule", query: "word", actions: { moveTo: "archive" }, ...fields };
    expect((await api.request("POST", "/rules", { body })).body).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  }
  expect((await api.get("/rules")).items).toEqual([]);
});
