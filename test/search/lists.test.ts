import { describe, expect, test } from "vitest";
import { addLibrary, sharedDaemon, subjectsOf } from "./library.ts";

const daemon = sharedDaemon();
const refusal = (status, code) => ({ status, body: { code } });

describe("smart mailboxes", () => {
  test("the built-in ones span accounts, leave out Trash, and count what is unread now", async () => {
    const { api } = daemon;
    const [one, two] = [await addLibrary(api), await addLibrary(api)];
    const [id] = await one.store(
      { subject: "a", date: "2020", keywords: ["$flagged"] },
      { subject: "b", date: "2021", in: "archive" },
      { subject: "binned", in: "trash", keywords: ["$flagged"] },
    );
    await two.store({ subject: "c", date: "2022" }, { subject: "d", date: "2023", keywords: ["$seen", "$flagged"] });
    const counts = async (query) => (await api.get("/smart-mailboxes", query)).items.map((box) => box.unreadMessages);
    const listed = async (name, query) => subjectsOf(await api.all(`/smart-mailboxes/${name}/messages`, query));
    expect(await listed("inbox")).toEqual(["d", "c", "a"]);
    expect(await listed("unread")).toEqual(["c", "b", "a"]);
    expect(await listed("flagged")).toEqual(["d", "a"]);
    expect(await listed("inbox", { q: "subject:c OR subject:b" })).toEqual(["c"]);
    expect(await counts()).toEqual([2, 3, 1]);
    expect(await counts({ accountId: two.id })).toEqual([1, 1, 0]);
    await api.post(`${one.path}/messages/${id}/keywords`, { add: ["$seen"] });
    expect(await counts()).toEqual([1, 2, 0]);
    await api.post(`${one.path}/bulk/move`, { q: "is:unread", toMailboxId: one.boxes.junk });
    expect(await counts()).toEqual([1, 1, 0]);
  });

  test("a saved one is evaluated on each read, outlives a restart and is announced", async () => {
    const { api } = daemon;
    const account = await addLibrary(api);
    const afterSeq = await api.seq();
    const saved = await api.post("/smart-mailboxes", { name: "Bills", query: "bill in:anywhere" });
    const path = `/smart-mailboxes/${saved.id}`;
    await account.store({ subject: "bill", in: "junk" }, { subject: "paid bill", keywords: ["$seen"] });
    await daemon.restart();
    expect(await api.get(path)).toEqual({ ...saved, builtIn: false, unreadMessages: 1 });
    const changed = await api.patch(path, { query: "bill" });
    expect(await api.get(`${path}/messages`, { total: true })).toMatchObject({
      scope: { kind: "smartMailbox", smartMailboxId: saved.id },
      items: [{ subject: "paid bill" }],
      total: 1,
    });
    await api.delete(path);
    expect(await api.request("GET", `${path}/messages`)).toMatchObject(refusal(404, "not_found"));
    const stream = await api.stream({ topic: "smartMailbox.changed", afterSeq });
    await expect.poll(() => stream.events().map(({ payload }) => payload.after)).toEqual([saved, changed, null]);
    stream.close();
  });

  test("a broken query is not saved, and a built-in one cannot change", async () => {
    const send = (method, path, body) => daemon.api.request(method, `/smart-mailboxes${path}`, { body });
    expect(await send("POST", "", { name: "x", query: "(a" })).toMatchObject(refusal(400, "invalid_query"));
    expect(await send("PATCH", "/inbox", { name: "x" })).toMatchObject(refusal(409, "conflict"));
    expect(await send("DELETE", "/unread")).toMatchObject(refusal(409, "conflict"));
    expect((await send("GET", "")).body.items.map(({ id }) => id)).toEqual(["inbox", "unread", "flagged"]);
  });
});

test("tags are listed with their counts while a message in scope has them", async () => {
  const account = await addLibrary(daemon.api);
  const [id] = await account.store(
    { keywords: ["To do", "été", "$flagged"] },
    { keywords: ["to do"], in: "trash", subject: "old" },
  );
  await (await addLibrary(daemon.api)).store({ keywords: ["to do"] });
  const tags = async (query, api = daemon.api) =>
    (await api.get("/tags", query)).items.map(({ name, totalMessages }) => `${name} ${totalMessages}`);
  expect(await tags()).toEqual(["to do 3", "été 1"]);
  expect(await tags({ mailboxId: account.boxes.trash })).toEqual(["to do 1"]);
  expect(await tags({}, await daemon.mint({ actions: ["read"], query: "subject:old" }))).toEqual(["to do 1"]);
  await account.command(`/messages/${id}/destroy`);
  expect(await tags({ accountId: account.id })).toEqual(["to do 1"]);
});

describe("address completion", () => {
  const completer = (account) => async (q, limit) =>
    (await daemon.api.get("/addresses", { accountId: account.id, q, limit })).items.map(({ email }) => email);

  test("ranks by whom the user writes to, then by who appears most, and matches the start of any word", async () => {
    const account = await addLibrary(daemon.api);
    const [rare, noisy, friend] = ["Anders <a@rare.test>", "Annual News <news@x.test>", "Ánn Lee <Lee@x.test>"];
    await account.store({ from: rare }, { from: noisy }, { from: noisy }, { to: friend, in: "sent" });
    const complete = completer(account);
    expect(await complete("an")).toEqual(["lee@x.test", "news@x.test", "a@rare.test"]);
    expect(await complete("an", 1)).toEqual(["lee@x.test"]);
    expect(await complete("LEE an")).toEqual(["lee@x.test"]);
    expect(await complete("a@rar")).toEqual(["a@rare.test"]);
    expect(await complete("nn")).toEqual([]);
    expect((await daemon.api.get("/addresses", { q: "lee" })).items).toEqual([
      { name: "Ánn Lee", email: "lee@x.test" },
    ]);
  });

  test("forgets someone whose only mail is junk or gone", async () => {
    const account = await addLibrary(daemon.api);
    const [forged, gone] = await account.store({ from: "Bank <a@x.test>", in: "junk" }, { from: "Bank <b@x.test>" });
    const complete = completer(account);
    expect(await complete("bank")).toEqual(["b@x.test"]);
    await account.command(`/messages/${forged}/move`, { toMailboxId: account.boxes.inbox });
    await account.command(`/messages/${gone}/destroy`);
    expect(await complete("bank")).toEqual(["a@x.test"]);
    await account.command(`/messages/${forged}/move`, { toMailboxId: account.boxes.junk });
    expect(await complete("bank")).toEqual([]);
  });
});
