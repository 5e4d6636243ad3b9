import { expect, test } from "vitest";
import { imapScenes } from "../support/imap-scene.ts";
import { drawn, liveReplica } from "./support.ts";

const imapScene = imapScenes();
const READ = { kind: "keywords", add: ["$seen"] };
const UNREAD = { kind: "keywords", remove: ["$seen"] };

/** `views` are the keywords of the message "one" with the inbox's unread count, as a subscriber sees them. */
async function scene() {
  const imap = await imapScene({ INBOX: ["one", "two"] });
  const { account, daemon, idOf } = imap;
  const { replica, link } = await liveReplica(daemon, { hold: "accounts" });
  const [{ id: messageId }, inbox] = [await account.message("one"), await idOf("inbox")];
  const mailbox = (id) => replica.getSnapshot().mailboxes.find((mailbox) => mailbox.id === id);
  const views = drawn(replica, () => [replica.message(messageId)?.keywords.join(), mailbox(inbox)?.unreadMessages]);
  const send = (command) => replica.command(account.id, command, { messageId });
  const posts = () => link.seen.filter(({ method }) => method === "POST").length;
  return { ...imap, replica, link, messageId, inbox, mailbox, views, send, posts };
}

const UNREAD_THEN_READ = [
  ["", 2],
  ["$seen", 1],
];

test("a command shows before the daemon has it, and never flickers when the reply comes first", async () => {
  const { replica, link, views, send, onServer } = await scene();
  link.frames.shut();
  const { accepted, settled, clientMutationId } = send(READ);
  expect(views).toEqual(UNREAD_THEN_READ);
  await accepted;
  expect(replica.getSnapshot().pending).toMatchObject([{ clientMutationId, state: { status: "pending" } }]);
  link.frames.open();
  expect(await settled).toMatchObject({ clientMutationId, status: "confirmed" });
  expect(views).toEqual(UNREAD_THEN_READ);
  expect(replica.getSnapshot().pending).toEqual([]);
  expect((await onServer()).one.keywords).toEqual(["$seen"]);
});

test("nor is it counted twice when its events come before the reply", async () => {
  const { api, account, replica, link, views, send, goOffline, goOnline } = await scene();
  await goOffline();
  link.acceptances.shut();
  const { settled } = send(READ);
  await expect.poll(async () => (await account.message("one")).keywords).toEqual(["$seen"]);
  await replica.reach(await api.seq());
  link.acceptances.open();
  await goOnline();
  await settled;
  expect(views).toEqual(UNREAD_THEN_READ);
});

test("commands that undo each other show once each, in order", async () => {
  const { views, send, onServer } = await scene();
  await Promise.all([READ, UNREAD, READ, UNREAD].map((command) => send(command).settled));
  expect(views).toEqual([...UNREAD_THEN_READ, ...UNREAD_THEN_READ, ["", 2]]);
  expect((await onServer()).one.keywords).toEqual([]);
});

test("a move changes both mailboxes' counts once", async () => {
  const { replica, idOf, inbox, mailbox, messageId, send } = await scene();
  const archive = await idOf("archive");
  const view = () => [
    replica.message(messageId)?.mailboxIds,
    ...[inbox, archive].map((id) => mailbox(id)?.totalMessages),
  ];
  const views = drawn(replica, view);
  await send({ kind: "move", toMailboxId: archive }).settled;
  expect(views).toEqual([
    [[inbox], 2, 0],
    [[archive], 1, 1],
  ]);
});

test("a command whose reply is lost is sent again, and carried out once", async () => {
  const { api, account, link, views, send, posts, goOffline, goOnline } = await scene();
  await goOffline();
  link.acceptances.shut();
  const { accepted, settled } = send(READ);
  await expect.poll(async () => (await account.message("one")).keywords).toEqual(["$seen"]);
  link.cut();
  link.acceptances.open();
  await accepted;
  await goOnline();
  await settled;
  expect(posts()).toBe(2);
  expect((await api.get(`${account.path}/mutations`)).items).toHaveLength(1);
  expect(views).toEqual(UNREAD_THEN_READ);
});

test("a command made while the daemon is down shows at once, and goes through when it is back", async () => {
  const { daemon, views, send } = await scene();
  let submission;
  await daemon.restart(() => {
    submission = send(READ);
    expect(views).toEqual(UNREAD_THEN_READ);
  });
  expect((await submission.settled).status).toBe("confirmed");
  expect(views).toEqual(UNREAD_THEN_READ);
});

test("what the provider refuses is rolled back once, and settles as failed", async () => {
  const { network, views, send } = await scene();
  void network.answer(/ UID STORE /, "NO [NOPERM] Read-only");
  expect(await send(READ).settled).toMatchObject({ status: "failed", error: { code: "provider_error" } });
  expect(views).toEqual([...UNREAD_THEN_READ, ["", 2]]);
});

test("what the daemon refuses is taken back, and holds up no later command", async () => {
  const { replica, messageId, inbox, send } = await scene();
  const refused = send({ kind: "move", toMailboxId: "b_unknown" });
  const next = send(READ);
  await expect(refused.settled).rejects.toMatchObject({ code: "not_found" });
  await next.settled;
  expect(replica.message(messageId)).toMatchObject({ mailboxIds: [inbox], keywords: ["$seen"] });
});

test("a settlement that was lost in a gap is found after the snapshot", async () => {
  const { account, replica, link, views, send } = await scene();
  link.frames.shut();
  const { accepted, settled } = send(READ);
  await account.settled(await accepted);
  link.expire();
  link.frames.open();
  expect((await settled).status).toBe("confirmed");
  expect(link.modes().filter((mode) => mode === "snapshot")).toHaveLength(4);
  expect([views, replica.getSnapshot().pending]).toEqual([UNREAD_THEN_READ, []]);
});

test("a snapshot that already holds an unanswered command does not count it twice", async () => {
  const { account, link, views, send, goOffline, goOnline } = await scene();
  await goOffline();
  link.frames.shut();
  link.acceptances.shut();
  const { settled } = send(READ);
  await expect.poll(async () => (await account.message("one")).keywords).toEqual(["$seen"]);
  link.expire();
  link.frames.open();
  await expect.poll(() => link.modes().slice(-3)).toEqual(["snapshot", "snapshot", "live"]);
  link.acceptances.open();
  await goOnline();
  await settled;
  expect(views).toEqual(UNREAD_THEN_READ);
});

test("a new replica lists what is still pending, and closing one rejects what it waits for", async () => {
  const { daemon, replica, send, goOffline, goOnline } = await scene();
  await goOffline();
  const { accepted, settled, clientMutationId } = send(READ);
  await accepted;
  replica.close();
  await expect(settled).rejects.toThrow("closed");

  const next = (await liveReplica(daemon)).replica;
  expect(next.getSnapshot().pending).toMatchObject([{ clientMutationId }]);
  await goOnline();
  await expect.poll(() => next.getSnapshot().pending).toEqual([]);
});
