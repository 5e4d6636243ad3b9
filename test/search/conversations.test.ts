import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addLibrary, sharedDaemon, subjectsOf } from "./library.ts";

const daemon = sharedDaemon();

const letter = (subject, day, fields = {}) => ({
  subject,
  date: Date.UTC(2020, 0, day),
  messageId: `${subject}@x.test`,
  ...fields,
});

async function lunch() {
  const account = await addLibrary(daemon.api);
  const ids = await account.store(
    letter("lunch", 1, { from: "ann@x.test", text: "pizza", keywords: ["$seen"] }),
    letter("other", 2),
    letter("mine", 3, { from: "Me <me@x.test>", inReplyTo: "lunch@x.test", in: "sent", keywords: ["$seen"] }),
    letter("agreed", 4, { from: "Ann <ANN@x.test>", references: ["lunch@x.test", "mine@x.test"], in: "archive" }),
  );
  const [{ conversationId }] = await account.conversations();
  const path = `/conversations/${conversationId}`;
  return { account, ids, conversationId, path, view: () => daemon.api.get(path) };
}

test("message-conversation-ref: a list, an envelope, a view and each message agree", async () => {
  const { account, path, view } = await lunch();
  const { messages, ...envelope } = await view();
  expect(subjectsOf(messages)).toEqual(["lunch", "mine", "agreed"]);
  expect(envelope).toMatchObject({ subject: "lunch", messageCount: 3, unreadCount: 1, latest: messages[2] });
  expect(envelope.participants.map(({ name }) => name)).toEqual(["Ann", "Me"]);
  expect(await daemon.api.get(`${path}/envelope`)).toEqual(envelope);
  expect((await account.conversations())[0]).toEqual(envelope);
  const { conversationId, conversationToken } = envelope;
  for (const { conversation } of messages) expect(conversation).toEqual({ conversationId, conversationToken });
});

test("a conversation stands where its match does, and its envelope covers all of it", async () => {
  const { account, ids } = await lunch();
  expect(await account.conversations({ mailboxId: account.boxes.inbox })).toMatchObject([
    { subject: "other" },
    { subject: "lunch", messageCount: 3 },
  ]);
  expect(subjectsOf(await account.conversations({ smartMailboxId: "unread" }))).toEqual(["lunch", "other"]);
  const query = { accountId: account.id, q: "pizza", snippets: true, total: true };
  expect(await daemon.api.get("/conversations", query)).toMatchObject({
    total: 1,
    items: [{ latest: { id: ids[3] } }],
    placedAt: [(await daemon.api.get(`${account.path}/messages/${ids[0]}`)).receivedAt],
    snippets: [{ messageId: ids[0], body: [{ text: "pizza", match: true }] }],
  });
});

test("an envelope has the keywords of all its messages", async () => {
  const { account, ids, view } = await lunch();
  await account.command(`/messages/${ids[0]}/keywords`, { add: ["$flagged", "food"] });
  expect(await view()).toMatchObject({ keywords: ["$flagged", "$seen", "food"], latest: { id: ids[3], keywords: [] } });
});

test("an envelope follows its messages as they go, pending or settled, and as they come back", async () => {
  const { account, ids, path, view } = await lunch();
  const names = async () => (await view()).participants.map(({ name, email }) => name ?? email);
  await daemon.api.patch(account.path, { enabled: false });
  const destroy = await daemon.api.post(`${account.path}/messages/${ids[0]}/destroy`);
  expect(await view()).toMatchObject({ subject: "mine", messageCount: 2 });
  expect(await names()).toEqual(["Me", "Ann"]);
  await daemon.api.post(`${account.path}/mutations/${destroy.clientMutationId}/cancel`);
  expect(await view()).toMatchObject({ subject: "lunch", messageCount: 3 });
  expect(await names()).toEqual(["Ann", "Me"]);
  await daemon.api.patch(account.path, { enabled: true });
  await account.command(`/messages/${ids[3]}/destroy`);
  expect(await view()).toMatchObject({ unreadCount: 0, latest: { id: ids[2] } });
  expect(await names()).toEqual(["ann@x.test", "Me"]);
  await account.command("/bulk/destroy", { messageIds: [ids[0], ids[2]] });
  expect(await daemon.api.request("GET", path)).toMatchObject({ status: 404 });
});

describe("a conversation's token", () => {
  test("changes exactly when its view does", async () => {
    const { account, ids, view } = await lunch();
    const command = (index, verb, body) => () => account.command(`/messages/${ids[index]}/${verb}`, body);
    const steps = [
      [true, command(0, "keywords", { add: ["$flagged"] })],
      [false, command(0, "keywords", { add: ["$flagged"] })],
      [false, command(1, "keywords", { add: ["$flagged"] })],
      [true, command(2, "move", { toMailboxId: account.boxes.trash })],
      [false, () => account.store(letter("unrelated", 5))],
      [true, () => account.store(letter("more", 5, { inReplyTo: "agreed@x.test" }))],
      [true, () => account.store(letter("bridge", 6, { references: ["other@x.test", "lunch@x.test"] }))],
      [false, () => daemon.api.get(`${account.path}/messages/${ids[3]}`)],
      [false, account.sync],
      [false, daemon.restart],
      [true, command(3, "destroy")],
    ];
    const withoutTokens = (state) => JSON.stringify(state).replaceAll(state.conversationToken, "");
    for (const [changes, step] of steps) {
      const before = await view();
      await step();
      const after = await view();
      expect(withoutTokens(after) !== withoutTokens(before), String(step)).toBe(changes);
      expect(after.conversationToken !== before.conversationToken, String(step)).toBe(changes);
    }
  });

  test("is its ETag", async () => {
    const { account, ids, path, view } = await lunch();
    const headers = { "if-none-match": `"${(await view()).conversationToken}"` };
    const statuses = () =>
      Promise.all(
        [path, `${path}/envelope`].map(async (to) => (await daemon.api.request("GET", to, { headers })).status),
      );
    expect(await statuses()).toEqual([304, 304]);
    await account.command(`/messages/${ids[3]}/keywords`, { add: ["$seen"] });
    expect(await statuses()).toEqual([200, 200]);
  });
});

describe("threads", () => {
  const letters = [
    letter("a1", 1),
    letter("a2", 2, { inReplyTo: "a1@x.test" }),
    letter("a3", 3, { inReplyTo: "a2@x.test" }),
    letter("a4", 4, { references: ["a3@x.test", "lost@x.test"], from: "late@x.test" }),
    letter("a5", 5, { inReplyTo: "lost@x.test" }),
    letter("b1", 6, { references: "b2@x.test" }),
    letter("b2", 7, { references: ["b1@x.test", "b2@x.test"] }),
    letter("c1", 8),
    letter("c2", 9, { messageId: "c1@x.test" }),
    letter("Re: a1", 10, { messageId: "stranger@x.test" }),
    letter("no id", 11, { headers: { "Message-ID": undefined } }),
    letter("no id either", 12, { headers: { "Message-ID": undefined } }),
  ];

  test("are the same in any order of arrival, with lost parents, loops and repeated ids", async () => {
    const anyOrder = fc.shuffledSubarray(letters, { minLength: letters.length });
    const property = fc.asyncProperty(anyOrder, fc.integer({ min: 1, max: 11 }), async (order, cut) => {
      const account = await addLibrary(daemon.api);
      await account.store(...order.slice(0, cut));
      await account.store(...order.slice(cut));
      const envelopes = await account.conversations({ order: "asc" });
      expect(envelopes.map(({ subject, messageCount, unreadCount }) => [subject, messageCount, unreadCount])).toEqual([
        ["a1", 5, 5],
        ["b1", 2, 2],
        ["c1", 2, 2],
        ["Re: a1", 1, 1],
        ["no id", 1, 1],
        ["no id either", 1, 1],
      ]);
      expect(envelopes[0].participants.map(({ email }) => email)).toEqual(["sender@example.org", "late@x.test"]);
    });
    await fc.assert(property, { seed: 11, numRuns: 8 });
  });

  test("no-message-conversation-duplication: a merge asserts the messages that moved, and no others", async () => {
    const account = await addLibrary(daemon.api);
    await account.store(letters[0], letters[1], letters[3]);
    const [absorbed, survivor] = await account.conversations();
    const stream = await daemon.api.stream({ accountId: account.id, afterSeq: await daemon.api.seq() });
    await account.store(letters[2]);
    await stream.reach(await daemon.api.seq());
    stream.close();
    const sides = ({ payload }) => [payload.before, payload.after].map((side) => side?.conversation.conversationId);
    expect(stream.events("message.changed").map(sides)).toEqual([
      [absorbed.conversationId, survivor.conversationId],
      [undefined, survivor.conversationId],
    ]);
    expect(stream.events().filter(({ topic }) => /conversation/i.test(topic))).toEqual([]);
    expect(await daemon.api.request("GET", `/conversations/${absorbed.conversationId}`)).toMatchObject({ status: 404 });
  });

  test("stay within an account", async () => {
    const [one, two] = [await addLibrary(daemon.api), await addLibrary(daemon.api)];
    await one.store(letters[0]);
    await two.store(letters[1]);
    expect([...(await one.conversations()), ...(await two.conversations())]).toMatchObject([
      { messageCount: 1 },
      { messageCount: 1 },
    ]);
  });
});
