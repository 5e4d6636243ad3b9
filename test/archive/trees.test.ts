import { symlinkSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { crlf, entry, mail, read, readOne, tree } from "./support.ts";

async function summary(root: string) {
  const { messages, problems } = await read(root);
  return {
    messages: messages.map(({ folders, keywords }) => [folders.map((path) => path.join(" > ")).join(), ...keywords]),
    problems: problems.map(({ kind, path }) => `${kind} ${basename(path)}`),
  };
}

test("a Thunderbird profile", async () => {
  const root = tree({
    "prefs.js": "user_pref();",
    "Mail/Local/Inbox":
      entry(mail("X-Mozilla-Status: 1003\nX-Mozilla-Keys: $label4 nonjunk re=c3=a7u   \n")) +
      entry(mail("X-Mozilla-Status: 0009\n")) +
      entry(mail("X-Mozilla-Status: 0000\nStatus: RO\n")),
    "Mail/Local/Inbox.msf": "// <!-- <mdb:mork",
    "Mail/Local/Inbox.sbd/Subscriptions": entry(),
    "Mail/Local/Trash": "",
  });
  expect(await summary(root)).toEqual({
    messages: [
      ["Local > Inbox", "$answered", "$forwarded", "$seen", "reçu", "to do"],
      ["Local > Inbox"],
      ["Local > Inbox > Subscriptions"],
    ],
    problems: ["deleted Inbox", "not-mail prefs.js"],
  });
});

test("an Apple Mail export", async () => {
  const root = tree({
    "Work.mbox/mbox": entry(),
    "Work.mbox/table_of_contents": "\0\r",
    "Work/Re\u0301unions.mbox/mbox": entry(),
  });
  expect(await summary(root)).toEqual({ messages: [["Work > Réunions"], ["Work"]], problems: [] });
  expect((await summary(join(root, "Work.mbox"))).messages).toEqual([["Work"]]);
});

test("Apple Mail's own store", async () => {
  const emlx = (flags: number, message = mail()) =>
    `${message.length}   \n${message}<?xml version="1.0"?>\n<plist><dict><key>date-received</key>\n<integer>1578304800</integer><key>flags</key>\n<integer>${flags}</integer></dict></plist>\n`;
  const data = "INBOX.mbox/0A1B2C3D-0000-4000-8000-0123456789AB/Data/3";
  const root = tree({
    [`${data}/Messages/1.emlx`]: emlx(2 ** 33 + 0x11),
    [`${data}/Messages/2.emlx`]: emlx(2),
    [`${data}/Messages/3.partial.emlx`]: emlx(0, mail("", "--b\nX-Apple-Content-Length: 90\n\n")),
    [`${data}/Attachments/3/2/attached.eml`]: mail(),
  });
  expect(await summary(root)).toEqual({
    messages: [["INBOX", "$flagged", "$seen"], ["INBOX"]],
    problems: ["not-mail Attachments", "deleted 2.emlx", "incomplete 3.partial.emlx"],
  });
  expect((await read(root)).messages[0]).toMatchObject({ raw: crlf(mail()), receivedAt: "2020-01-06T10:00:00.000Z" });
});

test("Maildir++ and nested Maildirs", async () => {
  const root = tree({
    ".Entw&APw-rfe.Alt/cur/1578304800.a.host;2,DSb": mail(),
    ".Entw&APw-rfe.Alt/dovecot-keywords": "0 $Junk\r\n1 Urgent\r\n",
    "R&D/Plans/new/1578304800.b.host": gzipSync(mail()),
    "cur/.DS_Store": "\0\0",
    "cur/1578304800.c.host!2,FPR": mail("Status: RO\n"),
    "cur/1578304800.d.host:2,ST": mail(),
    "dovecot-uidlist": "3 V1 N1",
    "tmp/1578304800.e.host": mail(),
  });
  expect(await summary(root)).toEqual({
    messages: [
      ["Entwürfe > Alt", "$draft", "$seen", "urgent"],
      ["R&D > Plans"],
      ["Inbox", "$answered", "$flagged", "$forwarded"],
    ],
    problems: ["damaged 1578304800.e.host", "deleted 1578304800.d.host:2,ST"],
  });
});

test.each([
  ["1578304800.a.host:2,", "2024-01-01", "2020-01-06"],
  ["1578304800.a.host:2,", "2015-01-01", "2015-01-01"],
  ["1578304800.a.host,U=7:2,", "2024-01-01", "2010-05-05"],
  ["message:2,", "2024-01-01", "2010-05-05"],
])("dates the Maildir file %s, modified %s, as %s", async (name, modified, expected) => {
  const root = tree({ [`cur/${name}`]: mail("Date: 5 May 2010 10:00 +0000\n") });
  utimesSync(join(root, "cur", name), new Date(modified), new Date(modified));
  expect((await read(root)).messages[0]?.receivedAt).toContain(expected);
});

test("a folder of .eml files, however they were saved", async () => {
  const root = tree({
    "._a.eml": "\0\x05\x16\x07",
    "Bills/B.EML": `\ufeff\r\n${crlf(mail())}`,
    "a.eml": mail().trimEnd(),
    "c.eml": entry(mail(), "From "),
    "empty.eml": "",
    "notes.yaml": "date: today\n",
  });
  symlinkSync(root, join(root, "loop"));
  expect(await summary(root)).toEqual({
    messages: [["Bills"], [""], [""]],
    problems: ["not-mail empty.eml", "not-mail notes.yaml"],
  });
  const { archive, messages } = await read(root);
  for (const message of messages) expect(message).toMatchObject({ raw: crlf(mail()), receivedAt: null });
  expect(archive.bytesRead()).toBe(archive.totalBytes);
});

test("bad NDJSON lines are named and the rest are read", async () => {
  const good = JSON.stringify({ raw: btoa(crlf(mail())), keywords: ["Work"], receivedAt: "2020-01-06 11:00:00+0100" });
  const { messages, problems } = await readOne(
    "m",
    [good, "{", '{"raw":"a b"}', '{"raw":"","receivedAt":"May"}', "", good].join("\r\n"),
  );
  expect(messages).toMatchObject([
    { keywords: ["work"], receivedAt: "2020-01-06T10:00:00.000Z" },
    { raw: crlf(mail()) },
  ]);
  expect(problems.map(({ message }) => message)).toEqual(
    [/^Line 2 .*JSON/, /^Line 3 .*base64/, /^Line 4 .*receivedAt must be a time/].map((text) =>
      expect.stringMatching(text),
    ),
  );
});

test.each([
  ["takeout.zip", "PK\x03\x04", "zip file. Unpack it"],
  ["takeout.tgz", gzipSync(`${"\0".repeat(257)}ustar`), "tar file. Unpack it"],
  ["outlook.pst", "!BDN", "readpst"],
  ["wide.eml", Buffer.from(`\ufeff${mail()}`, "utf16le"), "UTF-16"],
  ["old.mbox", entry().replaceAll("\n", "\r"), "CR alone"],
  ["letter.txt", "From me to you\nwith love\n", "No mail was found"],
  ["empty.mbox", "", "It is empty"],
  ["array.json", '[\n {"raw": ""}]', "JSON array"],
])("refuses %s, alone or in a folder", async (name, content, advice) => {
  await expect(readOne(name, content)).rejects.toThrow(advice);
  await expect(read(tree({ [name]: content }))).rejects.toThrow(advice);
});

test("refuses a path that does not exist", async () => {
  await expect(read(join(tree(), "missing"))).rejects.toThrow("no such file or folder");
});

test("an NDJSON file whose first line is no message is read, and that line is named", async () => {
  const { messages, problems } = await readOne("mail.ndjson", `# Saved in May\n{"raw":"${btoa(mail())}"}\n`);
  expect(messages).toHaveLength(1);
  expect(problems).toMatchObject([{ kind: "damaged", message: expect.stringContaining("Line 1") }]);
});
