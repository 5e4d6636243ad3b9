import fc from "fast-check";
import { simpleParser } from "mailparser";
import { expect, test } from "vitest";
import { composeMessage, finishMessage } from "../../dist/mime/compose.js";
import { withoutBcc } from "../../dist/mime/edit-headers.js";

const AWKWARD = [
  '"',
  "\\",
  ",",
  ";",
  "<a@b.c>",
  "(x)",
  "=?utf-8?q?x?=",
  "é",
  "東京",
  "🗼",
  "مرحبا",
  "%41",
  "'",
  "a".repeat(90),
  "x",
];
const word = fc.array(fc.constantFrom(...AWKWARD), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(""));
const phrase = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => `A ${words.join(" ")} z`);
const line = fc.oneof(
  phrase,
  fc.constantFrom("", ".", "From x", "Bcc: x", "trailing ", "-- ", "=3D", "y".repeat(1200)),
);
const bytes = (...texts) => fc.constantFrom(...texts.map((text) => Buffer.from(text)));
const partOf = (types, content) =>
  fc.record({ filename: phrase, contentType: fc.constantFrom(...types), content, cid: fc.constant(null) });
const part = fc.oneof(
  partOf(
    ["text/plain", "application/pdf", "multipart/mixed"],
    fc.oneof(fc.uint8Array({ minLength: 1 }), bytes("a\nb\r\n")),
  ),
  partOf(
    ["message/rfc822"],
    bytes("A: b\r\n\r\nText\r\n", "A: b\r\n\r\n\0", "A: b\r\n\r\n\r.\r", `A: ${"b".repeat(1100)}`),
  ),
);

test("whatever is written reads back the same in another parser, from ASCII lines of a legal length", async () => {
  const written = fc.record({
    name: phrase,
    subject: phrase,
    lines: fc.array(line),
    attachments: fc.array(part, { maxLength: 2 }),
  });
  const property = fc.asyncProperty(written, async ({ name, subject, lines, attachments }) => {
    const text = ["Start", ...lines, "End"].join("\n");
    const [from, to, bcc] = ["from", "to", "secret"].map((local) => ({ name, email: `${local}@example.org` }));
    const draft = await composeMessage({
      from,
      to: [to],
      cc: [],
      bcc: [bcc, bcc],
      replyTo: [],
      subject,
      text,
      headers: [],
      attachments,
    });
    const wire = Buffer.from(withoutBcc(finishMessage(draft, from.email, 0, { from: true, bcc: true })));
    expect(
      wire
        .toString("latin1")
        .split("\r\n")
        .filter((each) => !/^[\t -~]{0,998}$/.test(each)),
    ).toEqual([]);
    expect(wire.includes("secret@")).toBe(false);
    const parsed = await simpleParser(wire);
    expect([parsed.subject, parsed.text.trimEnd()]).toEqual([subject, text]);
    expect(parsed.to.value.map(({ address }) => address)).toEqual([to.email]);
    expect(parsed.attachments.map(({ content }) => [...content])).toEqual(
      attachments.map(({ content }) => [...content]),
    );
    // Parsers decode what looks like an encoded word in a name, however it is quoted or encoded.
    if (!name.includes("=?")) expect(parsed.to.value[0].name).toBe(name);
    for (const [index, { filename }] of attachments.entries())
      if (!filename.includes("=?")) expect(parsed.attachments[index].filename).toBe(filename);
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});
