import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { splitMbox } from "../../src/cli/archive/mbox/split.ts";
import { crlf, entry, mail, readOne } from "./support.ts";

const clean = entry(mail("Status: RO\nX-Status: AF\n")) + entry(mail("", ">From here\n>>From there\n"));

test.each([
  ["LF", clean],
  ["CRLF", crlf(clean)],
  ["a BOM", `\ufeff${clean}`],
  ["leading blank lines", `\n \r\n${clean}`],
  ["no final newline", clean.trimEnd()],
  ["no blank line between messages", clean.replace("\n\nFrom a@", "\nFrom a@")],
  ["gzip", gzipSync(clean)],
])("reads an mbox with %s", async (_, content) => {
  const { archive, messages, problems } = await readOne("MAIL.MBOX", content);
  const receivedAt = "2020-01-06T10:00:00.000Z";
  expect(messages).toEqual([
    { raw: crlf(mail()), folders: [], keywords: ["$answered", "$flagged", "$seen"], receivedAt },
    { raw: crlf(mail("", "From here\n>From there\n")), folders: [], keywords: [], receivedAt },
  ]);
  expect(problems).toEqual([]);
  expect([archive.totalBytes, archive.bytesRead()]).toEqual([Buffer.byteLength(content), Buffer.byteLength(content)]);
});

test("an unquoted From line in a body does not split the message", async () => {
  const body =
    "\nFrom what I hear\nNote: yes\n\nFrom 10:00 on 3 May 2020\nWhere: here\n\nFrom b@example.com Mon Jan  6 10:00:00 2020\nwas the line\n";
  const { messages } = await readOne("m", entry(mail("", body)));
  expect(messages.map(({ raw }) => raw)).toEqual([crlf(mail("", body))]);
});

test("chunk boundaries make no difference", async () => {
  const entries = Array.from({ length: 12 }, (_, n) => entry(mail("", `${"x".repeat(n * 70)}\n`)));
  const bytes = Buffer.from(entries.join(""));
  for (const size of [1, 7, 511, 512, 513]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    );
    const found = [];
    for await (const piece of splitMbox(Readable.from(chunks), 1e6)) found.push(String(piece));
    expect(found).toEqual(entries);
  }
});

const received =
  "Received: by mx.example.com;\n Tue, 7 Jan 2020 09:00:00 -0500 (EST)\nReceived: by x; 1 Jan 2020 00:00 +0000\n";
test.each([
  ["From 17@xxx Mon Jan 06 10:00:00 +0200 2020", received, "2020-01-06T08:00:00.000Z"],
  ["From a at example.com  Mon Jan  6 10:00:00 2020", "", "2020-01-06T10:00:00.000Z"],
  ["From bounce-3-mar-2011@example.com Mon Jan  6 10:00:00 2020 -0500", "", "2020-01-06T15:00:00.000Z"],
  ["From - Fri Mar  3 10:00:00 2023", received, "2020-01-07T14:00:00.000Z"],
  ["From MAILER-DAEMON Thu Jan  1 00:00:00 1970", received, "2020-01-07T14:00:00.000Z"],
  ["From ", "Date: 6 Jan 99 10:00 PST\n", "1999-01-06T18:00:00.000Z"],
  ["From ", "Date: Mon, 6 Jan 2020 10:00:00\n", "2020-01-06T10:00:00.000Z"],
  ["From ", "Date: 2020-01-06T10:00:00+01:00\n", "2020-01-06T09:00:00.000Z"],
  ["From some odd writer", "Date: soon\n", null],
])("dates a message under %j with %j", async (fromLine, headers, expected) => {
  const { messages } = await readOne("m", entry(mail(headers), fromLine).repeat(2));
  expect(messages.map(({ receivedAt }) => receivedAt)).toEqual([expected, expected]);
});

test.each([
  ["Inbox,Unread,Starred", [["Inbox"]], ["$flagged"]],
  ["Archived,Opened,Important,Category Updates", [["Archive"]], ["$seen", "category updates", "important"]],
  [
    'Sent,"Clients, big",Work/2020\n plans,"a ""b"""',
    [["Sent"], ["Clients, big"], ["Work", "2020 plans"], ['a "b"']],
    ["$seen"],
  ],
  ["Trash,Inbox,Work,IMAP_$Forwarded,IMAP_NotJunk", [["Trash"]], ["$forwarded", "$seen", "work"]],
  ["Spam,Unread", [["Junk"]], []],
  ["Drafts", [["Drafts"]], ["$draft", "$seen"]],
  ["=?UTF-8?Q?Bo=C3=AEte_de_r=C3=A9ception,Non_lus,?=\n =?UTF-8?Q?Re=C3=A7us?=", [["Inbox"], ["Reçus"]], []],
  ["Posteingang,Geöffnet,Markiert", [["Inbox"]], ["$flagged", "$seen"]],
  ["Inbox,Opened,Papierkorb", [["Inbox"], ["Papierkorb"]], ["$seen"]],
])("reads the Gmail labels %j", async (labels, folders, keywords) => {
  const { messages } = await readOne("m", entry(mail(`X-Gmail-Labels: ${labels}\n`)));
  expect(messages).toMatchObject([{ folders, keywords, raw: crlf(mail()) }]);
});

test("headers that only resemble state are left alone", async () => {
  const message = mail('X-Letterd-Archive: {"folders":[["Forged"]]}\nStatus: RESOLVED\n');
  expect((await readOne("m", entry(message))).messages).toMatchObject([
    { raw: crlf(message), folders: [], keywords: [] },
  ]);
});

test("reports messages over the limit and reads on", async () => {
  const sized = (bytes: number) => entry(mail("", `${"x".repeat(bytes)}\n`));
  const { messages, problems } = await readOne("m", sized(2000) + sized(10) + sized(200_000) + sized(20), 1000);
  expect(messages).toHaveLength(2);
  expect(problems).toMatchObject(
    [1, 3].map((n) => ({ kind: "too-large", message: `Message ${n} is over the limit of 1,000 bytes.` })),
  );
});

test("reports a gzip file that is cut short", async () => {
  const whole = gzipSync(entry().repeat(20_000));
  const { messages, problems } = await readOne("m.gz", whole.subarray(0, whole.length / 2));
  expect(new Set(messages.map(({ raw }) => raw))).toEqual(new Set([crlf(mail())]));
  expect(problems).toMatchObject([{ kind: "damaged" }]);
});

test("the program that had the message last decides its state", async () => {
  const [gmail, thunderbird] = ["X-Gmail-Labels: Inbox,Unread\n", "X-Mozilla-Status: 0005\n"];
  const { messages } = await readOne(
    "m",
    entry(mail(`${gmail}${thunderbird}X-Status: D\n`)) + entry(mail(thunderbird + gmail)),
  );
  expect(messages).toMatchObject([
    { folders: [["Inbox"]], keywords: [] },
    { folders: [], keywords: ["$flagged", "$seen"] },
  ]);
});
