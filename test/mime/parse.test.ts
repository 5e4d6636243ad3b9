import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_HEADER_BYTES, MAX_MIME_DEPTH, MAX_MIME_PARTS, MAX_REFERENCES } from "../../src/mime/limits.ts";
import { parseMessage } from "../../src/mime/parse.ts";
import { html, mail, multipart, parse, plain, utf8 } from "./mail.ts";

describe("headers", () => {
  test("an ordinary message, with either line ending", async () => {
    const bytes = mail(
      'From: "Lee, Ann" <ann@example.org>',
      "To: Team: bo@example.org, Cy <cy@example.org>;, undisclosed-recipients:;",
      "Subject: =?utf-8?Q?Caf=C3?=",
      " =?utf-8?Q?=A9?= plans",
      "Date: Tue, 3 Mar 2020 10:00:00 +0100 (CET)",
      "Message-ID: <one@example.org> (added by relay)",
      "List-Id: Plans <plans.example.org>",
      "",
      "Hello",
      "",
    );
    const message = await parseMessage(bytes);
    expect(message).toMatchObject({
      subject: "Café plans",
      from: { name: "Lee, Ann", email: "ann@example.org" },
      to: [
        { name: null, email: "bo@example.org" },
        { name: "Cy", email: "cy@example.org" },
      ],
      sentAt: Date.parse("2020-03-03T09:00:00Z"),
      internetMessageId: "<one@example.org>",
      listId: "plans.example.org",
      text: "Hello\n",
      html: null,
    });
    expect(message.headers[2]).toEqual({ name: "Subject", value: "Café plans" });
    expect(await parseMessage(Buffer.from(bytes.toString().replaceAll("\r", "")))).toEqual(message);
    expect(await parseMessage(bytes, { headers: false })).toEqual({ ...message, headers: [] });
  });

  test("passing over trace fields changes nothing else, wherever they and their folds stand", async () => {
    const lines = [
      ...["Received: from a", "X-Spam: 1", "x-:", "DKIM-Signature: v=1;", "Received no colon", "X-Odd : spaced"],
      ...["Subject: one", "From: ann@example.org", "Content-Type: text/html", " Subject: fold", "\tfold", " ", ""],
    ];
    const messages = fc.tuple(fc.array(fc.constantFrom(...lines), { maxLength: 9 }), fc.constantFrom("\r\n", "\n"));
    const property = fc.asyncProperty(messages, async ([header, lineBreak]) => {
      const bytes = Buffer.from(header.join(lineBreak));
      expect(await parseMessage(bytes, { headers: false })).toEqual({ ...(await parseMessage(bytes)), headers: [] });
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test("missing fields are null, and Sender stands in for From", async () => {
    expect(await parse("")).toMatchObject({ subject: "", from: null, sentAt: null, internetMessageId: null, text: "" });
    expect(await parse("Message-ID: <>", "From: <>")).toMatchObject({ internetMessageId: null, from: null });
    expect((await parse("Sender: bo@example.org")).from.email).toBe("bo@example.org");
    expect((await parse("Message-ID: bare@example.org")).internetMessageId).toBe("<bare@example.org>");
  });

  test.each([
    ["UTF-8", utf8("Grüße"), "koi8-r", "Grüße"],
    ["Windows-1252", "\x93Gr\xfc\xdfe\x94 \x80", "us-ascii", "“Grüße” €"],
    ["the body's charset", "\xf0\xd2\xc9\xd7\xc5\xd4", "koi8-r", "Привет"],
    ["ISO-2022-JP", "\x1b$BF|K\\\x1b(B", "iso-2022-jp", "日本"],
  ])("raw headers in %s", async (_, raw, charset, subject) => {
    expect((await parse(`Subject: ${raw}`, `Content-Type: text/plain; charset=${charset}`, "", "x")).subject).toBe(
      subject,
    );
  });

  test.each([
    ["3 Mar 20 10:00 EST", "2020-03-03T15:00:00Z"],
    ["Tue, 3 Mar 98 1:2:3 -0330", "1998-03-03T04:32:03Z"],
    ["Tue, 3 March 2020 10:00:00", "2020-03-03T10:00:00Z"],
    ["Tue, 03 Mar 2020 10:00:00 GMT+2", "2020-03-03T08:00:00Z"],
    ["3 Mar 2020 1:00:00 PM +0000", "2020-03-03T13:00:00Z"],
    ["2020-03-03T10:00:00.250+01:00", "2020-03-03T09:00:00Z"],
    ["Tue Mar  3 10:00:00 2020", "2020-03-03T10:00:00Z"],
    ["Tue Mar 03 2020 10:00:00 GMT+0100 (CET)", "2020-03-03T09:00:00Z"],
    ["Thu, 1 Jan 1970 00:00:00 +0000", null],
    ["Thu, 22 Aug 0102 12:07:35 +0800", "2002-08-22T04:07:35Z"],
    ["1 Jan 4501 00:00 +0000", null],
    ["31 Feb 2020 10:00 +0000", null],
    ["3 Foo 2020 10:00 +0000", null],
    ["version 2", null],
  ])("the date %s", async (date, expected) => {
    expect((await parse(`Date: ${date}`)).sentAt).toBe(expected && Date.parse(expected));
  });

  test.each([
    ["<id@x>", ["<id@x>"]],
    ["id@x", ["<id@x>"]],
    ["<id@x>, <other@x>", ["<id@x>", "<other@x>"]],
    ['Message from Ann <ann@x> of "Tue, 3 Mar 2020" <id@x>', ["<id@x>"]],
    ['Your message of "Tue, 3 Mar 2020" <id@x>', ["<id@x>"]],
    ['<id@x> from "Ann" <ann@x> at Mar 3', ["<id@x>"]],
    ["<id@x> (Ann <ann@x>'s message of Tuesday)", ["<id@x>"]],
    ["message from <ann@x>", []],
    ['"Ann" <ann@x>', []],
    ["<ann@x>'s message of Tuesday", []],
    ["<Bo@example.org>", []],
    ["<null> <>", []],
  ])("In-Reply-To: %s", async (value, references) => {
    expect((await parse("To: bo@example.org", `In-Reply-To: ${value}`)).references).toEqual(references);
  });

  test("references keep their order, each once, and a long chain keeps both ends", async () => {
    expect((await parse("In-Reply-To: <b@x>", "References: <a@x><b@", " x>")).references).toEqual(["<a@x>", "<b@x>"]);
    const ids = Array.from({ length: 2 * MAX_REFERENCES }, (_, n) => `<${n}@x>`);
    const { references } = await parse(`References: ${ids.join(" ")}`);
    expect(references).toEqual([ids[0], ...ids.slice(1 - MAX_REFERENCES)]);
  });
});

describe("bodies", () => {
  test.each([
    ["iso-8859-1", "\x80 \x93x\x94", "€ “x”"],
    ["ks_c_5601-1987", "\x8c\x63\xb9\xe6", "똠방"],
    ["gb2312", "\xd6\xd0\xce\xc4", "中文"],
    ["cp932", "\x93\xfa\x96\x7b", "日本"],
    ["US-ASCII", utf8("né"), "né"],
    ["unknown-8bit", "n\xe9", "né"],
    ["utf-16le", "\x00\xd8a\x00\x00\x00", "\ufffda"],
  ])("charset %s", async (charset, body, text) => {
    expect((await parse(`Content-Type: text/plain; charset="${charset}"`, "", body)).text).toBe(text);
  });

  test("quoted-printable and flowed text", async () => {
    const type = "Content-Type: text/plain; charset=utf-8; format=flowed";
    expect(
      (await parse(type, "Content-Transfer-Encoding: quoted-printable", "", "caf=C3=", "=A9=20", "noir")).text,
    ).toBe("café noir");
  });

  test("text is derived where the plain part is missing or blank", async () => {
    expect((await parse(html("<p>Hi</p>"))).text).toBe("Hi");
    expect((await parse(multipart("alternative", "a", plain(" "), html("<p>Hi</p>")))).text).toBe("Hi");
  });

  test("a list's footer joins both forms", async () => {
    const alternative = multipart("alternative", "a", plain("Hi"), html("<b>Hi</b>"));
    const message = await parse(multipart("mixed", "m", alternative, plain("<footer>")));
    expect(message.text).toBe("Hi\n<footer>");
    expect(message.html).toMatch(/^<b>Hi<\/b>\n<pre.*>&lt;footer&gt;<\/pre>$/);
  });

  test.each(["multipart/mixed; boundary=absent", "multipart/mixed", "text", "text/plain charset=utf-8"])(
    "the text of a broken %s is kept",
    async (type) => expect((await parse(`Content-Type: ${type}`, "", "words")).text).toBe("words"),
  );
});

describe("attachments", () => {
  const only = async (...part) => (await parse(multipart("mixed", "m", plain("Hi"), part))).attachments[0];

  test.each([
    ["filename*=utf-8''%E2%82%AC.pdf", "€.pdf"],
    ["filename*0*=iso-8859-1''n%E9; filename*1=\".pdf\"", "né.pdf"],
    ['filename="=?utf-8?B?4oKsLnBkZg==?="', "€.pdf"],
    [`filename="${utf8("€.pdf")}"`, "€.pdf"],
    ["filename*=utf-8''a%00%0D%0Ab", "a b"],
  ])("%s", async (parameter, filename) => {
    expect((await only(`Content-Disposition: attachment; ${parameter}`, "", "x")).filename).toBe(filename);
  });

  test("bytes are exact in every encoding, alone or in a multipart", async () => {
    const encoders = {
      binary: (bytes) => bytes.toString("latin1"),
      base64: (bytes) => bytes.toString("base64").replace(/.{8}/g, "$&\r\n"),
      "quoted-printable": (bytes) => bytes.toString("hex").replace(/../g, "=$&=\r\n"),
    };
    const contents = fc.array(fc.constantFrom(0, 10, 13, 32, 45, 61, 65, 255)).map((bytes) => Buffer.from(bytes));
    const types = fc.constantFrom("application/pdf", "text/calendar; charset=latin1", "message/rfc822");
    await fc.assert(
      fc.asyncProperty(contents, types, fc.constantFrom(...Object.keys(encoders)), async (bytes, type, encoding) => {
        const part = [`Content-Type: ${type}`, `Content-Transfer-Encoding: ${encoding}`, "", encoders[encoding](bytes)];
        const expected = { size: bytes.length, content: new Uint8Array(bytes) };
        expect(await only(...part)).toMatchObject(expected);
        expect((await parse(part)).attachments).toMatchObject([expected]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("base64 that is padded on every line", async () => {
    expect((await parse("Content-Transfer-Encoding: base64", "", "YQ==", "YmM=", "ZGVm")).text).toBe("abcdef");
  });

  test("an attached message stays out of the body", async () => {
    const message = await parse(
      multipart("mixed", "m", plain("Hi"), ["Content-Type: message/rfc822", "", ...plain("Inner")]),
    );
    expect(message).toMatchObject({ text: "Hi", attachments: [{ contentType: "message/rfc822" }] });
  });

  test("only what the HTML can show is inline", async () => {
    const related = multipart("related", "r", html("<img src=cid:logo>"), [
      "Content-Type: image/png",
      "Content-ID: <logo>",
      "",
      "x",
    ]);
    const file = ["Content-Type: application/pdf", "Content-Disposition: inline; filename=a.pdf", "", "x"];
    expect((await parse(multipart("mixed", "m", related, file))).attachments).toMatchObject([
      { inline: true, contentId: "logo" },
      { inline: false, contentId: null },
    ]);
  });

  test("a named inline text is both read and listed", async () => {
    const message = await parse(
      multipart("mixed", "m", plain("Hi"), ["Content-Disposition: inline; filename=fix.patch", "", "+a"]),
    );
    expect(message).toMatchObject({ text: "Hi\n+a", attachments: [{ filename: "fix.patch", size: 2 }] });
  });
});

describe("limits and damage", () => {
  const nested = (depth) => (depth === 0 ? plain("deep") : multipart("mixed", `b${depth}.`, nested(depth - 1)));

  test("depth", async () => {
    expect((await parse(nested(MAX_MIME_DEPTH))).text).toBe("deep");
    expect(await parse("Subject: Kept", nested(MAX_MIME_DEPTH + 1))).toMatchObject({ subject: "Kept", text: "" });
  });

  test("parts", async () => {
    const files = Array(MAX_MIME_PARTS).fill(["Content-Type: image/png", "", "x"]);
    const message = await parse("Subject: Kept", multipart("mixed", "m", plain("Hi"), ...files));
    expect(message).toMatchObject({ subject: "Kept", text: "Hi" });
    expect(message.attachments).toHaveLength(MAX_MIME_PARTS - 2);
  });

  test("header size", async () => {
    expect((await parse("Subject: Kept", `X: ${"x".repeat(MAX_HEADER_BYTES)}`, "", "Hi")).subject).toBe("Kept");
  });

  test("any bytes give a message without NULs or lone surrogates", async () => {
    const piece = fc.constantFrom(
      ...[
        "\r\n",
        "\r\n\r\n",
        "\0",
        "\xed\xa0\x80",
        "\xff",
        "<",
        ">",
        '"',
        "@",
        "--m",
        "--m--",
        "&#0;",
        "&#xd800;",
        "a",
      ],
      ...["Subject", "From", "To", "Message-ID", "References", "List-Id", "Content-ID"].map((name) => `\r\n${name}: `),
      ...[
        "multipart/mixed; boundary=m",
        "text/html",
        "text/plain; charset=utf-16",
        "image/png; name=",
        "text/plain; charset=big5",
      ].map((type) => `\r\nContent-Type: ${type}`),
      "=?utf-8?Q?=00?=",
      "=?utf-16be?B?2AA=?=",
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 40, size: "max" }), async (pieces) => {
        const message = await parse(`X: y${pieces.join("")}`);
        expect(JSON.stringify(message)).not.toMatch(/\\u0000|\\ud[89a-f]/);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
