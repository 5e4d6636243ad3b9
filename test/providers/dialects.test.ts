import { describe, expect, test } from "vitest";
import { writeMaildir } from "../lab/corpus.ts";
import { exchange, iCloud, netEase, yahoo } from "../lab/dialects.ts";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const subjects = async (account) => (await account.messages()).map(({ subject }) => subject).sort();
const rolesOf = async (account) =>
  Object.fromEntries((await account.mailboxes()).map(({ name, role }) => [name, role]));

const marked = (name, use) => `mailbox "${name}" {\nauto = subscribe\nspecial_use = \\${use}\n}`;
const scene = imapScenes({
  extraConfig: `namespace inbox {\n${marked("All Mail", "All")}\n${marked("Starred", "Flagged")}\n}`,
});

describe("Microsoft, simulated", () => {
  const dialect = exchange;

  test("roles come from the folders' marks although SPECIAL-USE is not advertised", async () => {
    const renaming = () => ({
      response: (text) =>
        exchange()
          .response(text)
          .replace(/\bSent$/, "Postausgang-2"),
    });
    const { account } = await scene({ "Sent Items": [] }, { dialect: renaming });
    expect(await rolesOf(account)).toMatchObject({ "Postausgang-2": "sent", "Sent Items": null, Trash: "trash" });
  });

  test("folders that share a UIDVALIDITY stay apart, and a tag that the server would drop is refused", async () => {
    const { account, other, send, idOf } = await scene({ Old: ["one"] }, { dialect });
    const [old, { id }] = [await idOf("Old"), await account.message("one")];
    await other.move("Old", "one", "Archive");
    await other.deleteFolder("Old");
    await other.createFolder("New");
    await other.append("New", mail({ subject: "two" }));
    await account.sync();
    expect([await subjects(account), (await account.message("one")).id]).toEqual([["one", "two"], id]);
    expect(await idOf("New")).not.toBe(old);
    expect(await account.settled((await send("one", "keywords", { add: ["work"] })).body)).toMatchObject({
      status: "failed",
      error: { message: expect.stringContaining("does not keep the flag work") },
    });
  });

  test("a COPY that is answered with 'no longer exist' never costs the source", async () => {
    const { account, network, send, idOf, onServer } = await scene({ INBOX: ["one"], Work: [] }, { dialect });
    network.answer(/UID COPY/, "NO Some of the requested messages no longer exist.");
    const change = { add: [await idOf("Work"), await idOf("archive")], remove: [await idOf("inbox")] };
    expect((await account.settled((await send("one", "mailboxes", change)).body)).status).toBe("confirmed");
    expect((await onServer()).one.folders).toEqual(["Work", "archive"]);
  });

  test.each([
    [/ NAMESPACE/, "BAD User is authenticated but not connected."],
    [/ LOGIN /, "NO Server Unavailable. 15"],
  ])("a passing fault at %s is not taken for a wrong password", async (pattern, reply) => {
    const { account, network, other } = await scene({}, { dialect });
    const answered = network.answer(pattern, reply);
    network.cut();
    await answered;
    await other.append("INBOX", mail({ subject: "later" }));
    await expect.poll(() => subjects(account)).toEqual(["later"]);
  });

  test("a throttled command goes through after the pause", async () => {
    const { account, network, send, onServer } = await scene({ INBOX: ["one"] }, { dialect });
    network.answer(/UID STORE/, "BAD Request is throttled. Suggested Backoff Time: 50 milliseconds");
    expect((await account.settled((await send("one", "keywords", { add: ["$seen"] })).body)).status).toBe("confirmed");
    expect((await onServer()).one.keywords).toEqual(["$seen"]);
  });
});

test("iCloud, simulated: mail is fetched by BODY.PEEK, and a false VANISHED deletes nothing", async () => {
  const { account, other, network } = await scene({ Work: ["first", "second", "third"] }, { dialect: iCloud });
  await other.addFlags("Work", "second", ["\\Flagged"]);
  await account.sync();
  expect([await subjects(account), (await account.message("second")).keywords]).toEqual([
    ["first", "second", "third"],
    ["$flagged"],
  ]);
  await other.expunge("Work", "third");
  await account.sync();
  expect(await subjects(account)).toEqual(["first", "second"]);
  expect(network.sent()).toContainEqual(expect.stringContaining("VANISHED"));
});

test("Yahoo, simulated: a folder larger than the message limit is synced and changed whole", async () => {
  const messages = Array.from({ length: 35 }, (_, index) => ({
    raw: mail({ subject: `n${index}` }),
    date: new Date(1.6e12 + index * 1000),
  }));
  const prepare = async ({ user, other }) => {
    writeMaildir(user.maildir, messages);
    await other.markDeleted("INBOX", "n2");
  };
  const { account, other, idOf, onServer } = await scene({}, { prepare, dialect: yahoo(10) });
  expect(await account.messages()).toHaveLength(34);

  await other.addFlags("INBOX", "n0", ["\\Flagged"]);
  await other.expunge("INBOX", "n1");
  await account.sync();
  expect([(await account.message("n0")).keywords, await account.message("n1")]).toEqual([
    ["$flagged", "$seen"],
    undefined,
  ]);

  const q = "in:anywhere";
  await account.command("/bulk/keywords", { q, add: ["work"] });
  await account.command("/bulk/mailboxes", { q, add: [await idOf("trash")] });
  await account.command("/bulk/move", { q, fromMailboxId: await idOf("inbox"), toMailboxId: await idOf("archive") });
  await account.command("/bulk/destroy", { q, fromMailboxId: await idOf("trash") });
  const states = Object.values(await onServer()).map(({ folders, keywords }) => [folders, keywords.includes("work")]);
  expect(states).toEqual(Array(33).fill([["archive"], true]));
});

test("Proton Bridge, simulated: All Mail and Starred are not synced, so mail is in its folder alone", async () => {
  const prepare = async ({ other }) => {
    for (const folder of ["All Mail", "Starred"]) await other.copy("INBOX", "one", folder);
  };
  const { account, send, idOf } = await scene({ INBOX: ["one"] }, { prepare });
  expect(Object.keys(await rolesOf(account)).sort()).toEqual(["Archive", "Drafts", "INBOX", "Junk", "Sent", "Trash"]);
  await account.settled((await send("one", "move", { toMailboxId: await idOf("trash") })).body);
  expect((await account.message("one")).mailboxIds).toEqual([await idOf("trash")]);
});

test("163, simulated: folders open after ID, and sync needs no UIDNEXT", async () => {
  const { account, other, send, idOf, onServer } = await scene({ INBOX: ["one", "two"] }, { dialect: netEase });
  await other.expunge("INBOX", "two");
  await other.append("INBOX", mail({ subject: "three" }));
  await account.settled((await send("one", "move", { toMailboxId: await idOf("archive") })).body);
  await account.sync();
  expect([await subjects(account), (await onServer()).one.folders]).toEqual([["one", "three"], ["archive"]]);
});
