import { expect, test } from "vitest";
import { parseMessage } from "../../src/mime/parse.ts";
import { buildSkeleton, isBodyText } from "../../src/mime/skeleton.ts";
import { html, mail, multipart, parse, plain } from "./mail.ts";

const HEADERS = ["From: ann@example.org", "Subject: \xf0\xd2\xc9\xd7\xc5\xd4"];
const text = (contentType, body, more = {}) => ({
  contentType,
  charset: "utf-8",
  size: body.length,
  body: mail(body),
  ...more,
});

async function expectSameAsWhole(lines, outline) {
  const whole = await parse(HEADERS, lines);
  const expected = { ...whole, attachments: whole.attachments.map((file) => ({ ...file, content: null })) };
  const header = [...HEADERS, ...lines.slice(0, lines.indexOf(""))];
  for (const ending of [[], [""], ["", ""]]) {
    expect(await parseMessage(buildSkeleton(mail(header, ending), outline), { skeleton: true })).toEqual(expected);
  }
}

test("a nested message", async () => {
  const image = ["Content-Type: image/png", "Content-ID: <logo@x>", "", "12345"];
  const file = [
    "Content-Type: text/plain",
    "Content-Disposition: attachment; filename*=utf-8''%E2%82%AC%22%3B.txt",
    "",
    "123",
  ];
  const attached = ["Content-Type: message/rfc822", "", "", "Inner"];
  const related = multipart("related", "r", html("<b>Hi</b>"), image);
  await expectSameAsWhole(
    multipart("mixed", "m", multipart("alternative", "a", plain("Hi\r\n--\r\n"), related), file, attached),
    {
      contentType: "multipart/mixed",
      size: 0,
      children: [
        {
          contentType: "multipart/alternative",
          size: 0,
          children: [
            text("text/plain", "Hi\r\n--\r\n"),
            {
              contentType: "multipart/related",
              size: 0,
              children: [text("TEXT/HTML", "<b>Hi</b>"), { contentType: "image/png", contentId: "<logo@x>", size: 5 }],
            },
          ],
        },
        { contentType: "text/plain", disposition: "ATTACHMENT", filename: '€";.txt', size: 3 },
        { contentType: "message/rfc822", size: 7, children: [text("text/plain", "Inner")] },
      ],
    },
  );
});

test("a single text part, with its charset, encoding and flow", async () => {
  const body = "=F0=D2 =20\r\n=C9\r\n";
  await expectSameAsWhole(
    [
      "Content-Type: text/plain; charset=koi8-r; format=flowed; delsp=yes",
      "Content-Transfer-Encoding: quoted-printable",
      "",
      body,
    ],
    text("text/plain", body, {
      charset: "koi8-r",
      transferEncoding: "quoted-printable",
      parameters: { format: "flowed", delsp: "yes" },
    }),
  );
});

test("a single file", async () => {
  await expectSameAsWhole(
    ["Content-Type: application/pdf; name=a.pdf", "Content-Transfer-Encoding: base64", "", "YWJj"],
    {
      contentType: "application/pdf",
      filename: "a.pdf",
      transferEncoding: "base64",
      size: 3,
    },
  );
});

test("a sender cannot write a placeholder", async () => {
  const forged = ["Content-Type: image/png", "X-Letterd-Omitted-Size: 999", "", "x"];
  expect((await parse(forged)).attachments).toMatchObject([{ size: 1, content: new Uint8Array([120]) }]);
  await expectSameAsWhole(forged, { contentType: "image/png", size: 1 });
});

test("names in an outline cannot add headers", async () => {
  const outline = { contentType: "image/png\r\n\r\nx", filename: "a\r\n\r\nb", contentId: "c\r\n\r\nd", size: 9 };
  expect(await parseMessage(buildSkeleton(mail("Subject: Hi"), outline), { skeleton: true })).toMatchObject({
    subject: "Hi",
    attachments: [{ contentType: "image/png", filename: "a b", contentId: "cd", size: 9 }],
  });
});

test.each([
  [{ contentType: "text/plain" }, true],
  [{ contentType: "Text/HTML", disposition: "inline", filename: "a.html" }, true],
  [{ contentType: "text/plain", disposition: "Attachment" }, false],
  [{ contentType: "text/calendar" }, false],
  [{ contentType: "message/rfc822" }, false],
])("isBodyText(%j)", (part, expected) => expect(isBodyText({ ...part, size: 1 })).toBe(expected));
