import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeMaildir } from "../lab/corpus.ts";
import { mail } from "../lab/mail.ts";
import { accountHandle, addAccount, localAccount } from "../support/account.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { cliOf, newFolder } from "./support.ts";

const newScene = imapScenes();

function ndjson(...messages) {
  const file = join(newFolder(), "mail.ndjson");
  writeFileSync(
    file,
    messages.map(({ raw, ...rest }) => `${JSON.stringify({ raw: raw.toString("base64"), ...rest })}\n`).join(""),
  );
  return file;
}

/** Read through the API, so that it owes nothing to the export. */
async function contentsOf(api, account) {
  const mailboxes = new Map((await account.mailboxes()).map((mailbox) => [mailbox.id, mailbox]));
  const pathOf = ({ name, role, parentId }) => role ?? (parentId ? `${pathOf(mailboxes.get(parentId))}/${name}` : name);
  const describe = async ({ id, mailboxIds, keywords, receivedAt }) => ({
    raw: (await api.get(`${account.path}/messages/${id}/raw`)).toString("latin1"),
    folders: mailboxIds.map((mailboxId) => pathOf(mailboxes.get(mailboxId))).sort(),
    keywords,
    receivedAt,
  });
  const all = await Promise.all((await account.messages({ q: "in:anywhere" })).map(describe));
  return all.sort((one, other) => one.raw.localeCompare(other.raw));
}

test("export then import gives the same bytes, folders, flags and dates, and a second import adds nothing", async () => {
  const { daemon, api, account: remote } = await newScene();
  const cli = cliOf(daemon.dataDir);
  const source = accountHandle(api, (await api.post("/sample-account")).id);
  const odd = {
    raw: mail({ text: "From here\n>From there\n\n" }),
    folders: [["Inbox"], ["Ärger", "2020"]],
    keywords: ["$flagged", "à faire"],
    receivedAt: "2001-02-03T04:05:06Z",
  };
  await cli.ok(["import", ndjson(odd), "--account", source.id]);
  const expected = await contentsOf(api, source);
  expect(expected).toContainEqual(
    expect.objectContaining({ folders: ["inbox", "Ärger/2020"], keywords: odd.keywords }),
  );

  for (const [name, target] of [["all.mbox", remote], ["Maildir/"], ["all.ndjson"]]) {
    const account = target ?? (await addAccount(api, localAccount()));
    const path = join(newFolder(), name);
    expect(await cli.json(["export", "--account", source.id, "--output", path])).toEqual({ exported: expected.length });
    const importing = ["import", path, "--account", account.id];
    expect(await cli.json(importing)).toMatchObject({ added: expected.length, refused: 0, problems: 0 });
    expect(await contentsOf(api, account)).toEqual(expected);
    expect(await cli.json(importing)).toMatchObject({ added: 0, present: expected.length });
  }
});

test("mail that the server has is not uploaded again, and folders go by their roles", async () => {
  const known = mail({ subject: "Known" });
  const { daemon, account, other } = await newScene();
  await other.append("INBOX", known);
  const file = ndjson(
    { raw: known },
    { raw: mail({ subject: "Binned" }), folders: [["Gelöschte Elemente"]], keywords: ["$seen"] },
    { raw: mail({ subject: "Slashed" }), folders: [["a/b.c"]] },
  );
  expect(await cliOf(daemon.dataDir).json(["import", file, "--account", account.id])).toMatchObject({
    added: 2,
    present: 1,
  });
  expect(await other.contents()).toMatchObject({
    INBOX: [{ subject: "Known" }],
    Trash: [{ subject: "Binned", flags: ["\\Seen"] }],
    a_b_c: [{ subject: "Slashed" }],
  });
});

test("an import of several batches goes below --mailbox, and goes on past what it cannot take", async () => {
  const { daemon, api } = await newScene();
  const account = await addAccount(api, localAccount());
  const maildir = newFolder();
  writeMaildir(
    maildir,
    Array.from({ length: 520 }, () => ({ raw: mail(), date: new Date() })),
  );
  writeFileSync(
    join(maildir, "odd.ndjson"),
    `${readFileSync(ndjson({ raw: mail(), keywords: ["x".repeat(101)] }))}{"raw":\n`,
  );
  const { code, stdout, stderr } = await cliOf(daemon.dataDir).run([
    "import",
    maildir,
    "--account",
    account.id,
    "--mailbox",
    "Old/2009",
  ]);
  expect([code, stdout]).toEqual([7, "Imported 521 new messages, 2 problems.\n"]);
  expect(stderr).toMatch(/cannot have these tags.*\ndamaged: .*odd.ndjson/);
  expect(await account.mailbox("2009")).toMatchObject({
    totalMessages: 521,
    parentId: (await account.mailbox("Old")).id,
  });
});

test("an interrupted export leaves no file that could pass for a whole one", async () => {
  const large = mail({ attachments: [{ filename: "large.bin", content: Buffer.alloc(300_000) }] });
  const { daemon, account, network } = await newScene({ INBOX: [large] });
  const file = join(newFolder(), "half.mbox");
  // The large message has to be fetched first, which holds the export up.
  network.delay(500);
  const exporting = cliOf(daemon.dataDir).start(["export", "--account", account.id, "--output", file]);
  await expect.poll(() => existsSync(file)).toBe(true);
  expect(await exporting.stop("SIGINT")).toMatchObject({ code: 130 });
  expect(existsSync(file)).toBe(false);
});

test("bad input is named, and nothing is written", async () => {
  const { daemon, account } = await newScene({ INBOX: ["One"] });
  const folder = newFolder();
  const [taken, fresh] = [join(folder, "taken.mbox"), join(folder, "fresh.mbox")];
  writeFileSync(taken, "notes");
  for (const [args, code, text] of [
    [["import", join(folder, "absent"), "--account", account.id], 2, "no such file"],
    [["import", taken, "--account", account.id], 2, "No mail was found"],
    [["import", taken, "--account", "nobody"], 5, account.id],
    [["export", "--output", taken], 2, "exists already"],
    [["export", "--format", "maildir"], 2, "--output"],
    [["export", "larger:much", "--output", fresh], 2, "At character 8: Write a number"],
    [["export", "zzyzx", "--output", fresh], 5, "No message matches"],
  ])
    expect(await cliOf(daemon.dataDir).run(args)).toMatchObject({
      code,
      stdout: "",
      stderr: expect.stringContaining(text),
    });
  expect([readFileSync(taken, "utf8"), existsSync(fresh)]).toEqual(["notes", false]);
});
