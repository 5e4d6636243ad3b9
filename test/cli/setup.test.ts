import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { startCyrus } from "../lab/cyrus.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { labNetwork } from "../lab/network.ts";
import { startOAuthServer } from "../lab/oauth-server.ts";
import { addAccount, imapAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { cliOf, letterd, newFolder } from "./support.ts";

const network = labNetwork();
let authority, dovecot, daemon, cli;

beforeAll(async () => {
  authority = await startOAuthServer();
  [dovecot, daemon] = await Promise.all([
    startDovecot({ tls: true, oauthUrl: authority.checkUrl }),
    startTestDaemon({ network }),
  ]);
  cli = cliOf(daemon.dataDir);
});
afterEach(async () => {
  for (const { id } of (await daemon.api.get("/accounts")).items) await daemon.api.delete(`/accounts/${id}`);
});
afterAll(async () => {
  await daemon.stop();
  await Promise.all([dovecot.stop(), authority.stop()]);
});

const plainImap = () => ["--imap", `127.0.0.1:${dovecot.imapPort}`, "--imap-security", "none"];

test("what discovery finds is shown, and DNS alone does not get the password", async () => {
  network.srv.set("_imaps._tcp.example.org", [{ name: "imap.example.org", port: 993, priority: 0, weight: 0 }]);
  const options = { env: { LETTERD_PASSWORD: "hunter2" } };
  await cli.refuses(
    [["account", "add", "ann@example.org"], 2, "can be forged. Pass --yes", options],
    [["account", "add", "ann@example.net"], 2, "No servers were found", options],
    [["account", "add", "ann@outlook.com"], 2, "--client-id", options],
  );

  const { username, password } = dovecot.addUser();
  const terminal = await cli.onTerminal([
    "account",
    "add",
    `${username}@example.org`,
    "--certificate",
    dovecot.certificateFile,
  ]);
  await terminal.shows("imap.example.org:993 (tls)");
  await terminal.answer("Sign in there?", "n");
  // Ctrl-U clears what was found.
  await terminal.answer("IMAP server", `\x15127.0.0.1:${dovecot.imapsPort}\r`);
  for (const question of ["SMTP server", "User name"]) await terminal.answer(question, "\r");
  expect(terminal.stdout).toMatch(/host:port\S*\r\n\S+ +\S*127\.0\.0\.1:\d+\S*\r\n/);
  await terminal.answer("Password", `${password}\r`);
  expect(await terminal.ended).toMatchObject({ code: 0 });
});

test("OAuth adds an account, signs it in again, and can be interrupted", async () => {
  const { username } = dovecot.addUser();
  const file = join(newFolder(), "server.json");
  writeFileSync(file, JSON.stringify(authority.client.server));
  const asked = async (args) => {
    const started = cli.start(args);
    await started.shows("Open this page");
    const [, userCode, url] = /(?:code (\S+)|sign in):\n {2}(\S+)/.exec(started.stderr);
    return Object.assign(started, { page: { url, userCode } });
  };
  const add = [
    "account",
    "add",
    `${username}@lab.test`,
    "--username",
    username,
    ...plainImap(),
    "--oauth",
    file,
    "--client-id",
    "public",
  ];
  expect(await (await asked(add)).stop("SIGINT")).toMatchObject({ code: 130 });

  const adding = await asked(add);
  await fetch(await authority.visit(adding.page, username));
  expect(await adding.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Added") });
  const again = await asked(["account", "change", `${username}@lab.test`, "--sign-in", "--device"]);
  await authority.visit(again.page, username);
  expect(await again.ended).toMatchObject({ code: 0 });
  expect(authority.tokenRequests.at(-1).grantType).toMatch(/device_code|refresh_token/);
  expect(await cli.json(["account", "list"])).toMatchObject([{ email: `${username}@lab.test` }]);
});

test("a JMAP account is added", async () => {
  const cyrus = await startCyrus();
  onTestFinished(() => cyrus.stop());
  const { username, password } = await cyrus.addUser();
  const args = ["account", "add", username, "--jmap", `http://127.0.0.1:${cyrus.httpPort}/jmap`, "--password-stdin"];
  expect(await cli.json([...args, "--no-wait"], { input: password })).toMatchObject({ provider: { kind: "jmap" } });
  await cli.ok(["account", "change", username, "--password-stdin"], { input: password });
});

test("doctor names a changed password, and the command that it gives mends it", async () => {
  const user = dovecot.addUser();
  const account = await addAccount(daemon.api, imapAccount(user, dovecot.imapPort));
  expect((await cli.ok(["doctor"])).stdout).toContain("Signing in works");
  dovecot.setPassword(user.username, "new secret");
  const { code, stdout } = await cli.run(["doctor"]);
  expect([code, stdout]).toEqual([1, expect.stringContaining(`account change ${account.id} --sign-in`)]);
  await cli.ok(["account", "change", account.id, "--sign-in"], { env: { LETTERD_PASSWORD: "new secret" } });
  await cli.ok(["doctor"]);

  const open = newFolder();
  chmodSync(open, 0o755);
  const findings = JSON.parse((await letterd(["doctor", "--json", "--data-dir", open])).stdout);
  expect(findings.filter(({ verdict }) => verdict === "problem").map(({ about }) => about)).toEqual([
    "Folder",
    "Daemon",
  ]);
});

test("a change keeps what it does not name", async () => {
  const { id } = await addAccount(daemon.api, {
    ...imapAccount(dovecot.addUser(), dovecot.imapPort),
    sync: { since: "2020-01-01" },
  });
  await cli.ok(["account", "change", id, "--name", "Old", "--exclude-folder", "Trash", "--disable"]);
  expect(await cli.json(["account", "show", "old"])).toMatchObject({
    status: { state: "disabled" },
    settings: {
      sync: { since: "2020-01-01", excludeFolders: ["Trash"] },
      provider: { imap: { port: dovecot.imapPort } },
    },
  });
  await cli.refuses(
    [["account", "change", id], 2, "what to change"],
    [["account", "change", id, ...plainImap()], 2, "password"],
  );
  await cli.ok(["account", "change", id, "--enable", "--sync-all"]);
  expect(await daemon.api.get(`/accounts/${id}/settings`)).toEqual(
    expect.objectContaining({ enabled: true, sync: {} }),
  );
});

test("open keeps the token out of the browser's arguments and out of a pipe", async () => {
  const [browser, given] = ["browser", "given"].map((name) => join(newFolder(), name));
  writeFileSync(browser, `#!/bin/sh\nprintf %s "$*" > ${given}.new && mv ${given}.new ${given}\n`, { mode: 0o700 });
  expect((await cli.ok(["open", "--browser", browser])).stdout).toBe(`Opening ${daemon.url}/\n`);
  await expect.poll(() => existsSync(given)).toBe(true);
  const page = fileURLToPath(readFileSync(given, "utf8"));
  expect(readFileSync(page, "utf8")).toContain(`url=${daemon.url}/#token=${daemon.api.token}"`);
  expect(statSync(page).mode & 0o077).toBe(0);
});
