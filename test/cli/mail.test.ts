import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { cliOf, newFolder } from "./support.ts";

const imapScene = imapScenes();

async function newScene(folders) {
  const scene = await imapScene(folders);
  const ids = Object.fromEntries(
    (await scene.account.messages({ q: "in:anywhere" })).map(({ subject, id }) => [subject, id]),
  );
  return { ...scene, ids, cli: cliOf(scene.daemon.dataDir) };
}

test("show prints a message, its thread, its bytes and its attachments, and marks nothing as read", async () => {
  const content = Buffer.from([0, 27, 255, 10, 13]);
  const first = mail({
    subject: "Plan",
    messageId: "1@x",
    date: "2020-01-01",
    text: "See the map.\n",
    attachments: [{ filename: "map.bin", content }],
  });
  const second = mail({
    subject: "Re: Plan",
    inReplyTo: "1@x",
    text: "Agreed.\n\nOn Monday, Ann wrote:\n> See the map.\n",
  });
  const { cli, ids, onServer } = await newScene({ Trash: [first], INBOX: [second] });
  const { stdout } = await cli.ok(["show", ids.Plan]);
  expect(stdout).toMatch(/^Id: +m_.*Subject: Plan\nAttachment \S+: map.bin .*5 B\)\n\n {2}See the map.\n$/s);
  const thread = await cli.json(["show", ids["Re: Plan"], "--thread", "--brief"]);
  expect(thread.map(({ text }) => text.trim()).sort()).toEqual(["Agreed.", "See the map."]);
  expect((await cli.ok(["show", ids.Plan, "--raw"])).stdout).toBe(first.toString());

  const file = join(newFolder(), "map.bin");
  const saving = ["show", ids.Plan, "--attachment", /Attachment (\S+):/.exec(stdout)[1], "--output", file];
  await cli.ok(saving);
  await cli.refuses(
    [saving, 1, "already exists"],
    [["show", "m_none"], 5, "no message"],
    [["show", "a OR b"], 2, "not a message's id"],
  );
  expect(readFileSync(file)).toEqual(content);
  expect(Object.values(await onServer()).flatMap(({ keywords }) => keywords)).toEqual([]);
});

test("no mail text acts on a terminal, or passes for another row", async () => {
  const hostile = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\rX\nId: forged";
  const raw = mail({
    subject: `Odd ${hostile}`,
    from: "Eve\x1b[8m <eve@example.org>",
    text: hostile,
    attachments: [{ filename: hostile, content: "x" }],
  });
  const { cli, ids, account } = await newScene({ INBOX: [raw] });
  const [id] = Object.values(ids);
  const watch = ["watch", "--after", "0", "--account", account.id, "--topic", "message.changed", "--limit", "1"];
  const check = async (args) => {
    const { code, stdout } = await (await cli.onTerminal(args)).ended;
    expect([code, stdout]).toEqual([0, expect.stringMatching(/eve/i)]);
    expect(stdout.replaceAll("\r\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    if (!args.includes("--raw")) expect(stdout).not.toMatch(/^Id: forged/m);
  };
  await Promise.all([["search"], ["search", "--json"], ["show", id], ["show", id, "--raw"], watch].map(check));
  expect((await cli.json(["show", id])).body.text).toContain("\x1b[2J");
});

test("tag, mark and move reach the server, by ids from several accounts or by search", async () => {
  const { cli, ids, api, onServer } = await newScene({
    INBOX: ["Gas bill", "Water bill", "Lunch"],
    Trash: ["Old bill"],
  });
  const local = await addAccount(api, localAccount());
  const localId = await local.append("inbox", mail({ subject: "Tax bill" }));
  expect((await cli.ok(["tag", ids.Lunch, localId, "--add", "à faire"])).stdout).toBe("Tagged 2 messages.\n");
  expect(await cli.json(["mark", "read", "--query", "bill"])).toMatchObject({ changed: 3 });
  await cli.ok(["mailbox", "create", "Bills", "--account", local.id]);
  await cli.refuses(
    [["move", "--query", "bill", "--to", "Bills"], 5, 'no mailbox "Bills"'],
    [["tag", ids.Lunch, "m_none", "--add", "x"], 5, "m_none"],
    [["tag", "--add", "x"], 2, "--query"],
    [["tag", "--query", "", "--add", "x"], 2, "empty"],
  );
  expect(await local.mailbox("Bills")).toMatchObject({ totalMessages: 0 });
  expect(await cli.json(["move", "--query", "bill", "--from", "trash", "--to", "archive"])).toMatchObject({
    changed: 1,
  });
  await cli.ok(["move", ids["Gas bill"], "--to", "trash"]);
  expect(await onServer()).toEqual({
    "Gas bill": { folders: ["trash"], keywords: ["$seen"] },
    "Water bill": { folders: ["inbox"], keywords: ["$seen"] },
    Lunch: { folders: ["inbox"], keywords: ["=c3=a0=20faire"] },
    "Old bill": { folders: ["archive"], keywords: [] },
  });
  await api.delete(local.path);
});

test("mailboxes are made, renamed and removed, but not with mail in them by accident", async () => {
  const { cli, other } = await newScene({ Work: ["Plan"] });
  await cli.ok(["mailbox", "create", "Work/2020"]);
  await cli.ok(["mailbox", "rename", "work/2020", "Past"]);
  expect(await cli.json(["mailbox", "list"])).toContainEqual(
    expect.objectContaining({ path: "Work", totalMessages: 1 }),
  );
  await cli.refuses(
    [["mailbox", "remove", "Work"], 1, "--delete-messages"],
    [["mailbox", "remove", "Work", "--delete-messages"], 2, "--yes"],
  );
  expect(await other.contents()).toMatchObject({ Work: [{}], Past: [] });
  await cli.ok(["mailbox", "remove", "Work", "--delete-messages", "--yes"]);
  expect(await other.contents()).not.toHaveProperty("Work");
});

test("offline, a change is queued and can be cancelled; a refused one fails and can be retried", async () => {
  const { cli, ids, network, goOffline, goOnline, onServer } = await newScene({ INBOX: ["One"] });
  await goOffline();
  const { stderr } = await cli.ok(["mark", "flagged", ids.One]);
  const [queued] = await cli.json(["outbox", "list"]);
  expect(stderr).toContain(`Queued as ${queued.clientMutationId}`);
  expect((await cli.ok(["status"])).stdout).toMatch(/\t1\t1\t1 pending\toffline/);
  await cli.refuses([["sync"], 6, "@lab.test"], [["outbox", "cancel", "none"], 5, "nothing"]);
  await cli.ok(["outbox", "cancel", queued.clientMutationId]);
  await goOnline();

  network.answer(/UID MOVE/, "NO [OVERQUOTA] Full");
  const refused = await cli.run(["move", ids.One, "--to", "archive", "--json"]);
  expect([refused.code, JSON.parse(refused.stdout).changed]).toEqual([6, 0]);
  await cli.ok(["outbox", "retry", JSON.parse(refused.stdout).mutations[0].clientMutationId]);
  expect(await onServer()).toEqual({ One: { folders: ["archive"], keywords: [] } });
});

test("watch prints new mail alone, and misses none while the daemon is down", async () => {
  const { cli, daemon, other, ids } = await newScene({ INBOX: ["Old"] });
  const watching = cli.start(["watch", "--new", "--json", "--limit", "2"]);
  await watching.shows("Watching");
  await cli.ok(["mark", "read", ids.Old]);
  await other.append("INBOX", mail({ subject: "First" }));
  await watching.shows("First");
  await daemon.restart(() => other.append("INBOX", mail({ subject: "Second" })));
  const { code, stdout } = await watching.ended;
  expect([
    code,
    ...stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).payload.after.subject),
  ]).toEqual([0, "First", "Second"]);
});

test("a token works within its limits, is audited, and ends when revoked", async () => {
  const { cli, ids, onServer } = await newScene({ INBOX: ["Private"], Work: ["Shared"] });
  const create = async (...args) => ({ env: { LETTERD_TOKEN: (await cli.ok(["token", "create", ...args])).stdout } });
  const reader = await create("reader", "--mailbox", "work", "--expires", "2h");
  const self = await cli.json(["token", "whoami"], reader);
  expect(self.actions).toEqual(["read"]);
  expect(Date.parse(self.expiresAt) - Date.parse(self.createdAt)).toBeCloseTo(7_200_000, -5);
  expect(await cli.json(["search"], reader)).toMatchObject([{ subject: "Shared" }]);
  expect(await cli.json(["status"], reader)).toMatchObject([{ messages: 1 }]);
  await cli.refuses(
    [["show", ids.Private], 5, "no message", reader],
    [["mark", "read", ids.Shared], 4, '"tag"', reader],
    [["token", "create", "x", "--actions", "write"], 2, "The actions are"],
    [["token", "create", "x", "--expires", "2031-02-30"], 2, "Give a span"],
    [["token", "create", "x", "--expires", "2020-01-01"], 2, "in the past"],
  );
  await cli.ok(["mark", "flagged", ids.Shared], await create("blind", "--actions", "tag", "--message", ids.Shared));
  await expect.poll(async () => (await onServer()).Shared.keywords).toEqual(["$flagged"]);
  expect((await cli.ok(["token", "audit", "reader"])).stdout).toContain("bulkChangeKeywords\tforbidden");
  await cli.ok(["token", "revoke", "reader"]);
  await cli.refuses([["search"], 4, "refused", reader]);
  expect(await cli.json(["token", "list"])).toMatchObject([{ name: "blind" }]);
});
