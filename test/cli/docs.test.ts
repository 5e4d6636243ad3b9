// Each page's `sh` examples run in order in one shell, which stops at the first that fails.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sampleMail } from "../../dist/sample/sample-mail.js";
import { writeMaildir } from "../lab/corpus.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { startPostOffice } from "../support/post-office.ts";
import { MAIN, newFolder, start } from "./support.ts";

const samples = await sampleMail(new Date());

async function runExamples(page, cwd, standIns = {}) {
  const daemon = await startTestDaemon();
  onTestFinished(daemon.stop);
  const markdown = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  let script = [...markdown.matchAll(/^```sh\n(.*?)^```/gms)].map(([, lines]) => lines).join("");
  for (const [example, standIn] of Object.entries(standIns)) script = script.replaceAll(example, standIn);
  expect(script, "a host without a stand-in").not.toMatch(/(:\/\/|--imap |--smtp )(?!127\.0\.0\.1)/);
  writeFileSync(join(cwd, "letterd"), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`, { mode: 0o700 });
  const env = { PATH: `${cwd}:${process.env.PATH}`, LETTERD_DATA_DIR: daemon.dataDir, LETTERD_BROWSER: "true" };
  const result = await start("bash", ["--norc", "-euxo", "pipefail", "-c", script], { cwd, env }).ended;
  expect(result.code, result.stderr.slice(-1000)).toBe(0);
  expect(result.stderr).not.toMatch(/No message matches|is empty|There are no/);
  expect(result.stdout).not.toMatch(/ 0 (new )?messages/);
  return { ...result, api: daemon.api };
}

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
