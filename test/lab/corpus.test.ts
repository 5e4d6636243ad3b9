import PostalMime from "postal-mime";
import { expect, onTestFinished, test } from "vitest";
import { SPAM_ASSASSIN_SIZE, spamAssassinCorpus, syntheticCorpus, writeMaildir } from "./corpus.ts";
import { startDovecot } from "./dovecot.ts";
import { mail } from "./mail.ts";
import { otherClient } from "./other-client.ts";

test("a parser reads back what mail() was given", async () => {
  const fields = { subject: "Grüße 你好", text: "Zwölf\n", html: "<p>Zwölf</p>\n" };
  const raw = mail({
    ...fields,
    from: "Zoë <zoe@example.org>",
    references: ["a@x", "<b@x>"],
    attachments: [{ filename: "März.txt", content: "inside" }],
  });
  const parsed = await PostalMime.parse(raw, { attachmentEncoding: "utf8" });
  expect(raw.toString()).not.toMatch(/(?<!\r)\n/);
  expect(parsed).toMatchObject({
    subject: fields.subject,
    text: expect.stringContaining(fields.text),
    html: expect.stringContaining(fields.html),
    from: { name: "Zoë", address: "zoe@example.org" },
    references: "<a@x> <b@x>",
    attachments: [{ filename: "März.txt", content: "inside" }],
  });
});

test("the SpamAssassin corpus repeats with the same bodies under new ids", () => {
  const messages = [...spamAssassinCorpus(SPAM_ASSASSIN_SIZE + 1)];
  const [first, again] = [messages[0], messages[SPAM_ASSASSIN_SIZE]].map(({ raw }) => raw.toString("latin1"));
  expect(first).toMatch(/^Message-ID:\s*<.*\.c0[@>]/im);
  expect(again).toMatch(/^Message-ID:\s*<.*\.c1[@>]/im);
  expect(again.slice(again.indexOf("\r\n\r\n"))).toBe(first.slice(first.indexOf("\r\n\r\n")));
});

test("the synthetic corpus follows its seed, and has threads, HTML, CJK and a large attachment", () => {
  const text = (seed) => [...syntheticCorpus(100, seed)].map(({ raw }) => raw.toString()).join("");
  const corpus = text(1);
  expect(corpus === text(1)).toBe(true);
  expect(corpus === text(2)).toBe(false);
  for (const mark of [/^In-Reply-To:/m, /text\/html/, /\p{Script=Han}/u]) expect(mark.test(corpus)).toBe(true);
  expect(corpus.length).toBeGreaterThan(1e6);
});

test("Dovecot serves a written Maildir byte for byte", async () => {
  const dovecot = await startDovecot();
  onTestFinished(dovecot.stop);
  const user = dovecot.addUser();
  const messages = [...spamAssassinCorpus(100), ...syntheticCorpus(40)];
  writeMaildir(user.maildir, messages);
  const { INBOX } = await otherClient(dovecot, user).contents({ raw: true });
  const texts = (list) => list.map(({ raw }) => raw.toString("latin1")).sort();
  expect(texts(INBOX)).toEqual(texts(messages));
});
