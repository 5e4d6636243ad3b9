import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { PLAIN_IMAP4REV1 } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { IN_DRAFTS, IN_SENT, inInbox, inSeconds, KIM, LEE, letter, sendingScenes } from "./scene.ts";

const scene = sendingScenes();
const DRAFT_FLAGS = ["\\Draft", "\\Seen"];

test("an edit is one assertion on the same id, with a new bodyToken and the same conversation", async () => {
  const { api, save, edit, read, send, refusal } = await scene();
  const { entityId: id } = await save(letter("Plan"));
  const before = await read(id);
  const events = await api.stream({ topic: "message.changed" });
  const { appliedSeq } = await edit(id, letter("Plan", { bcc: [LEE] }));
  await expect.poll(() => events.events().length).toBeGreaterThan(0);
  events.close();
  const after = await read(id);
  expect(events.events()).toMatchObject([
    { payload: { messageId: id, before: { bodyToken: before.bodyToken }, after: { bodyToken: after.bodyToken } } },
  ]);
  expect(events.events()[0].seq).toBeLessThanOrEqual(appliedSeq);
  expect(after.conversation.conversationId).toBe(before.conversation.conversationId);
  expect(await refusal("POST", "/send", { draftId: id, bodyToken: before.bodyToken })).toBe("409 conflict");
  expect((await send({ draftId: id, bodyToken: after.bodyToken })).status).toBe("confirmed");
  expect(await refusal("POST", "/send", { draftId: id, bodyToken: (await read(id)).bodyToken })).toBe("409 conflict");
});

test("a draft that is being sent cannot be sent again, edited, moved or deleted until that is cancelled", async () => {
  const { api, path, account, save, reviewed, refusal, mutationPath, relay, expectEverywhere } = await scene();
  const { entityId: id } = await save(letter("Soon"));
  const body = { ...(await reviewed(id)), sendAt: inSeconds(3600) };
  const replies = await Promise.all([1, 2, 3].map(() => api.request("POST", `${path}/send`, { body })));
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 409, 409]);
  for (const query of [{ q: "Soon" }, { sort: "size" }, { q: "-is:flagged", sort: "subject" }])
    expect(await api.get(`${path}/messages`, { ...query, total: true })).toMatchObject({ items: [{ id }], total: 1 });
  const toMailboxId = (await account.mailbox("trash")).id;
  expect(await refusal("PUT", `/drafts/${id}`, letter("Other"))).toBe("409 conflict");
  expect(await refusal("DELETE", `/drafts/${id}`)).toBe("409 conflict");
  expect(await refusal("POST", `/messages/${id}/move`, { toMailboxId })).toBe("409 conflict");
  await account.command("/bulk/move", { q: "Soon", toMailboxId });
  await api.post(`${mutationPath(replies.find(({ status }) => status === 202).body)}/cancel`);
  await expectEverywhere({ Soon: IN_DRAFTS });
  expect(await reviewed(id)).toEqual({ draftId: id, bodyToken: body.bodyToken });
  await account.settled(await api.delete(`${path}/drafts/${id}`));
  await expectEverywhere({});
  expect(relay.arrived).toEqual([]);
});

test("a large draft from another program is sent whole, without that program's notes or its Bcc", async () => {
  const content = randomBytes(400_000);
  const { account, send, reviewed, arrival, expectEverywhere } = await scene(async (other, { username }) => {
    await other.append("INBOX", mail({ subject: "Question", messageId: "question@example.org" }));
    const headers = { Bcc: `\r\n ${LEE.email}`, FCC: "imap://private/Sent", "X-Mozilla-Draft-Info": "internal/draft" };
    const fields = { from: `${username}@lab.test`, to: KIM.email, inReplyTo: "question@example.org", headers };
    const attachments = [{ filename: "big.bin", content }];
    await other.append("Drafts", mail({ subject: "Theirs", date: "2020-01-01", attachments, ...fields }), DRAFT_FLAGS);
  });
  const { id } = await account.message("Theirs");
  expect(await send(await reviewed(id))).toMatchObject({ status: "confirmed", entityId: id });
  const { to, raw, parsed } = await arrival("Theirs");
  expect(to).toEqual([KIM.email, LEE.email]);
  expect(raw.toString()).not.toMatch(/lee@|private|Mozilla|Jan 2020/);
  expect(parsed.attachments[0].content.equals(content)).toBe(true);
  await expectEverywhere({ Question: inInbox("$answered"), Theirs: IN_SENT });
});

test("editing another program's draft keeps its id, sender, threading and the parts named", async () => {
  const attachments = [{ filename: "notes.txt", content: "Notes" }];
  const draft = mail({ subject: "Old", from: "alias@lab.test", inReplyTo: "question@example.org", attachments });
  const { api, path, account, edit, read, expectEverywhere } = await scene((other) =>
    other.append("Drafts", draft, DRAFT_FLAGS),
  );
  await api.post(`${path}/identities`, { email: "alias@lab.test", name: "Alias" });
  const { id } = await account.message("Old");
  await edit(id, letter("New", { attachments: [{ messageId: id, attachmentId: "1" }] }));
  await expectEverywhere({ New: IN_DRAFTS });
  expect(await read(id)).toMatchObject({
    from: { name: "Alias", email: "alias@lab.test" },
    headers: expect.arrayContaining([{ name: "In-Reply-To", value: "<question@example.org>" }]),
    attachments: [{ filename: "notes.txt", size: 5 }],
  });
  expect((await api.get("/search", { q: "Old" })).items).toEqual([]);
});

test("saves that overtake one on its way to the server leave only the last", async () => {
  const { api, path, imap, account, expectEverywhere } = await scene();
  imap.delay(40);
  const { entityId: id } = await api.post(`${path}/drafts`, letter("Save 0"));
  let last;
  for (const count of [1, 2, 3]) {
    await expect
      .poll(() => imap.sent().filter((line) => / APPEND /.test(line)).length, { interval: 2 })
      .toBeGreaterThanOrEqual(count);
    last = await api.put(`${path}/drafts/${id}`, letter(`Save ${count}`));
  }
  imap.delay(0);
  await account.settled(last);
  await expectEverywhere({ "Save 3": IN_DRAFTS });
  expect(imap.sent().filter((line) => line.startsWith("Subject: "))).toEqual(
    [0, 1, 2, 3].map((count) => `Subject: Save ${count}`),
  );
});

test("a refused save leaves the earlier text on the server, and can be retried", async () => {
  const { imap, save, edit, retry, expectEverywhere } = await scene();
  const { entityId: id } = await save(letter("Safe"));
  imap.answer(/ APPEND /, "NO [OVERQUOTA] Full");
  const failed = await edit(id, letter("Longer", { text: "word ".repeat(2000) }));
  expect(failed.status).toBe("failed");
  await expectEverywhere({ Safe: IN_DRAFTS });
  expect(await retry(failed)).toMatchObject({ status: "confirmed", entityId: id });
  await expectEverywhere({ Longer: IN_DRAFTS });
});

test("mail that is not sent stays as it was written, although saving that text was refused", async () => {
  const { api, path, imap, account, save, reviewed, mutationPath, expectEverywhere } = await scene();
  const { entityId: id } = await save(letter("Outline"));
  imap.refuse(true);
  await account.reach("offline");
  const saving = await api.put(`${path}/drafts/${id}`, letter("Finished", { text: "word ".repeat(2000) }));
  const scheduled = await api.post(`${path}/send`, { ...(await reviewed(id)), sendAt: inSeconds(3600) });
  imap.answer(/ APPEND /, "NO [OVERQUOTA] Full");
  imap.refuse(false);
  await account.sync();
  expect((await account.settled(saving)).status).toBe("failed");
  await api.post(`${mutationPath(scheduled)}/cancel`);
  expect((await account.message("Finished"))?.id).toBe(id);
  await expectEverywhere({ Finished: IN_DRAFTS });
});

test("an earlier version that was filed elsewhere becomes a message of its own", async () => {
  const { other, account, save, edit, expectEverywhere } = await scene();
  const { entityId: id } = await save(letter("Kept"));
  await other.copy("Drafts", "Kept", "Archive");
  await account.sync();
  await edit(id, letter("Going on"));
  await expectEverywhere({ Kept: { ...IN_DRAFTS, folders: ["archive"] }, "Going on": IN_DRAFTS });
  expect((await account.message("Going on")).id).toBe(id);
});

test("a scheduled draft that another program deletes still shows, and a cancel puts it back", async () => {
  const { api, path, other, account, save, reviewed, mutationPath, expectEverywhere } = await scene();
  const { entityId: id } = await save(letter("Orphan"));
  const scheduled = await api.post(`${path}/send`, { ...(await reviewed(id)), sendAt: inSeconds(3600) });
  await other.expunge("Drafts", "Orphan");
  await account.sync();
  expect((await account.message("Orphan")).id).toBe(id);
  await api.post(`${mutationPath(scheduled)}/cancel`);
  await expectEverywhere({ Orphan: IN_DRAFTS });
});

describe("on plain IMAP4rev1 without Drafts and Sent", () => {
  const absent = ["Sent", "Drafts"].map((name) => `mailbox ${name} {\n auto = no\n}`).join("\n");
  const bare = sendingScenes({ capabilities: PLAIN_IMAP4REV1, extraConfig: `namespace inbox {\n${absent}\n}` });

  test("they are created, and a large draft still keeps its id and one copy", async () => {
    const { save, edit, send, reviewed, account, expectEverywhere } = await bare();
    expect((await account.mailboxes()).map(({ role }) => role)).not.toContain("sent");
    const attachments = [
      { filename: "big.bin", contentType: "application/pdf", base64: randomBytes(300_000).toString("base64") },
    ];
    const { entityId: id } = await save(letter("First", { attachments }));
    await edit(id, letter("Second", { attachments }));
    await expectEverywhere({ Second: IN_DRAFTS });
    await send(await reviewed(id));
    await expectEverywhere({ Second: IN_SENT });
    expect((await account.message("Second")).id).toBe(id);
  });
});
