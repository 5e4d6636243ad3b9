import { expect, test } from "vitest";
import { asyncapi } from "../support/contracts.ts";
import { localScenes } from "../support/local-scene.ts";
import { backlog, catchUp, payloads, snapshot } from "./support.ts";

const scene = localScenes();
const root = { subject: "root", messageId: "root@lab.test" };
const reply = { subject: "reply", messageId: "reply@lab.test", inReplyTo: "root@lab.test" };
const attachments = [{ filename: "a.txt", content: "attached" }];

test("shared-projection-constructors: one state reads the same over HTTP, live, catch-up and snapshot", async () => {
  const { api, account, accountId, add, tag, inbox } = await scene();
  const start = await api.seq();
  const live = await api.stream();
  const [id] = await add([{ subject: "Grüße", from: "Zoë <zoe@example.org>", attachments }]);
  await live.reach((await tag(id, "$seen", "to do")).settledSeq);
  live.close();

  const [listed] = await account.messages();
  expect(listed).toMatchObject({ id, subject: "Grüße", keywords: ["$seen", "to do"], hasAttachment: true });
  expect(await api.get(`${account.path}/messages/${id}`)).toMatchObject(listed);
  expect((await api.get("/search")).items).toEqual([listed]);
  expect((await api.get(`/conversations/${listed.conversation.conversationId}`)).messages).toEqual([listed]);
  const mailbox = (await account.mailboxes()).find(({ id }) => id === inbox);
  for (const events of [live.events(), await catchUp(api, start)]) {
    expect(payloads(events).at(-1).after).toEqual(listed);
    expect(payloads(events, "mailbox.changed").at(-1).after).toEqual(mailbox);
  }
  expect((await snapshot(api, accountId, "message")).assertions[0].after).toEqual(listed);
  expect((await snapshot(api, accountId, "mailbox", { mailboxId: inbox })).assertions[0].after).toEqual(mailbox);
});

test("message-conversation-ref: reads and assertions name the conversation and its current token", async () => {
  const { api, account, ids, tag } = await scene([root, reply]);
  const old = (await account.message("root")).conversation;
  const start = await api.seq();
  await tag(ids[1], "$seen");

  const { conversationId, conversationToken } = await api.get(`/conversations/${old.conversationId}/envelope`);
  const current = { conversationId, conversationToken };
  expect(conversationToken).not.toBe(old.conversationToken);
  expect((await account.messages()).map(({ conversation }) => conversation)).toEqual([current, current]);
  expect(payloads(await backlog(api, start))).toMatchObject([
    { before: { conversation: old }, after: { conversation: current } },
  ]);
});

test("when threads merge, each message that changes conversation gets an assertion", async () => {
  const { api, account, add } = await scene([root, { subject: "late", inReplyTo: "reply@lab.test" }]);
  const conversations = async () =>
    new Map((await account.messages()).map(({ id, conversation }) => [id, conversation.conversationId]));
  const before = await conversations();
  const start = await api.seq();
  await add([reply]);

  const after = await conversations();
  expect([before, after].map((found) => new Set(found.values()).size)).toEqual([2, 1]);
  for (const change of payloads(await backlog(api, start)))
    before.set(change.messageId, change.after.conversation.conversationId);
  expect(before).toEqual(after);
});

test("message-before-after: an assertion has both sides, null for a create and for a destroy", async () => {
  const { api, account, accountId, add, tag, move, destroy, archive } = await scene();
  const start = await api.seq();
  const [messageId] = await add(["one"]);
  const states = [null, await account.message("one")];
  for (const change of [() => tag(messageId, "work"), () => move(messageId, archive), () => destroy(messageId)]) {
    await change();
    states.push((await account.message("one")) ?? null);
  }

  expect(states.map((state) => state?.keywords ?? null)).toEqual([null, [], ["work"], ["work"], null]);
  expect(payloads(await backlog(api, start))).toEqual(
    states.slice(1).map((after, index) => ({ accountId, messageId, cause: "command", before: states[index], after })),
  );
});

test("message-content-tokens: they follow the content, in reads and assertions, and nothing else moves them", async () => {
  const other = { text: "other", attachments: [{ filename: "b.txt", content: "something else" }] };
  const { api, account, ids, tag, move, archive } = await scene([{ subject: "one", text: "one", attachments }, other]);
  const tokensOf = ({ bodyToken, attachmentToken }) => [bodyToken, attachmentToken];
  const [second, first] = (await account.messages()).map(tokensOf);
  expect(first.map((token, index) => token === second[index])).toEqual([false, false]);
  const start = await api.seq();
  await tag(ids[0], "$flagged");
  await move(ids[0], archive);

  const sides = payloads(await backlog(api, start)).flatMap(({ before, after }) => [before, after]);
  const opened = await api.get(`${account.path}/messages/${ids[0]}`);
  expect([...sides, opened].map(tokensOf)).toEqual(Array(5).fill(first));
});

test("no-message-conversation-duplication: a change in a thread is one assertion, and nothing about the thread", async () => {
  const { api, ids, tag } = await scene([root, reply]);
  const start = await api.seq();
  await tag(ids[0], "$seen");

  const events = await backlog(api, start, { topic: "message.changed" });
  expect(payloads(events).map(({ messageId }) => messageId)).toEqual([ids[0]]);
  expect((await backlog(api, start)).map(({ topic }) => topic).filter((topic) => topic !== "sync.completed")).toEqual([
    "message.changed",
    "mailbox.changed",
    "mutation.settled",
  ]);
});

test("no-query-invalidation-events: changing what a saved search finds emits only facts", async () => {
  const { api, ids, tag } = await scene(["one"]);
  const saved = await api.post("/smart-mailboxes", { name: "Work", query: "tag:work" });
  const start = await api.seq();
  await tag(ids, "work");
  expect((await api.get(`/smart-mailboxes/${saved.id}/messages`)).items).toHaveLength(1);

  const events = await backlog(api, start);
  expect(JSON.stringify(events)).not.toContain(saved.id);
  expect(events.map(({ topic }) => topic).filter((topic) => topic !== "sync.completed")).toEqual([
    "message.changed",
    "mutation.settled",
  ]);
  const topics = Object.entries(asyncapi.components.messages).flatMap(([name]) =>
    /^(checkpoint|gap|catch-up\.|snapshot\.)/.test(name) ? [] : name,
  );
  expect(topics).toContain("message.changed");
  expect(topics.filter((topic) => !/^(?!conversation|query)\w+\.(changed|settled|completed)$/.test(topic))).toEqual([]);
});

test("watermark-on-settlement: a settlement has the caller's id and the assigned one, and state tokens agree", async () => {
  const { api, account, accountId, ids, tag } = await scene(["one"]);
  const start = await api.seq();
  await account.command("/mailboxes", { name: "Projects", clientMutationId: "mine-1" });
  const [settlement] = await backlog(api, start, { topic: "mutation.settled" });
  expect(settlement.payload).toMatchObject({
    clientMutationId: "mine-1",
    entityId: (await account.mailbox("Projects")).id,
    status: "confirmed",
    settledSeq: settlement.seq,
  });

  const stateTokens = async () => {
    await account.sync();
    const { stateTokens } = payloads(await backlog(api, start), "sync.completed").at(-1);
    for (const [objectType, token] of Object.entries(stateTokens)) {
      const { begin, end } = await snapshot(api, accountId, objectType);
      expect([begin.stateToken, end.stateToken]).toEqual([token, token]);
    }
    return stateTokens;
  };
  const changed = (old, next) => ["message", "mailbox"].filter((type) => old[type] !== next[type]);
  const first = await stateTokens();
  expect(changed(first, await stateTokens())).toEqual([]);
  await tag(ids, "work");
  expect(changed(first, await stateTokens())).toEqual(["message"]);
  await tag(ids, "$seen");
  expect(changed(first, await stateTokens())).toEqual(["message", "mailbox"]);
});
