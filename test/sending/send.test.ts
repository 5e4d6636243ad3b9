import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { IN_DRAFTS, IN_SENT, inSeconds, KIM, LEE, letter, sendingScenes } from "./scene.ts";

const scene = sendingScenes();

test("a reply arrives as written, threads with its original and shows no Bcc", async () => {
  const original = mail({ subject: "Plans", messageId: "plans@example.org", references: "root@example.org" });
  const { account, send, arrival, read, other, email, expectEverywhere } = await scene((other) =>
    other.append("INBOX", original),
  );
  const { id: originalId } = await account.message("Plans");
  const subject = "Re: Plans für 東京 🗼 — مرحبا";
  const text = "Grüße,\n.\n.. a dotted line\nFrom here on\n";
  const [file, image] = [randomBytes(300_000), randomBytes(500)];
  const settled = await send({
    to: [{ name: 'Müller, "Kim"', ...KIM }],
    cc: [{ name: "李 雷", ...LEE }],
    bcc: [{ name: "Hidden", email: "hidden@example.com" }],
    replyTo: [{ email: "desk@lab.test" }],
    subject,
    text,
    html: '<p>Grüße <img src="cid:logo@lab"></p>',
    inReplyTo: originalId,
    headers: { "X-Ticket": "17" },
    attachments: [
      { filename: "Отчёт 報告.bin", contentType: "application/octet-stream", base64: file.toString("base64") },
      { filename: "logo.png", contentType: "image/png", base64: image.toString("base64"), cid: "logo@lab" },
    ],
  });
  expect(settled).toMatchObject({ kind: "send", status: "confirmed", error: null, failures: [], sendAt: null });

  const { from, to, raw, parsed } = await arrival(subject);
  expect({ from, to }).toEqual({ from: email, to: [KIM.email, LEE.email, "hidden@example.com"] });
  expect(raw.toString()).not.toMatch(/^bcc\b|hidden@/im);
  expect(parsed.to.value).toEqual([{ name: 'Müller, "Kim"', address: KIM.email }]);
  expect(parsed.cc.value).toEqual([{ name: "李 雷", address: LEE.email }]);
  expect(parsed).toMatchObject({
    text,
    html: expect.stringContaining('<p>Grüße <img src="cid:logo@lab"></p>'),
    replyTo: { text: "desk@lab.test" },
    inReplyTo: "<plans@example.org>",
    references: ["<root@example.org>", "<plans@example.org>"],
  });
  expect(parsed.headers.get("x-ticket")).toBe("17");
  expect(parsed.attachments.map(({ filename, cid, content }) => [filename, cid, content.toString("hex")])).toEqual([
    ["logo.png", "logo@lab", image.toString("hex")],
    ["Отчёт 報告.bin", undefined, file.toString("hex")],
  ]);

  await expectEverywhere({ Plans: { folders: ["inbox"], keywords: ["$answered"] }, [subject]: IN_SENT });
  const sent = await read(settled.entityId);
  expect(sent).toMatchObject({ internetMessageId: parsed.messageId, bcc: [{ email: "hidden@example.com" }] });
  expect(sent.conversation.conversationId).toBe((await read(originalId)).conversation.conversationId);
  expect((await other.contents({ raw: true })).Sent[0].raw.toString()).toMatch(/^Bcc: Hidden <hidden@/m);
});

test("a draft keeps one id from its first save to Sent, and leaves no stale copy", async () => {
  const { save, edit, send, reviewed, read, arrival, expectEverywhere } = await scene();
  const { entityId: id } = await save(letter("First"));
  await expectEverywhere({ First: IN_DRAFTS });
  expect(await edit(id, letter("Second"))).toMatchObject({ status: "confirmed", entityId: id });
  await expectEverywhere({ Second: IN_DRAFTS });
  expect(await send(await reviewed(id))).toMatchObject({ status: "confirmed", entityId: id });
  expect((await arrival("Second")).parsed.text.trim()).toBe("Text of Second");
  await expectEverywhere({ Second: IN_SENT });
  expect((await read(id)).subject).toBe("Second");
});

test("cancelling scheduled mail leaves it as a draft, and holds up nothing else", async () => {
  const { api, path, send, mutationPath, relay, account, expectEverywhere } = await scene();
  const sendAt = inSeconds(3600);
  const scheduled = await api.post(`${path}/send`, letter("Later", { sendAt }));
  expect(scheduled.sendAt).toBe(sendAt);
  expect(await account.message("Later")).toMatchObject({ id: scheduled.entityId, keywords: IN_DRAFTS.keywords });
  await send(letter("Now"));
  await account.command("/mailboxes", { name: "Other" });
  expect((await api.get(`${path}/mutations`, { kind: "send", status: "pending" })).items).toEqual([scheduled]);
  expect(await api.post(`${mutationPath(scheduled)}/cancel`)).toMatchObject({ status: "cancelled" });
  await expectEverywhere({ Later: IN_DRAFTS, Now: IN_SENT });
  expect(relay.withSubject("Later")).toEqual([]);
});
