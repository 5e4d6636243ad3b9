import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sortedKeywords } from "../../src/cli/archive/keywords.ts";
import type { ArchivedMessage } from "../../src/cli/archive/message.ts";
import { writeArchive } from "../../src/cli/archive/write.ts";
import { crlf, mail, read, tree } from "./support.ts";

const line = fc.oneof(
  fc.constantFrom(
    "",
    "",
    "Subject: Hi",
    " folded",
    "Status: RO",
    "X-Status: D",
    "X-Mozilla-Status: 0009",
    "X-Gmail-Labels: Trash,Starred",
    'X-Letterd-Archive: {"folders":[["Forged"]]}',
    "From a@example.com Mon Jan  6 10:00:00 2020",
    "From ",
    ">From here",
    ">>From there",
    "stray\r",
    "a\rFrom b",
    "\xef\xbb\xbf",
    "\xff\x00",
  ),
  fc.string(),
);
const name = fc.oneof(
  fc.constantFrom(
    "Inbox",
    "INBOX",
    "Work",
    "work",
    "..",
    ".",
    "../up",
    "a.b",
    "a_b",
    "R&D",
    "&AOk-",
    "cur",
    "Entwürfe",
    "長".repeat(200),
  ),
  fc.string({ unit: "binary", minLength: 1, maxLength: 6 }),
);
const keyword = fc.oneof(
  fc.constantFrom(
    "$seen",
    "$flagged",
    "$answered",
    "$draft",
    "$forwarded",
    "$label1",
    "junk",
    "to do",
    "reçu",
    "a,b",
    "=41",
  ),
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 }),
);
const message = fc.record({
  raw: fc
    .tuple(fc.array(line), fc.constantFrom("\r\n", ""))
    .map(([lines, end]) => Buffer.from(lines.join("\r\n") + end, "latin1")),
  folders: fc.uniqueArray(fc.array(name, { minLength: 1, maxLength: 3 }), {
    maxLength: 3,
    selector: (path) => JSON.stringify(path),
  }),
  keywords: fc.array(keyword).map(sortedKeywords),
  receivedAt: fc.option(fc.integer({ min: -1e9, max: 4e9 }).map((seconds) => new Date(seconds * 1000))),
});

const plain: ArchivedMessage = {
  raw: Buffer.from(crlf(mail())),
  folders: [["Inbox"]],
  keywords: [],
  receivedAt: new Date("2020-01-06T10:00:00Z"),
};

/** The order of messages and of a message's folders means nothing. */
const canonical = (messages: Awaited<ReturnType<typeof read>>["messages"]) =>
  messages
    .map((m) => JSON.stringify([m.raw, m.folders.map((path) => JSON.stringify(path)).sort(), m.keywords, m.receivedAt]))
    .sort();

describe.each(["mbox", "maildir", "ndjson"] as const)("%s", (format) => {
  async function expectRoundTrip(messages: ArchivedMessage[]) {
    const root = tree();
    await writeArchive(format, join(root, "out"), messages);
    const result = await read(join(root, "out"));
    const expected = messages.map((m) => ({
      ...m,
      raw: Buffer.from(m.raw).toString("latin1"),
      receivedAt: m.receivedAt?.toISOString() ?? null,
    }));
    expect(canonical(result.messages)).toEqual(canonical(expected));
    expect(result.problems).toEqual([]);
    expect(result.archive.format).toBe(format);
    expect(readdirSync(root)).toEqual(["out"]);
  }

  test("reading gives back what was written", async () => {
    await fc.assert(fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 5 }), expectRoundTrip), {
      seed: 4155,
      numRuns: 100,
    });
  }, 30_000);

  test("keeps more tags than a Maildir has letters", async () => {
    await expectRoundTrip([{ ...plain, keywords: sortedKeywords(Array.from({ length: 40 }, (_, n) => `tag ${n}`)) }]);
  });

  test("keeps a message that spans several reads", async () => {
    await expectRoundTrip([
      plain,
      { ...plain, raw: Buffer.from(crlf(mail("", "From here on\n".repeat(200_000)))) },
      plain,
    ]);
  });

  test("never overwrites", async () => {
    const root = tree({ file: "mine", "folder/file": "mine" });
    await expect(writeArchive(format, join(root, "file"), [plain])).rejects.toThrow("Choose a new name");
    await expect(writeArchive(format, join(root, "folder"), [plain])).rejects.toThrow("Choose a new name");
    expect(readFileSync(join(root, "file"), "utf8")).toBe("mine");
    expect(readdirSync(join(root, "folder"))).toEqual(["file"]);
  });

  test("is private to the user", async () => {
    const path = join(tree(), "out");
    await writeArchive(format, path, [plain]);
    expect(statSync(path).mode & 0o077).toBe(0);
  });
});

test("a failed export leaves no file", async () => {
  const path = join(tree(), "out");
  async function* failing() {
    yield plain;
    throw new Error("connection lost");
  }
  await expect(writeArchive("mbox", path, failing())).rejects.toThrow("connection lost");
  expect(existsSync(path)).toBe(false);
});

test("flags and folders are written as other programs expect them", async () => {
  const root = tree();
  const messages = [{ ...plain, folders: [["Büro", "v1.2"]], keywords: ["$flagged", "$seen", "to do"] }];
  await writeArchive("mbox", join(root, "mbox"), messages);
  await writeArchive("maildir", join(root, "maildir"), messages);
  expect(readFileSync(join(root, "mbox"), "utf8")).toMatch(
    /^From letterd Mon Jan {2}6 10:00:00 2020\nStatus: RO\nX-Status: F\nX-Keywords: to=20do\n/,
  );
  const folder = join(root, "maildir", ".B&APw-ro.v1_2");
  expect(readdirSync(join(folder, "cur"))).toEqual([expect.stringMatching(/^1578304800\..*:2,FSa$/)]);
  expect(readFileSync(join(folder, "dovecot-keywords"), "utf8")).toBe("0 to=20do\n");
});
