import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sampleMail } from "../../dist/sample/sample-mail.js";
import { writeMaildir } from "../lab/corpus.ts";
import { startPostOffice } from "../support/post-office.ts";
import { examplesOf, runExamples } from "./examples.ts";
import { MAIN, newFolder, start } from "./support.ts";

const samples = await sampleMail(new Date());

test("the examples of cli.md", { timeout: 300_000 }, async () => {
  const office = await startPostOffice();
  onTestFinished(office.stop);
  const { password, maildir } = office.dovecot.addUser("ann");
  writeMaildir(
    maildir,
    samples
      .filter(({ folder }) => !["Sent", "Drafts"].includes(folder))
      .map(({ raw, receivedAt }) => ({ raw, date: receivedAt })),
  );
  const cwd = newFolder();
  writeFileSync(join(cwd, "password.txt"), `${password}\n`);
  await runExamples("cli.md", cwd, {
    "imap.example.org": `127.0.0.1:${office.dovecot.imapPort} --imap-security none`,
    "smtp.example.org": `127.0.0.1:${office.dovecot.submissionPort} --smtp-security none`,
    "https://hooks.example.org": `http://127.0.0.1:${office.relay.port}`,
  });
  expect(readFileSync(join(cwd, "approval.pdf"), "latin1")).toMatch(/^%PDF/);
  const subjects = office.relay.arrived.map(({ parsed }) => parsed.subject.split(":")[0]);
  expect(subjects).toEqual(["Approval", "Re", "Fwd", "Thank you"]);
});

test("the examples of import-export.md", async () => {
  const cwd = newFolder();
  const mbox = (some, headers) =>
    some.map(({ raw }) => `From 1@xxx Mon Jan 06 10:00:00 +0000 2020\r\n${headers}${raw}\r\n`).join("");
  mkdirSync(join(cwd, "Takeout/Mail"), { recursive: true });
  writeFileSync(
    join(cwd, "Takeout/Mail/All mail Including Spam and Trash.mbox"),
    mbox(samples.slice(5), "X-Gmail-Labels: Inbox\r\n"),
  );
  writeFileSync(join(cwd, "old.mbox"), mbox(samples.slice(0, 5), ""));
  const { stdout } = await runExamples("import-export.md", cwd);
  expect(stdout).toContain(`Exported ${samples.length} messages to everything.mbox`);
});

test("the examples of tokens.md", async () => {
  const { stdout, api } = await runExamples("tokens.md", newFolder());
  expect(stdout).toMatch(/subject:receipt.*whoami.*Revoked/s);
  const script = `${examplesOf("tokens.md", "js").join("")} console.log(forOneJob);`;
  const options = { cwd: join(MAIN, ".."), env: { LETTERD_TOKEN: api.token } };
  const narrowed = await start(process.execPath, ["--input-type=module", "-e", script], options).ended;
  const { body } = await api.request("GET", "/whoami", {
    headers: { authorization: `Bearer ${narrowed.stdout.trim()}` },
  });
  expect(body).toMatchObject({ actions: ["read"], expiresAt: expect.any(String) });
});
