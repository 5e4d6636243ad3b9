import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CONDSTORE_ONLY, PLAIN_IMAP4REV1, startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { addAccount, imapAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";

describe.each([
  ["a full Dovecot", undefined],
  ["CONDSTORE without QRESYNC", CONDSTORE_ONLY],
  ["plain IMAP4rev1", PLAIN_IMAP4REV1],
])("changes by another client on %s", (_, capabilities) => {
  let dovecot;
  let daemon;
  beforeAll(async () => {
    [dovecot, daemon] = await Promise.all([startDovecot({ capabilities }), startTestDaemon()]);
  });
  afterAll(() => Promise.all([daemon.stop(), dovecot.stop()]));

  /** "one" and "two" are in the inbox and "filed" is in Projects. `changes` syncs and gives the assertions since. */
  async function synced() {
    const user = dovecot.addUser();
    const other = otherClient(dovecot, user);
    await other.createFolder("Projects");
    await other.append("INBOX", mail({ subject: "one" }));
    await other.append("INBOX", mail({ subject: "two" }), ["\\Seen"]);
    await other.append("Projects", mail({ subject: "filed" }));
    const account = await addAccount(daemon.api, imapAccount(user, dovecot.imapPort));
    const afterSeq = await daemon.api.seq();
    const changes = async () => {
      await account.sync();
      const stream = await daemon.api.stream({ afterSeq, accountId: account.id, topic: "message.changed" });
      await expect.poll(() => stream.frames.at(-1)?.name).toBe("checkpoint");
      stream.close();
      return stream.events().map(({ payload }) => payload);
    };
    return { other, account, changes };
  }

  test("the first sync shows folders, roles, counts and flags", async () => {
    const { account } = await synced();
    const roles = Object.fromEntries((await account.mailboxes()).map(({ name, role }) => [name, role]));
    expect(roles).toEqual({
      INBOX: "inbox",
      Sent: "sent",
      Drafts: "drafts",
      Trash: "trash",
      Junk: "junk",
      Archive: "archive",
      Projects: null,
    });
    expect(await account.mailbox("inbox")).toMatchObject({ totalMessages: 2, unreadMessages: 1 });
    expect((await account.message("two")).keywords).toEqual(["$seen"]);
  });

  test("a new message is an arrival, but a Sent copy, a draft and old mail are not", async () => {
    const { other, changes } = await synced();
    await other.append("Projects", mail({ subject: "new" }));
    await other.append("Sent", mail({ subject: "sent" }));
    await other.append("Drafts", mail({ subject: "draft" }), ["\\Draft"]);
    await other.append("INBOX", mail({ subject: "old" }), [], new Date("2020-05-05"));
    const causes = Object.fromEntries((await changes()).map(({ after, cause }) => [after.subject, cause]));
    expect(causes).toEqual({ new: "arrival", sent: "remote", draft: "remote", old: "remote" });
  });

  test("a flag change leaves the content tokens alone", async () => {
    const { other, changes } = await synced();
    await other.addFlags("Projects", "filed", ["\\Flagged", "Project:X"]);
    const [{ before, after, cause }, ...rest] = await changes();
    expect([cause, before.keywords, after.keywords, rest]).toEqual(["remote", [], ["$flagged", "project:x"], []]);
    expect(after.bodyToken).toBe(before.bodyToken);
  });

  test.each([
    ["one", "INBOX", "Projects"],
    ["filed", "Projects", "INBOX"],
  ])("a move of %s from %s to %s keeps the id", async (subject, from, to) => {
    const { other, account, changes } = await synced();
    const { id } = await account.message(subject);
    await other.move(from, subject, to);
    const assertions = await changes();
    expect(assertions.map(({ messageId, before, after }) => [messageId, before !== null, after !== null])).toEqual(
      assertions.map(() => [id, true, true]),
    );
    expect(await account.message(subject)).toMatchObject({ id, mailboxIds: [(await account.mailbox(to)).id] });
  });

  test("a move made while nobody watches is one assertion", async () => {
    const { other, account, changes } = await synced();
    await other.move("Projects", "filed", "Archive");
    const [archive, projects] = [await account.mailbox("Archive"), await account.mailbox("Projects")];
    expect(await changes()).toMatchObject([
      { before: { mailboxIds: [projects.id] }, after: { mailboxIds: [archive.id] } },
    ]);
  });

  test("a copy is the same message in two mailboxes, with the union of their flags", async () => {
    const { other, account } = await synced();
    await other.copy("INBOX", "two", "Projects");
    await other.addFlags("Projects", "two", ["\\Flagged"]);
    await account.sync();
    const copies = (await account.messages()).filter(({ subject }) => subject === "two");
    expect(copies).toMatchObject([{ keywords: ["$flagged", "$seen"], mailboxIds: { length: 2 } }]);
  });

  test.each(["expunge", "markDeleted"])("%s destroys the message", async (action) => {
    const { other, account, changes } = await synced();
    await other[action]("Projects", "filed");
    expect(await changes()).toMatchObject([{ before: { subject: "filed" }, after: null }]);
    expect((await account.mailbox("Projects")).totalMessages).toBe(0);
    expect((await daemon.api.get("/search", { q: "filed", accountId: account.id })).items).toEqual([]);
  });

  test("a message that is undeleted comes back with its id, and is no arrival", async () => {
    const { other, account, changes } = await synced();
    const { id } = await account.message("filed");
    await other.markDeleted("Projects", "filed");
    await account.sync();
    await other.removeFlags("Projects", "filed", ["\\Deleted"]);
    expect((await changes()).at(-1)).toMatchObject({ messageId: id, before: null, cause: "remote" });
  });

  test("a renamed folder keeps its id and its mail", async () => {
    const { other, account, changes } = await synced();
    const { id } = await account.mailbox("Projects");
    await other.renameFolder("Projects", "Älter/Projekte");
    expect(await changes()).toEqual([]);
    const parent = await account.mailbox("Älter");
    expect(await account.mailbox("Projekte")).toMatchObject({ id, parentId: parent.id, totalMessages: 1 });
    expect(parent.holdsMail).toBe(false);
  });

  test("a deleted folder takes its mail with it", async () => {
    const { other, account, changes } = await synced();
    await other.deleteFolder("Projects");
    expect(await changes()).toMatchObject([{ before: { subject: "filed" }, after: null }]);
    expect((await account.mailboxes()).map(({ name }) => name)).not.toContain("Projects");
  });

  test.each(["INBOX", "Projects"])("a new UIDVALIDITY in %s changes nothing that shows", async (folder) => {
    const { other, account, changes } = await synced();
    const before = await account.messages();
    await other.renumber(folder);
    expect(await changes()).toEqual([]);
    expect(await account.messages()).toEqual(before);
    await other.append(folder, mail({ subject: "later" }));
    expect(await changes()).toMatchObject([{ cause: "arrival", after: { subject: "later" } }]);
  });

  test("commands reach the server", async () => {
    const { other, account } = await synced();
    const { id } = await account.message("one");
    const projects = await account.mailbox("Projects");
    expect(await account.command(`/messages/${id}/keywords`, { add: ["$seen", "Zu prüfen"] })).toMatchObject({
      status: "confirmed",
    });
    expect(await account.command(`/messages/${id}/move`, { toMailboxId: projects.id })).toMatchObject({
      status: "confirmed",
    });
    expect(await account.command("/mailboxes", { name: "Neu" })).toMatchObject({ status: "confirmed" });
    await account.append("Neu", mail({ subject: "added" }));
    await account.sync();
    expect(await account.message("one")).toMatchObject({
      id,
      keywords: ["$seen", "zu prüfen"],
      mailboxIds: [projects.id],
    });
    const contents = await other.contents();
    expect([contents.Projects, contents.Neu].map((folder) => folder.map(({ subject }) => subject))).toEqual([
      ["filed", "one"],
      ["added"],
    ]);
  });
});
