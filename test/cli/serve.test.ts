import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "../lab/processes.ts";
import { letterd, MAIN, newFolder, onTerminal, start, startLetterd } from "./support.ts";

const announced = (dataDir) => JSON.parse(readFileSync(join(dataDir, "daemon.json"), "utf8"));
const adminToken = (dataDir) => readFileSync(join(dataDir, "admin-token"), "utf8").trim();
const statusOf = (url, headers = {}) =>
  new Promise((resolve, reject) =>
    get(`${url}/v1/accounts`, { headers, agent: false }, (reply) => resolve(reply.resume().statusCode)).on(
      "error",
      reject,
    ),
  );

async function serve(args, env = {}) {
  const daemon = startLetterd(["serve", ...args], { env });
  await daemon.shows("/v1/docs");
  return daemon;
}

test("keeps its folder private, suggests commands that work, refuses a second daemon, and stops on SIGTERM", async () => {
  const dataDir = join(newFolder(), "Ann's mail");
  const allow = ["--allow-host", "a.test", "--allow-host", "b.test", "--allow-origin", "https://app.test"];
  const daemon = await serve(["--data-dir", dataDir, "--port", "0", ...allow]);
  const { url, pid } = announced(dataDir);
  expect(pid).toBe(daemon.child.pid);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  for (const name of ["", ...readdirSync(dataDir)]) {
    const stats = statSync(join(dataDir, name));
    expect(stats.mode & 0o777, name).toBe(stats.isDirectory() ? 0o700 : 0o600);
  }

  const authorization = `Bearer ${adminToken(dataDir)}`;
  expect(await statusOf(url)).toBe(401);
  for (const [headers, status] of [
    [{ host: "a.test" }, 200],
    [{ host: "b.test" }, 200],
    [{ host: "c.test" }, 403],
    [{ origin: "https://app.test" }, 200],
    [{ origin: "https://other.test" }, 403],
  ]) {
    expect(await statusOf(url, { authorization, ...headers })).toBe(status);
  }

  const [add, search] = daemon.stdout.match(/^ {2}node .*/gm);
  const typed = await start("sh", ["-ec", `${add} ann@lab.test --local\n${search}`]).ended;
  expect(typed).toMatchObject({ code: 0, stderr: expect.stringContaining("No message matches.") });

  const second = await letterd(["serve", "--data-dir", dataDir, "--port", "0"]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });
  expect(announced(dataDir).pid).toBe(pid);

  const { code, stdout, stderr } = await daemon.stop();
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain(adminToken(dataDir));
  expect(existsSync(join(dataDir, "daemon.json"))).toBe(false);
  const after = await letterd(["search", "--data-dir", dataDir]);
  expect(after).toMatchObject({ code: 3, stderr: expect.stringMatching(/not running on.*\n.* serve\n/) });
});

test("takes its flags from the environment, and a client sees through what a killed daemon left", async () => {
  const [dataDir, port] = [newFolder(), await freePort()];
  const daemon = await serve([], {
    LETTERD_DATA_DIR: dataDir,
    LETTERD_HOST: "127.0.0.1",
    LETTERD_PORT: String(port),
    LETTERD_ALLOW_HOST: "a.test, b.test",
    LETTERD_ALLOW_ORIGIN: "https://app.test",
    LETTERD_NO_AUTH: "1",
    LETTERD_LOG_LEVEL: "silent",
  });
  const url = `http://127.0.0.1:${port}`;
  expect(await statusOf(url, { host: "b.test", origin: "https://app.test" })).toBe(200);
  expect(await statusOf(url, { host: "c.test" })).toBe(403);
  expect(await letterd(["account", "list", "--json", "--url", url])).toMatchObject({ code: 0, stdout: "[]\n" });
  expect((await daemon.stop("SIGKILL")).stderr).toBe("");

  const stale = await letterd(["search"], { env: { LETTERD_DATA_DIR: dataDir } });
  expect(stale).toMatchObject({ code: 3, stderr: expect.stringContaining("is left from one that has ended") });
  const gone = await letterd(["search", "--url", url]);
  expect(gone).toMatchObject({ code: 3, stderr: expect.stringContaining("ECONNREFUSED") });
});

test("when installed, on a terminal and with the default folder, it shows short commands and the sign-in link", async () => {
  const [bin, home] = [newFolder(), newFolder()];
  symlinkSync(MAIN, join(bin, "letterd"));
  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, LETTERD_NO_AUTH: "0" };
  const daemon = await onTerminal(["serve", "--port", "0"], { env });
  await daemon.shows("#token=");
  const dataDir = /are in (.*)\r/.exec(daemon.stdout)[1];
  const { url } = announced(dataDir);
  expect(dataDir).toContain(home);
  expect(await statusOf(url)).toBe(401);
  await daemon.answer("\n  letterd account add\r", "\x03");
  expect(await daemon.ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`${url}/#token=${adminToken(dataDir)}`),
  });
});

test("refuses --no-auth off loopback before it creates or binds anything", async () => {
  const dataDir = join(newFolder(), "data");
  // A documentation address (RFC 5737), which no interface has.
  const result = await letterd(["serve", "--data-dir", dataDir, "--port", "0", "--host", "192.0.2.1", "--no-auth"]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a loopback --host") });
  expect(existsSync(dataDir)).toBe(false);
});

test("names a bad flag or folder without a stack trace", async () => {
  const file = join(newFolder(), "file");
  writeFileSync(file, "");
  for (const [args, code, text] of [
    [["--port", "http"], 2, "from 0 to 65535"],
    [["--data-dir", ""], 2, "It is empty"],
    [["--data-dir", file, "--port", "0"], 1, file],
  ]) {
    const result = await letterd(["serve", ...args]);
    expect(result).toMatchObject({ code, stderr: expect.stringContaining(text) });
    expect(result.stderr).not.toContain("    at ");
  }
});
