import { afterAll, beforeAll, expect, test } from "vitest";
import { writeMaildir } from "../lab/corpus.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { cliOf, onTerminal } from "./support.ts";

let server;
let daemon;
let cli;

beforeAll(async () => {
  [server, daemon] = await Promise.all([startDovecot({ tls: true }), startTestDaemon()]);
  cli = cliOf(daemon.dataDir);
});

afterAll(async () => {
  await daemon?.stop();
  await server?.stop();
});

function newUser() {
  const user = server.addUser();
  writeMaildir(user.maildir, [{ raw: mail({ subject: `For ${user.username}` }), date: new Date() }]);
  return { ...user, email: `${user.username}@lab.test` };
}

test("a script adds, searches, lists and removes an account", async () => {
  const { email, username, password } = newUser();
  const flags = ["--imap", `127.0.0.1:${server.imapsPort}`, "--certificate", server.certificateFile, "--name", "Work"];
  const added = await cli.json(["account", "add", email, ...flags, "--password-stdin"], {
    input: `\ufeff${password}\r\n`,
  });
  expect(added).toMatchObject({ email, name: "Work", status: { state: "idle" } });
  expect(await cli.json(["search", username, "--account", "work"])).toMatchObject([{ subject: `For ${username}` }]);
  expect((await cli.ok(["account", "list"])).stdout).toContain(`${added.id}\t${email}\tWork\timap\tidle\n`);

  expect(await cli.run(["account", "remove", email])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });
  await cli.ok(["account", "remove", email, "--yes"]);
  expect((await daemon.api.request("GET", `/accounts/${added.id}`)).status).toBe(404);
});

test("says what to change, and never repeats a password", async () => {
  const { email } = newUser();
  const imap = ["--imap", `127.0.0.1:${server.imapsPort}`];
  const env = { LETTERD_PASSWORD: "hunter2" };
  for (const [args, options, code, text] of [
    [[email, ...imap], { env }, 6, "--certificate FILE"],
    [[email, ...imap, "--certificate", server.certificateFile], { env }, 6, "password"],
    [[email, ...imap], {}, 2, "--password-stdin"],
    [[email, ...imap, "--password=hunter2"], {}, 2, "unknown option"],
    [[email, "--imap", "imaps://127.0.0.1/"], { env }, 2, "Give a host name"],
    [["ann", ...imap], { env }, 2, "ann@example.org"],
  ]) {
    const result = await cli.run(["account", "add", ...args], options);
    expect(result).toMatchObject({ code, stderr: expect.stringContaining(text) });
    expect(result.stderr).not.toContain("hunter2");
  }
});

test("a person is asked, and can correct a wrong password", async () => {
  const { email, password } = newUser();
  const args = ["account", "add", "--data-dir", daemon.dataDir, "--certificate", server.certificateFile];
  const terminal = await onTerminal(args);
  await terminal.answer("Email address", `${email}\r`);
  await terminal.answer("IMAP server", `127.0.0.1:${server.imapsPort}\r`);
  await terminal.answer("SMTP server", "\r");
  await terminal.answer("User name", "\r");
  await terminal.answer("Password", "wrong\r");
  await terminal.answer("again?", "\r");
  for (const question of ["IMAP server", "SMTP server", "User name"]) await terminal.answer(question, "\r");
  await terminal.answer("Password", `${password}\r`);
  const { code, stdout } = await terminal.ended;
  expect(code).toBe(0);
  expect(stdout).toContain("Synced 1 message.");
  expect(stdout).not.toContain(password);
});
