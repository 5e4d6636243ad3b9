import { describe, expect, test } from "vitest";
import { writeMaildir } from "../lab/corpus.ts";
import { PLAIN_IMAP4REV1 } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const TRANSFER = /UID (MOVE|COPY)/;

describe.each([
  ["a full Dovecot", undefined],
  ["plain IMAP4rev1", PLAIN_IMAP4REV1],
])("pushing to %s", (_, capabilities) => {
  const scene = imapScenes({ capabilities });

  test("a refused command is rolled back before it settles, and can be retried", async () => {
    const { api, account, network, send, idOf, onServer } = await scene({ INBOX: ["one"] });
    const [inbox, archive] = [await idOf("inbox"), await idOf("archive")];
    const stream = await api.stream({ accountId: account.id, topic: "message.changed,mutation.settled" });
    network.answer(TRANSFER, "NO [OVERQUOTA] Mailbox is full");
    const { body } = await send("one", "move", { toMailboxId: archive });
    const failed = await account.settled(body);
    expect(failed).toMatchObject({
      status: "failed",
      error: { code: "provider_error", message: expect.stringContaining("full") },
      failures: [{ target: body.entityId }],
    });
    await stream.reach(failed.settledSeq);
    stream.close();
    expect(stream.events().map(({ payload }) => payload.after?.mailboxIds ?? payload)).toEqual([
      [archive],
      [inbox],
      failed,
    ]);
    expect((await onServer()).one.folders).toEqual(["inbox"]);

    expect(await account.command(`/mutations/${body.clientMutationId}/retry`)).toMatchObject({
      status: "confirmed",
      failures: [],
    });
    expect((await onServer()).one.folders).toEqual(["archive"]);
  });

  test("a command that the server puts off is tried again", async () => {
    const { account, network, send, onServer } = await scene({ INBOX: ["one"] });
    network.answer(/UID STORE/, "NO [INUSE] Try later");
    expect((await account.settled((await send("one", "keywords", { add: ["$seen"] })).body)).status).toBe("confirmed");
    expect((await onServer()).one.keywords).toEqual(["$seen"]);
  });

  test("a failed copy stops the destroy that relied on it", async () => {
    const { account, network, send, idOf, onServer, goOffline, goOnline } = await scene({ INBOX: ["one"] });
    await goOffline();
    await send("one", "mailboxes", { add: [await idOf("archive")] });
    const destroy = await send("one", "destroy", { fromMailboxId: await idOf("inbox") });
    network.answer(TRANSFER, "NO [OVERQUOTA] Full");
    await goOnline();
    expect((await account.settled(destroy.body)).status).toBe("failed");
    expect((await onServer()).one.folders).toEqual(["inbox"]);
  });

  test("a command that has not gone out can be cancelled, and one that has settled cannot", async () => {
    const { api, account, send, onServer, goOffline, goOnline } = await scene({ INBOX: ["one", "two"] });
    const before = await account.message("one");
    await goOffline();
    const [destroy, tag] = [await send("one", "destroy"), await send("two", "keywords", { add: ["x"] })];
    expect(await account.message("one")).toBeUndefined();
    const pending = await api.all(`${account.path}/mutations`, { status: "pending", limit: 1 });
    expect(pending).toEqual([tag.body, destroy.body]);
    expect((await api.post(`${account.path}/mutations/${destroy.body.clientMutationId}/cancel`)).status).toBe(
      "cancelled",
    );
    await goOnline();
    await account.settled(tag.body);
    expect(await account.message("one")).toMatchObject({ id: before.id, mailboxIds: before.mailboxIds });
    expect(await onServer()).toHaveProperty("one");
    expect((await api.request("POST", `${account.path}/mutations/${tag.body.clientMutationId}/cancel`)).status).toBe(
      409,
    );
  });

  test("a command on a message that has just gone from the server fails as not found", async () => {
    const { account, other, send, idOf } = await scene({ Projects: ["one"] });
    await other.expunge("Projects", "one");
    const { body } = await send("one", "move", { toMailboxId: await idOf("archive") });
    expect(await account.settled(body)).toMatchObject({ status: "failed", error: { code: "not_found" } });
    expect(await account.messages()).toEqual([]);
  });

  test("a tag follows a message that another client moved, and mail rescued from Trash is not destroyed", async () => {
    const { account, other, send, onServer, goOffline, goOnline } = await scene({
      INBOX: ["tagged"],
      Trash: ["rescued"],
    });
    await goOffline();
    await send("tagged", "keywords", { add: ["x"] });
    const destroy = await send("rescued", "destroy");
    await other.move("INBOX", "tagged", "Archive");
    await other.move("Trash", "rescued", "INBOX");
    await goOnline();
    await account.settled(destroy.body);
    expect(await onServer()).toEqual({
      tagged: { folders: ["archive"], keywords: ["x"] },
      rescued: { folders: ["inbox"], keywords: [] },
    });
    expect(await account.message("rescued")).toBeDefined();
  });

  test("a change does not hit other mail after the folder was renumbered", async () => {
    const { account, other, send, onServer } = await scene({ Projects: ["first", "second", "third"] });
    await other.renumber("Projects");
    expect((await account.settled((await send("second", "destroy")).body)).status).toBe("confirmed");
    expect(Object.keys(await onServer())).toEqual(["first", "third"]);
  });

  test("mail that another client only marked as deleted survives moves, deletions and a rename", async () => {
    const { api, account, other, network, send, idOf } = await scene({ Projects: ["marked", "moved", "destroyed"] });
    await other.markDeleted("Projects", "marked");
    await send("moved", "move", { toMailboxId: await idOf("archive") });
    await send("destroyed", "destroy");
    await account.settled(await api.patch(`${account.path}/mailboxes/${await idOf("Projects")}`, { name: "Renamed" }));
    expect((await other.contents()).Renamed.map(({ subject }) => subject)).toContain("marked");
    const forbidden = capabilities ? /^\S+ (EXPUNGE|UID EXPUNGE|UID MOVE|ENABLE)|CHANGEDSINCE/ : /^\S+ EXPUNGE/;
    expect(network.sent().filter((line) => forbidden.test(line))).toEqual([]);
  });

  test("destroying the one known copy keeps the id of a copy that had not been seen yet", async () => {
    const { account, other, send } = await scene({ Projects: ["one"] });
    const { id } = await account.message("one");
    await other.copy("Projects", "one", "Archive");
    await account.settled((await send("one", "destroy")).body);
    await account.sync();
    expect((await account.message("one")).id).toBe(id);
  });

  test("flags that another client set meanwhile are kept", async () => {
    const { account, other, send, onServer } = await scene({ Projects: ["one"] });
    await other.addFlags("Projects", "one", ["\\Flagged"]);
    await account.settled((await send("one", "keywords", { add: ["$seen"] })).body);
    expect((await onServer()).one.keywords).toEqual(["$flagged", "$seen"]);
  });

  test("an append whose answer is lost is stored once", async () => {
    const { account, network, other } = await scene();
    const cut = network.cutAfter(/^last line/);
    const id = await account.append("inbox", "Subject: once\r\n\r\nlast line");
    await cut;
    expect([(await other.contents()).INBOX.length, (await account.message("once")).id]).toEqual([1, id]);
  });

  test("a refused append can be retried, since its content is kept", async () => {
    const { api, account, network, idOf, onServer } = await scene();
    network.answer(/ APPEND /, "NO [OVERQUOTA] Full");
    const path = `${account.path}/mailboxes/${await idOf("inbox")}/messages`;
    const { body } = await api.request("POST", path, {
      body: mail({ subject: "kept", text: "x".repeat(5000) }),
      headers: { "content-type": "message/rfc822" },
    });
    expect((await account.settled(body)).status).toBe("failed");
    expect(await account.messages()).toEqual([]);
    expect((await account.command(`/mutations/${body.clientMutationId}/retry`)).status).toBe("confirmed");
    expect(await onServer()).toHaveProperty("kept");
  });

  test("a command on many sparse UIDs is split by length, into few commands", async () => {
    const messages = Array.from({ length: 4400 }, (_, index) => ({
      raw: mail({ subject: index % 2 ? "odd" : "even" }),
      date: new Date(1.6e12 + index * 1000),
    }));
    const { api, account, network } = await scene({}, { prepare: ({ user }) => writeMaildir(user.maildir, messages) });
    network.clearSent();
    expect((await account.command("/bulk/keywords", { q: "subject:odd", add: ["work"] })).status).toBe("confirmed");
    expect(network.sent().filter((line) => / UID STORE /.test(line))).toHaveLength(2);
    expect(Math.max(...network.sent().map(({ length }) => length))).toBeLessThan(8192);
    await account.sync();
    expect((await api.get("/search", { q: "tag:work subject:odd", accountId: account.id, total: true })).total).toBe(
      2200,
    );
  });
});
