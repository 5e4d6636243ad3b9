import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { IN_DRAFTS, IN_SENT, inInbox, inSeconds, KIM, LEE, letter, sendingScenes } from "./scene.ts";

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

test("scheduled mail goes at its time and not before", async () => {
  const { relay, send, arrival } = await scene();
  const sendAt = inSeconds(1);
  let arrivedAt;
  relay.onMessage = () => {
    arrivedAt = Date.now();
  };
  expect((await send(letter("Timed", { sendAt }))).status).toBe("confirmed");
  expect(arrivedAt).toBeGreaterThanOrEqual(Date.parse(sendAt));
  expect((await arrival("Timed")).parsed.date.getTime()).toBe(Math.floor(Date.parse(sendAt) / 1000) * 1000);
});

test("a repeated request sends nothing more, at the same moment or afterwards", async () => {
  const { api, path, account, save, reviewed, refusal, relay } = await scene();
  const bodies = [letter("Direct"), await reviewed((await save(letter("Drafted"))).entityId)];
  for (const [index, fields] of bodies.entries()) {
    const body = { ...fields, clientMutationId: `once-${index}` };
    const replies = await Promise.all([1, 2, 3].map(() => api.post(`${path}/send`, body)));
    expect(new Set(replies.map(({ entityId }) => entityId)).size).toBe(1);
    const settled = await account.settled(body);
    expect(await api.post(`${path}/send`, body)).toEqual(settled);
    expect(await refusal("POST", "/send", { ...body, sendAt: inSeconds(9) })).toBe("409 conflict");
  }
  expect(relay.arrived.map(({ parsed }) => parsed.subject)).toEqual(["Direct", "Drafted"]);
});

test("a forward carries the original's parts, from the identity that it was addressed to", async () => {
  const attachments = [
    { filename: "large.bin", content: randomBytes(300_000) },
    { filename: "chart.png", contentType: "image/png", content: randomBytes(99), cid: "chart@example.org" },
  ];
  const original = mail({
    subject: "Figures",
    to: "sales@lab.test",
    html: '<img src="cid:chart@example.org">',
    attachments,
  });
  const { api, path, account, send, arrival, expectEverywhere } = await scene((other) =>
    other.append("INBOX", original),
  );
  await api.post(`${path}/identities`, { email: "sales@lab.test", name: "Ventes à Paris" });
  const { id } = await account.message("Figures");
  await send({ ...(await api.get(`${path}/messages/${id}/reply-context`, { mode: "forward" })), to: [KIM] });
  const { from, parsed } = await arrival("Fwd: Figures");
  expect([from, parsed.from.value]).toEqual([
    "sales@lab.test",
    [{ name: "Ventes à Paris", address: "sales@lab.test" }],
  ]);
  expect(parsed.html).toContain('src="cid:chart@example.org"');
  expect(parsed.attachments.map(({ cid, content }) => [cid, content.toString("hex")])).toEqual(
    attachments.toReversed().map(({ cid, content }) => [cid, content.toString("hex")]),
  );
  await expectEverywhere({ Figures: inInbox(), "Fwd: Figures": IN_SENT });
});

test("bad input is refused by name, and nothing is queued", async () => {
  const { api, path, refusal } = await scene();
  const file = { filename: "a.txt", contentType: "text/plain", base64: "QQ==" };
  const addresses = [
    "",
    "kim",
    "kim@",
    "a b@example.org",
    "Kim <kim@example.org>",
    "a@b.org, c@d.org",
    "a@b.org\r\nDATA",
    "a..b@c.org",
  ];
  const cases = [
    ...addresses.map((email) => ["cc.0.email", { cc: [{ email }] }]),
    ["subject", { subject: "Hi\r\nBcc: lee@example.net" }],
    ["to.0.name", { to: [{ ...KIM, name: "Kim\nBcc: lee@example.net" }] }],
    ["headers.X-Note", { headers: { "X-Note": "a\r\nBcc: lee@example.net" } }],
    ...["Bcc", "resent-to", "FROM", "Content-Type", "A: b", "A\nB"].map((name) => [
      "headers",
      { headers: { [name]: "a" } },
    ]),
    ["attachments.0.filename", { attachments: [{ ...file, filename: "a\r\nb" }] }],
    ["attachments.0.base64", { attachments: [{ ...file, base64: "not base64!?" }] }],
    ["contentType", { attachments: [{ ...file, contentType: "text/plain\r\nX: y" }] }],
    ["path", { attachments: [{ ...file, path: "notes.txt" }] }],
  ];
  const ofSends = [
    ["to", { to: [] }],
    ["sendAt", { sendAt: "tomorrow" }],
    ["sendAt", { sendAt: "2999-01-01T00:00:00Z" }],
    ["to", { draftId: "m_1", bodyToken: "a" }],
  ];
  for (const [route, list] of Object.entries({ drafts: cases, send: [...cases, ...ofSends] })) {
    for (const [field, fields] of list) {
      const { status, body } = await api.request("POST", `${path}/${route}`, { body: letter("Bad", fields) });
      expect([status, body.details?.field], JSON.stringify([fields, body])).toEqual([
        400,
        expect.stringContaining(field),
      ]);
    }
  }
  const huge = { ...file, base64: "A".repeat(52 * 2 ** 20) };
  expect(await refusal("POST", "/send", letter("Huge", { attachments: [huge] }))).toBe("413 too_large");
  expect(await refusal("POST", "/send", letter("Who", { identityId: "i_0" }))).toBe("404 not_found");
  expect((await api.get(`${path}/mutations`)).items).toEqual([]);
  expect((await api.get(`${path}/messages`)).items).toEqual([]);
});
