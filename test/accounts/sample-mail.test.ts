import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { SAMPLE_OWNER, sampleMail } from "../../src/sample/sample-mail.ts";

const now = new Date("2026-03-12T15:00:00Z");
const messages = await sampleMail(now);
const parsed = await Promise.all(
  messages.map(async (message) => ({ ...message, ...(await PostalMime.parse(message.raw)) })),
);

test("is the same for the same moment", async () => {
  const bytes = (list: typeof messages) => list.map(({ raw }) => Buffer.from(raw).toString("latin1"));
  expect(bytes(await sampleMail(now))).toEqual(bytes(messages));
});

test("has distinct, well-formed messages from the weeks before now", () => {
  expect(messages.length).toBeGreaterThanOrEqual(60);
  expect(new Set(parsed.map(({ messageId }) => messageId)).size).toBe(messages.length);
  for (const { raw, date, receivedAt } of parsed) {
    expect(Buffer.from(raw).toString()).not.toMatch(/(?<!\r)\n/);
    expect(date).toBe(receivedAt?.toISOString());
    expect(Number(now) - Number(receivedAt)).toSatisfy((age: number) => age > 0 && age < 35 * 86_400_000);
  }
});

test("names only reserved domains", () => {
  const text = JSON.stringify(parsed.map(({ headers, text, html }) => [headers, text, html]));
  const hosts = [...text.matchAll(/(?:@|https?:\/\/)([\w.-]*\w)/g)].map(([, host = ""]) => host);
  expect(hosts.length).toBeGreaterThan(100);
  expect(hosts.filter((host) => !/(?:^|\.)example(?:\.(?:com|net|org))?$/.test(host))).toEqual([]);
});

test("replies follow what they answer, and the owner's mail is in Sent or Drafts", () => {
  for (const [index, { inReplyTo, from, folder }] of parsed.entries()) {
    if (inReplyTo) expect(parsed.slice(0, index).map(({ messageId }) => messageId)).toContain(inReplyTo);
    expect(["Sent", "Drafts"].includes(folder)).toBe(from?.address === SAMPLE_OWNER.email);
  }
});

test("has each kind of attachment, and every inline image", () => {
  const types = new Set(parsed.flatMap(({ attachments }) => attachments.map(({ mimeType }) => mimeType)));
  expect([...types]).toEqual(expect.arrayContaining(["application/pdf", "image/png", "text/calendar", "text/csv"]));
  for (const { html = "", attachments } of parsed) {
    for (const [, id] of html.matchAll(/"cid:(.*?)"/g))
      expect(attachments.map(({ contentId }) => contentId)).toContain(`<${id}>`);
  }
});
