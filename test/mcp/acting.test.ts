import { describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { IN_DRAFTS, IN_SENT, inSeconds, sendingScenes } from "../sending/scene.ts";
import { agentWith, connectAgent, overHttp, overStdio, subjectsOf } from "./support.ts";

const scene = sendingScenes();
const holding = (...messages) =>
  scene(async (other) => {
    for (const fields of messages) await other.append("INBOX", mail(fields));
  });
const LETTER = { to: ["Kim Ro <kim@example.org>"], subject: "Hello", text: "Hi Kim" };

test("tags and moves reach the server, and Trash needs delete", async () => {
  const { daemon, account, expectEverywhere } = await holding({ subject: "Bill" });
  const messageIds = [(await account.message("Bill")).id];
  const agent = await agentWith(daemon, { actions: ["read", "tag", "move"] });
  await agent.call("tag_messages", { messageIds, read: true, addTags: ["paid"] });
  await agent.call("move_messages", { messageIds, to: "archive" });
  expect(await agent.refusal("move_messages", { messageIds, to: "trash" })).toContain('needs the "delete" action');
  expect(await agent.refusal("tag_messages", { messageIds })).toContain("Give at least one");
  await expectEverywhere({ Bill: { folders: ["archive"], keywords: ["$seen", "paid"] } });
});

test("a command made offline is reported as pending, and goes through later", async () => {
  const { daemon, account, imap, expectEverywhere } = await holding({ subject: "Bill" });
  const agent = await agentWith(daemon);
  imap.refuse(true);
  await account.reach("offline");
  const { results } = await agent.call("tag_messages", {
    messageIds: [(await account.message("Bill")).id],
    read: true,
  });
  expect(results).toMatchObject([{ status: "pending" }]);
  imap.refuse(false);
  await account.sync();
  await expectEverywhere({ Bill: { folders: ["inbox"], keywords: ["$seen"] } });
});

test("changes come once each, in pages, from any cursor", async () => {
  const { daemon, account, other } = await holding({ subject: "Old" }, { subject: "Gone" });
  const agent = await agentWith(daemon, { accountId: account.id });
  const { cursor, changes: none } = await agent.call("list_changes");
  expect(none).toEqual([]);
  for (const subject of ["One", "Two"]) await other.append("INBOX", mail({ subject }));
  await account.sync();
  const idOf = async (subject) => (await account.message(subject)).id;
  await agent.call("tag_messages", { messageIds: [await idOf("Two"), await idOf("Old")], flagged: true });
  await account.command(`/messages/${await idOf("Gone")}/destroy`, {});

  const all = await agent.call("list_changes", { cursor });
  expect(Object.fromEntries(all.changes.map(({ subject, change }) => [subject, change]))).toEqual({
    One: "arrived",
    Two: "arrived",
    Old: "changed",
    Gone: "deleted",
  });
  expect(all.changes.find(({ subject }) => subject === "Two").flags).toContain("flagged");
  expect((await agent.call("list_changes", { cursor: all.cursor })).changes).toEqual([]);
  const first = await agent.call("list_changes", { cursor, onlyArrivals: true, limit: 1 });
  const second = await agent.call("list_changes", { cursor: first.cursor, onlyArrivals: true, limit: 1 });
  expect([subjectsOf([...first.changes, ...second.changes]).sort(), first.more, second.more]).toEqual([
    ["One", "Two"],
    true,
    false,
  ]);
  expect(await agent.refusal("list_changes", { cursor: "17" })).toMatch(/^invalid_cursor/);
});

describe("drafts", () => {
  test("an edit keeps what it does not name, and only the reviewed version can be sent", async () => {
    const invoice = {
      subject: "Invoice",
      html: "<p>Attached.</p>",
      attachments: [{ filename: "a.txt", content: "12 €" }],
    };
    const { daemon, api, path, account, arrival, read, expectEverywhere } = await holding(invoice);
    await api.post(`${path}/identities`, { email: "alias@lab.test" });
    const agent = await agentWith(daemon);
    const messageId = (await account.message("Invoice")).id;
    const text = "Is 1 < 2 & <b>so</b>?\nYes.";
    const { draftId, draft } = await agent.call("draft_reply", { messageId, mode: "forward", to: LETTER.to, text });
    await agent.call("update_draft", { draftId, from: "alias@lab.test" });
    const edited = (await agent.call("update_draft", { draftId, bcc: ["lee@example.net"] })).draft;
    expect(edited).toMatchObject({
      to: draft.to,
      bcc: [{ email: "lee@example.net" }],
      attachments: [{ filename: "a.txt" }],
    });
    expect(edited.untrustedText).toContain(text);
    expect((await read(draftId)).body.html).not.toContain("<b>");

    expect(await agent.refusal("send_draft", { draftId, bodyToken: draft.bodyToken })).toContain("has changed");
    const sent = await agent.call("send_draft", { draftId, bodyToken: edited.bodyToken });
    expect(sent).toMatchObject({ status: "confirmed", messageId: draftId, repeated: false });
    expect(await agent.call("send_draft", { draftId, bodyToken: edited.bodyToken })).toEqual({
      ...sent,
      repeated: true,
    });
    const { from, to, parsed } = await arrival("Fwd: Invoice");
    expect([from, to, parsed.attachments[0].content.toString()]).toEqual([
      "alias@lab.test",
      ["kim@example.org", "lee@example.net"],
      "12 €",
    ]);
    await expectEverywhere({ Invoice: { folders: ["inbox"], keywords: [] }, "Fwd: Invoice": IN_SENT });
  });

  test("a reply stays in its thread when its text is replaced, and can be discarded", async () => {
    const { daemon, account, read, expectEverywhere } = await holding({ subject: "Q", html: "<p>Well?</p>" });
    const agent = await agentWith(daemon, { actions: ["read", "draft"] });
    const { id: messageId, conversation } = await account.message("Q");
    const { draftId } = await agent.call("draft_reply", { messageId, text: "No." });
    const { draft } = await agent.call("update_draft", { draftId, text: "Yes." });
    expect(draft).toMatchObject({ untrustedText: "Yes.", conversationId: conversation.conversationId });
    expect((await read(draftId)).headers.map(({ name }) => name)).toContain("In-Reply-To");
    await agent.call("discard_draft", { draftId });
    await expectEverywhere({ Q: { folders: ["inbox"], keywords: [] } });
  });

  test("a token that may only draft needs no list of accounts", async () => {
    const { daemon, account, expectEverywhere } = await scene();
    const agent = await agentWith(daemon, { actions: ["draft"] });
    expect(await agent.refusal("create_draft", LETTER)).toContain('Give an id as "account"');
    expect(await agent.call("create_draft", { ...LETTER, account: account.id })).toMatchObject({ draft: null });
    await expectEverywhere({ Hello: IN_DRAFTS });
  });
});

describe("sending", () => {
  test("a repeated call sends once: at the same time, spelt differently, and from another process", async () => {
    const { daemon, account, relay, email, expectEverywhere } = await scene();
    const { token } = await daemon.mint({ actions: ["send"], accountId: account.id });
    const agent = await connectAgent(overHttp(daemon, token));
    const together = await Promise.all([1, 2, 3].map(() => agent.call("send_message", LETTER)));
    expect(new Set(together.map(({ messageId, status }) => `${messageId} ${status}`)).size).toBe(1);
    await daemon.restart();
    const later = await connectAgent(overStdio(daemon, token), "legacy");
    const respelt = { cc: [], text: "Hi Kim\n", subject: "Hello", to: ['"Kim Ro" <kim@example.org>'], from: email };
    expect(await later.call("send_message", respelt)).toEqual({ ...together[0], repeated: true });
    await expectEverywhere({ Hello: IN_SENT });
    expect(relay.arrived.map(({ to }) => to)).toEqual([["kim@example.org"]]);

    expect(await later.call("send_message", { ...LETTER, occasion: "Tuesday" })).toMatchObject({ repeated: false });
    expect(relay.arrived).toHaveLength(2);
  });

  test("a refusal by the server is an error, and repeating the call does not try again", async () => {
    const { daemon, relay } = await scene();
    const agent = await agentWith(daemon);
    relay.onRecipient = () => "550 No such user";
    expect(JSON.parse(await agent.refusal("send_message", LETTER))).toMatchObject({
      status: "failed",
      failures: [{ target: "kim@example.org" }],
    });
    relay.onRecipient = undefined;
    expect(JSON.parse(await agent.refusal("send_message", LETTER))).toMatchObject({ status: "failed", repeated: true });
    expect(relay.arrived).toEqual([]);
  });

  test("goes only to the token's recipients, and later if asked", async () => {
    const { daemon, relay } = await scene();
    const agent = await agentWith(daemon, { recipients: ["@example.org"] });
    expect(agent.client.getInstructions()).toContain("only to: @example.org.");
    for (const fields of [{ bcc: ["lee@example.net"] }, { to: ["kim@example.org <lee@example.net>"] }])
      expect(await agent.refusal("send_message", { ...LETTER, ...fields })).toMatch(/^forbidden/);
    expect(await agent.refusal("send_message", { ...LETTER, to: ["kim@example.org, lee@example.net"] })).toMatch(
      /^invalid_request/,
    );
    expect(await agent.call("send_message", { ...LETTER, sendAt: inSeconds(3600) })).toMatchObject({
      status: "pending",
    });
    expect(relay.arrived).toEqual([]);
  });
});
