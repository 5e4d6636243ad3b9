import { expect, test } from "vitest";
import { addLibrary, sharedDaemon } from "./library.ts";

const daemon = sharedDaemon();
const read = (api, ...calls) =>
  api.post("/read", { calls: calls.map(([op, args], index) => ({ id: String(index), op, args })) });

test("each call answers as its own route does", async () => {
  const { api } = daemon;
  const account = await addLibrary(api);
  await account.store({ subject: "one", keywords: ["red"] }, { subject: "two" });
  const accountId = account.id;
  const [{ conversationId: id }] = await account.conversations();
  const calls = [
    ["listMailboxes", { accountId }, `${account.path}/mailboxes`],
    ["listMessages", { accountId, limit: 1 }, `${account.path}/messages?limit=1`],
    ["search", { q: "one", total: true, snippets: true }, "/search?q=one&total=true&snippets=true"],
    ["listConversations", undefined, "/conversations"],
    ["getConversation", { id }, `/conversations/${id}`],
    ["listSmartMailboxMessages", { id: "unread" }, "/smart-mailboxes/unread/messages"],
    ["listTags", {}, "/tags"],
  ];
  const results = await Promise.all(
    calls.map(async ([, , path], id) => ({ id: `${id}`, result: await api.get(path) })),
  );
  expect(await read(api, ...calls)).toEqual({ seq: await api.seq(), results });
});

test("all calls see one state while mail changes", async () => {
  const { api } = daemon;
  const account = await addLibrary(api);
  const [id] = await account.store({});
  const seqs = new Set();
  const toggling = (async () => {
    for (let turn = 0; turn < 40; turn++)
      await api.post(`${account.path}/messages/${id}/keywords`, { [turn % 2 ? "remove" : "add"]: ["$seen"] });
  })();
  const calls = Array(50).fill(["search", { accountId: account.id, q: "is:unread" }]);
  let writing = true;
  const written = toggling.finally(() => (writing = false));
  while (writing || seqs.size < 2) {
    const { seq, results } = await read(api, ...calls);
    expect(new Set(results.map(({ result }) => `${result.seq} ${result.items.length}`)).size).toBe(1);
    expect(results[0].result.seq).toBe(seq);
    seqs.add(seq);
    if (!writing) await account.store({ keywords: ["$seen"] });
  }
  await written;
});

test("a call is authorized and validated on its own, and fails on its own", async () => {
  const [mine, other] = [await addLibrary(daemon.api), await addLibrary(daemon.api)];
  await mine.store({ subject: "visible" }, { subject: "filed", in: "archive" });
  const scope = { accountId: mine.id, mailboxId: mine.boxes.inbox };
  const { results } = await read(
    await daemon.mint({ actions: ["read"], ...scope }),
    ["search", { accountId: mine.id }],
    ["listMailboxes", { accountId: other.id }],
    ["listConversations", { accountId: mine.id }],
    ["getSettings"],
    ["search", { ...scope, q: "(" }],
    ["search", { ...scope, colour: "red" }],
    ["listMailboxes"],
    ["search", scope],
  );
  expect(results.map(({ error, result }) => error?.code ?? result.items.map(({ subject }) => subject))).toEqual([
    ...Array(4).fill("forbidden"),
    "invalid_query",
    "invalid_request",
    "invalid_request",
    ["visible"],
  ]);
});

test("only local reads can be called, and at most 50", async () => {
  for (const ops of [["getRawMessage"], ["createSmartMailbox"], ["read"], Array(51).fill("listTags")]) {
    const body = { calls: ops.map((op) => ({ id: "a", op })) };
    expect(await daemon.api.request("POST", "/read", { body })).toMatchObject({ status: 400 });
  }
});
