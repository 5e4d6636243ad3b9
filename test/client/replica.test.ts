import { describe, expect, test, vi } from "vitest";
import { byId } from "../providers/convergence/replicas.ts";
import { localScenes, numbered } from "../support/local-scene.ts";
import { drawn, liveReplica, watched } from "./support.ts";

const scene = localScenes();
const root = { subject: "root", messageId: "root@lab.test" };
const reply = { subject: "reply", inReplyTo: "root@lab.test" };

describe("a replica of whole accounts", () => {
  test("follows accounts and saved searches as they come and go", async () => {
    const first = await scene(["one"]);
    const { api, daemon } = first;
    const { replica } = await liveReplica(daemon, { hold: "accounts" });
    const second = await scene(["two"]);
    const saved = await api.post("/smart-mailboxes", { name: "Work", query: "tag:work" });
    await api.delete(first.account.path);
    await replica.reach(await api.seq());

    const { accounts, mailboxes, smartMailboxes } = replica.getSnapshot();
    expect(accounts).toEqual([await api.get(second.account.path)]);
    expect(byId(mailboxes)).toEqual(byId(await second.account.mailboxes()));
    expect(replica.messages()).toEqual(await second.account.messages());
    expect(smartMailboxes.map(({ id }) => id)).toContain(saved.id);
  });

  test("takes a snapshot when the log has moved on without it, and drops what has gone", async () => {
    const { api, daemon, account, ids, add, tag, destroy } = await scene(["kept", "gone"]);
    const { replica, link } = await liveReplica(daemon, { hold: "accounts" });
    const views = drawn(replica, () => Object.keys(byId(replica.messages())).sort());
    link.goAway();
    await destroy(ids[1]);
    const [fresh] = await add(["fresh"]);
    await tag(ids[0], "work");
    await api.patch("/settings", { eventRetentionCount: 1 });
    link.requests.open();

    await replica.reach(await api.seq());
    expect(byId(replica.messages())).toEqual(byId(await account.messages()));
    expect(views).toEqual([ids, [ids[0], fresh]]);
  });

  test("keeps the identity of what has not changed", async () => {
    const { daemon, ids, tag } = await scene(["one", "two"]);
    const { replica } = await liveReplica(daemon, { hold: "accounts" });
    const read = () => [replica.getSnapshot().mailboxes, ...ids.map(replica.message)];
    const old = read();
    await replica.reach((await tag(ids[0], "work")).settledSeq);
    expect(read().map((value, index) => value === old[index])).toEqual([true, false, true]);
  });

  test("reports a subscriber that throws, and goes on", async () => {
    const { daemon, accountId, ids } = await scene(["one"]);
    const { replica } = await liveReplica(daemon, { hold: "accounts" });
    const unsubscribe = replica.subscribe(() => {
      unsubscribe();
      throw new Error("A fault in a view");
    });
    const deferred = vi.spyOn(globalThis, "queueMicrotask").mockImplementationOnce(() => {});
    const { settled } = replica.command(accountId, { kind: "keywords", add: ["work"] }, { messageIds: ids });
    const [[report]] = deferred.mock.calls;
    deferred.mockRestore();
    expect(report).toThrow("A fault in a view");
    expect((await settled).status).toBe("confirmed");
  });

  test("under a mailbox caveat holds that mailbox alone", async () => {
    const { daemon, accountId, ids, move, inbox, archive } = await scene(["leaves", "comes"]);
    await move(ids[1], archive);
    const { token } = await daemon.mint({ actions: ["read", "move"], mailboxId: inbox });
    const { replica } = await liveReplica(daemon, { hold: "accounts" }, token);
    const views = drawn(replica, () => replica.messages().map(({ subject }) => subject));
    await replica.command(accountId, { kind: "move", toMailboxId: archive }, { messageId: ids[0] }).settled;
    await move(ids[1], inbox);
    await expect.poll(() => views).toEqual([["leaves"], [], ["comes"]]);
  });
});

describe("a replica of pages", () => {
  test("holds only the rows of its lists, and lets them go with their last subscriber", async () => {
    const { daemon, ids, tag, inbox } = await scene(numbered(5));
    const { replica } = await liveReplica(daemon);
    const { list, subjects, unsubscribe } = await watched(replica.messageList({ mailboxId: inbox, limit: 2 }));
    await replica.reach((await tag(ids, "work")).settledSeq);
    expect(subjects()).toEqual(["mail 4", "mail 3"]);
    expect(replica.messages().map(({ keywords }) => keywords)).toEqual([["work"], ["work"]]);

    for (const length of [4, 5]) {
      expect(list.getSnapshot().hasMore).toBe(true);
      list.more();
      await expect.poll(subjects).toEqual(numbered(5).reverse().slice(0, length));
    }
    expect(list.getSnapshot().hasMore).toBe(false);
    unsubscribe();
    expect(replica.messages()).toEqual([]);
  });

  test("query-pages-authority-server-evaluated: rows come and go only with the daemon's answer", async () => {
    const deep = { subject: "deep", text: `${"Nothing to see here. ".repeat(100)}quince` };
    const { api, daemon, ids, add, move, inbox, archive } = await scene([deep, "shallow"]);
    const { replica, link } = await liveReplica(daemon);
    const search = await watched(replica.messageList({ q: "quince" }));
    const folder = await watched(replica.messageList({ mailboxId: inbox }));
    // No summary holds the word, so no client could have found this row.
    expect(search.subjects()).toEqual(["deep"]);
    expect(JSON.stringify(search.list.getSnapshot().items)).not.toContain("quince");

    link.requests.shut();
    await add(["new"]);
    await replica.reach((await move(ids[1], archive)).settledSeq);
    expect(folder.list.getSnapshot()).toMatchObject({
      stale: true,
      items: [{ subject: "shallow", mailboxIds: [archive] }, { subject: "deep" }],
    });
    link.requests.open();
    await expect.poll(() => folder.list.getSnapshot().stale).toBe(false);
    expect(folder.subjects()).toEqual(["new", "deep"]);
    expect(await api.get("/search", { mailboxId: inbox })).toMatchObject({
      scope: { mailboxId: inbox },
      items: folder.list.getSnapshot().items,
    });
  });

  test("a page that was overtaken by events does not bring old state back", async () => {
    const { daemon, ids, tag, destroy } = await scene(["changed", "gone"]);
    const { replica, link } = await liveReplica(daemon);
    link.replies.shut();
    const list = replica.messageList();
    const views = drawn(list, () => list.getSnapshot().items.map(({ keywords }) => keywords));
    await expect.poll(link.heldReplies).toBe(1);
    await tag(ids[0], "work");
    await replica.reach((await destroy(ids[1])).settledSeq);
    link.replies.open();
    await expect.poll(list.getSnapshot).toMatchObject({ loading: false, stale: false });
    expect(views).toEqual([[], [["work"]]]);
  });

  test("events older than a page do not take it back", async () => {
    const { api, daemon, ids, tag } = await scene(["one"]);
    const { replica, link } = await liveReplica(daemon);
    link.frames.shut();
    await tag(ids, "a");
    await tag(ids, "b");
    await watched(replica.messageList());
    const views = drawn(replica, () => replica.message(ids[0])?.keywords);
    link.frames.open();
    await replica.reach(await api.seq());
    expect(views).toEqual([["a", "b"]]);
  });

  test("reads its lists again after a snapshot, without going blank", async () => {
    const { daemon, add } = await scene(["old"]);
    const { replica, link } = await liveReplica(daemon);
    const { list, subjects } = await watched(replica.messageList());
    const views = drawn(list, subjects);
    link.goAway();
    await add(["new"]);
    link.expire();
    link.requests.open();
    await expect.poll(() => views).toEqual([["old"], ["new", "old"]]);
  });

  test("reads a conversation and its envelope again when one of its messages changes", async () => {
    const { daemon, account, ids, add, destroy } = await scene([root]);
    const { replica } = await liveReplica(daemon);
    const { conversationId } = (await account.message("root")).conversation;
    const envelopes = await watched(replica.conversationList());
    const thread = await watched(replica.conversation(conversationId));
    const [replyId] = await add([reply]);
    await expect.poll(thread.subjects).toEqual(["root", "reply"]);
    await expect.poll(() => envelopes.list.getSnapshot().items).toMatchObject([{ conversationId, messageCount: 2 }]);

    await destroy([...ids, replyId]);
    await expect.poll(thread.list.getSnapshot).toMatchObject({ items: [], error: { code: "not_found" } });
    await expect.poll(envelopes.subjects).toEqual([]);
  });

  test("a mistake in a search is the list's error, and the replica goes on", async () => {
    const { replica } = await liveReplica((await scene()).daemon);
    const { list } = await watched(replica.messageList({ q: "larger:huge" }));
    expect(list.getSnapshot().error).toMatchObject({ code: "invalid_query" });
    expect(replica.getSnapshot().status.state).toBe("live");
  });
});
