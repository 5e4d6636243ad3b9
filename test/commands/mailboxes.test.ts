import { expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const scene = imapScenes();

test("renaming a parent keeps the ids and mail of its subfolders", async () => {
  const { api, account, other, idOf } = await scene({ Work: [], "Work/2026": ["one"] });
  const [work, year] = [await idOf("Work"), await idOf("2026")];
  await account.settled(
    await api.patch(`${account.path}/mailboxes/${work}`, { name: "Büro & Co", parentId: await idOf("archive") }),
  );
  expect(await account.mailbox("2026")).toMatchObject({ id: year, parentId: work, totalMessages: 1 });
  expect(Object.keys(await other.contents())).toContain("Archive/Büro & Co/2026");
});

test("a mailbox that holds mail is deleted only with the flag", async () => {
  const { api, account, idOf, onServer } = await scene({ Projects: ["one"] });
  const path = `${account.path}/mailboxes/${await idOf("Projects")}`;
  expect(await api.request("DELETE", path)).toMatchObject({
    status: 409,
    body: { message: expect.stringContaining("deleteMessages") },
  });
  const accepted = await api.delete(path, { deleteMessages: true });
  expect(await account.messages()).toEqual([]);
  expect((await account.settled(accepted)).status).toBe("confirmed");
  expect(await onServer()).toEqual({});
});

test("a mailbox that looked empty is kept if the server has mail in it", async () => {
  const { api, account, other, idOf, onServer } = await scene({ Projects: [] });
  const id = await idOf("Projects");
  await other.append("Projects", mail({ subject: "unseen" }));
  expect((await account.settled(await api.delete(`${account.path}/mailboxes/${id}`))).status).toBe("failed");
  expect(await account.mailbox("Projects")).toMatchObject({ id, totalMessages: 1 });
  expect(await onServer()).toHaveProperty("unseen");
});

test("deleting a mailbox does not reach another that has taken its name", async () => {
  const { api, account, other, idOf, onServer } = await scene({ Old: ["doomed"], Precious: ["precious"] });
  const id = await idOf("Old");
  await other.renameFolder("Old", "Older");
  await other.renameFolder("Precious", "Old");
  await account.settled(await api.delete(`${account.path}/mailboxes/${id}`, { deleteMessages: true }));
  expect(await onServer()).toEqual({ precious: { folders: ["Old"], keywords: [] } });
});

test("a failed move out of a mailbox stops its deletion", async () => {
  const { api, account, network, send, idOf, onServer, goOffline, goOnline } = await scene({ Projects: ["one"] });
  await goOffline();
  await send("one", "move", { toMailboxId: await idOf("archive") });
  const deletion = await api.delete(`${account.path}/mailboxes/${await idOf("Projects")}`, { deleteMessages: true });
  network.answer(/UID MOVE/, "NO [OVERQUOTA] Full");
  await goOnline();
  expect((await account.settled(deletion)).status).toBe("failed");
  expect((await onServer()).one.folders).toEqual(["Projects"]);
});

test("when a new mailbox is refused, the mail moved into it goes back and the mailbox goes", async () => {
  const { api, account, network, send, idOf, goOffline, goOnline } = await scene({ INBOX: ["one"] });
  await goOffline();
  const { entityId } = await api.post(`${account.path}/mailboxes`, { name: "Nope" });
  const move = await send("one", "move", { toMailboxId: entityId });
  network.answer(/ CREATE /, "NO [CANNOT] Not allowed");
  await goOnline();
  expect((await account.settled(move.body)).status).toBe("failed");
  expect((await account.message("one")).mailboxIds).toEqual([await idOf("inbox")]);
  expect((await account.mailboxes()).map(({ id }) => id)).not.toContain(entityId);
});

test("a creation whose answer is lost makes one mailbox, with the assigned id", async () => {
  const { account, network } = await scene();
  network.cutAfter(/ CREATE /);
  const { status, entityId } = await account.command("/mailboxes", { name: "Once" });
  expect([status, (await account.mailboxes()).filter(({ name }) => name === "Once").map(({ id }) => id)]).toEqual([
    "confirmed",
    [entityId],
  ]);
});

test("names and places that cannot work are refused at once", async () => {
  const { api, account, idOf } = await scene({ Work: [], "Work/Sub": [] });
  const [inbox, work, sub] = [await idOf("inbox"), await idOf("Work"), await idOf("Sub")];
  const status = async (method, id, body) =>
    (await api.request(method, `${account.path}/mailboxes${id && `/${id}`}`, { body })).status;
  expect(await status("POST", "", { name: "a/b" })).toBe(400);
  expect(await status("POST", "", { name: "a\r\nb" })).toBe(400);
  expect(await status("POST", "", { name: "work" })).toBe(409);
  expect(await status("PATCH", work, { parentId: sub })).toBe(409);
  expect(await status("PATCH", inbox, { name: "Post" })).toBe(409);
  expect(await status("DELETE", work)).toBe(409);
});
