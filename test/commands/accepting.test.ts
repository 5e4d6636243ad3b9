import { describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { imapScenes } from "../support/imap-scene.ts";

const scene = imapScenes();
const refusal = (status, code) => ({ status, body: { code } });

describe("a clientMutationId", () => {
  test("repeated gives the first mutation and does nothing more", async () => {
    const { account, send, other } = await scene({ INBOX: ["one"] });
    const first = await send("one", "keywords", { add: ["$seen"], clientMutationId: "a b/c" });
    await account.settled(first.body);
    await other.removeFlags("INBOX", "one", ["\\Seen"]);
    await account.sync();
    const again = await send("one", "keywords", { clientMutationId: "a b/c", add: ["$seen"] });
    expect(again).toMatchObject({ status: 202, body: { appliedSeq: first.body.appliedSeq, status: "confirmed" } });
    expect((await account.message("one")).keywords).toEqual([]);
  });

  test("reused for another body or another message is a conflict", async () => {
    const { account, send } = await scene({ INBOX: ["one", "two"] });
    await send("one", "keywords", { add: ["x"], clientMutationId: "same" });
    expect(await send("one", "keywords", { add: ["y"], clientMutationId: "same" })).toMatchObject(
      refusal(409, "conflict"),
    );
    expect(await send("two", "keywords", { add: ["x"], clientMutationId: "same" })).toMatchObject(
      refusal(409, "conflict"),
    );
    expect((await account.messages()).map(({ keywords }) => keywords)).toEqual([[], ["x"]]);
  });

  test("repeats a destroy, although the message is gone", async () => {
    const { api, account, pathOf } = await scene({ INBOX: ["one"] });
    const path = `${await pathOf("one")}/destroy`;
    await account.settled(await api.post(path, { clientMutationId: "once" }));
    expect(await api.post(path, { clientMutationId: "once" })).toMatchObject({ status: "confirmed" });
    expect(await api.request("POST", path)).toMatchObject(refusal(404, "not_found"));
  });
});

describe("bad input changes nothing", () => {
  test("a move to another account's mailbox", async () => {
    const { api, account, send } = await scene({ INBOX: ["one"] });
    const foreign = await (await addAccount(api, localAccount())).mailbox("archive");
    expect(await send("one", "move", { toMailboxId: foreign.id })).toMatchObject(refusal(404, "not_found"));
    expect((await api.get(`${account.path}/mutations`)).items).toEqual([]);
  });

  test("one unknown message refuses a whole bulk command", async () => {
    const { api, account } = await scene({ INBOX: ["one"] });
    const body = { messageIds: [(await account.message("one")).id, "m_unknown"], add: ["$seen"] };
    expect(await api.request("POST", `${account.path}/bulk/keywords`, { body })).toMatchObject(
      refusal(404, "not_found"),
    );
    expect((await account.message("one")).keywords).toEqual([]);
  });

  test.each([[{}], [{ q: " " }], [{ q: "one", messageIds: [] }]])("a bulk destroy of %j", async (body) => {
    const { api, account } = await scene({ INBOX: ["one"] });
    expect(await api.request("POST", `${account.path}/bulk/destroy`, { body })).toMatchObject(
      refusal(400, "invalid_request"),
    );
    expect(await account.messages()).toHaveLength(1);
  });

  test("taking a message out of its last mailbox, or naming a keyword on both sides", async () => {
    const { send, idOf } = await scene({ INBOX: ["one"] });
    expect(await send("one", "mailboxes", { remove: [await idOf("inbox")] })).toMatchObject(refusal(409, "conflict"));
    expect(await send("one", "keywords", { add: ["Work"], remove: ["work"] })).toMatchObject(
      refusal(400, "invalid_request"),
    );
    expect(await send("one", "keywords", { add: ["a\r\nb"] })).toMatchObject(refusal(400, "invalid_request"));
  });
});

test("a message with copies in two folders needs fromMailboxId, and loses only that copy", async () => {
  const raw = mail({ subject: "twice" });
  const { account, send, idOf, onServer } = await scene({ INBOX: [raw], Trash: [raw] });
  expect(await send("twice", "destroy")).toMatchObject(refusal(409, "conflict"));
  expect(await send("twice", "move", { toMailboxId: await idOf("archive") })).toMatchObject(refusal(409, "conflict"));
  await account.command("/bulk/destroy", { q: "in:trash", fromMailboxId: await idOf("trash") });
  expect((await onServer()).twice.folders).toEqual(["inbox"]);
});

test("a bulk command takes conversations or a search", async () => {
  const thread = [mail({ subject: "ask", messageId: "ask@x" }), mail({ subject: "answer", inReplyTo: "ask@x" })];
  const { account, idOf, onServer } = await scene({ INBOX: [...thread, "apart"] });
  const { conversationId } = (await account.message("ask")).conversation;
  await account.command("/bulk/move", { conversationIds: [conversationId], toMailboxId: await idOf("archive") });
  await account.command("/bulk/keywords", { q: "apart OR answer", add: ["$flagged"] });
  expect(await onServer()).toEqual({
    ask: { folders: ["archive"], keywords: [] },
    answer: { folders: ["archive"], keywords: ["$flagged"] },
    apart: { folders: ["inbox"], keywords: ["$flagged"] },
  });
});

test.each(["Zu prüfen", "日本語", 'a"b\\c(d){5}%*]', "x=41", "50% off"])(
  "the tag %s comes back from the server",
  async (tag) => {
    const { account, send, other } = await scene({ INBOX: ["one"] });
    await account.settled((await send("one", "keywords", { add: [tag] })).body);
    await other.addFlags("INBOX", "one", ["\\Seen"]);
    await account.sync();
    expect((await account.message("one")).keywords).toEqual(["$seen", tag.toLowerCase()].sort());
    await account.settled((await send("one", "keywords", { remove: [tag.toUpperCase()] })).body);
    expect((await other.contents()).INBOX[0].flags).toEqual(["\\Seen"]);
  },
);

describe("appending", () => {
  test("a message with LF line ends is recognized when another client moves it", async () => {
    const { account, other } = await scene();
    const id = await account.append("inbox", "Subject: unix\n\nText.\n");
    await other.move("INBOX", "unix", "Archive");
    await account.sync();
    expect((await account.messages()).map((message) => message.id)).toEqual([id]);
  });

  test("so is a large one, which comes back without its attachment", async () => {
    const { account, other } = await scene();
    const attachments = [{ filename: "größe.bin", content: Buffer.alloc(400_000, 7) }];
    const id = await account.append(
      "inbox",
      mail({ subject: "large", text: "Grüße", html: "<p>Grüße</p>", attachments }),
    );
    await other.move("INBOX", "large", "Archive");
    await account.sync();
    expect((await account.messages()).map((message) => message.id)).toEqual([id]);
  });

  test("a batch with a bad line is refused whole, naming the line", async () => {
    const { api, account, idOf } = await scene();
    const body = `${JSON.stringify({ base64: mail().toString("base64") })}\n{"base64":"not base64!"}\n`;
    const reply = await api.request("POST", `${account.path}/mailboxes/${await idOf("inbox")}/messages`, {
      body,
      headers: { "content-type": "application/x-ndjson" },
    });
    expect(reply).toMatchObject({ status: 400, body: { details: { line: 2 } } });
    expect(await account.messages()).toEqual([]);
  });
});
