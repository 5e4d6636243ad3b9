// What `npm pack` gives, outside the checkout. Building SQLite again would take minutes, so the package's dependencies
// are linked in, and no others. To check a real installation instead, put its folder in INSTALLED_LETTERD.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { newFolder, start } from "../cli/support.ts";
import { writeMaildir } from "../lab/corpus.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

const PROGRAM = `import { createClient, type Schemas } from "letterd/client";

export async function subjects(url: string, token: string): Promise<string[]> {
  const client = createClient({ url, token });
  // @ts-expect-error There is no such route.
  void (() => client.get("/v1/nothing"));
  const page: Schemas["MessagePage"] = await client.get("/v1/search", { query: { q: "packed" } });
  return page.items.map(({ subject }) => subject);
}
`;

async function output(file, args, options) {
  const { code, stdout, stderr } = await start(file, args, options).ended;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

async function unpacked() {
  const folder = newFolder();
  // The variable keeps `prepare` from building again while other tests use the build.
  const options = { cwd: CHECKOUT, env: { BOOTSTRAPPING_LETTERD: "1", npm_config_update_notifier: "false" } };
  const [{ files }] = JSON.parse(await output("npm", ["pack", "--dry-run", "--json"], options));
  for (const { path } of files) cpSync(join(CHECKOUT, path), join(folder, path));
  for (const name of Object.keys(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).dependencies))
    link(join(CHECKOUT, "node_modules", name), join(folder, "node_modules", name));
  return folder;
}

test("the package syncs an account, serves the web app, and gives a typed client", { timeout: 600_000 }, async () => {
  const installed = process.env.INSTALLED_LETTERD ?? (await unpacked());
  const letterd = join(installed, JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).bin.letterd);
  const env = { LETTERD_DATA_DIR: newFolder() };
  const daemon = start(letterd, ["serve", "--port", "0"], { env });
  const dovecot = await startDovecot();
  onTestFinished(() => daemon.stop().then(dovecot.stop));
  await daemon.shows("/v1/docs");
  const [url] = /http:\S+/.exec(daemon.stdout);

  const { username, password, maildir } = dovecot.addUser();
  writeMaildir(maildir, [{ raw: mail({ subject: "Packed", html: "<p>Hello</p>" }), date: new Date() }]);
  const server = ["--imap", `127.0.0.1:${dovecot.imapPort}`, "--imap-security", "none", "--password-stdin"];
  await output(letterd, ["account", "add", `${username}@lab.test`, ...server], { env, input: password });
  const [id] = (await output(letterd, ["search"], { env })).split("\t");
  expect(await output(letterd, ["show", id], { env })).toContain("Hello");
  // Only this loads every command.
  expect(await output(letterd, ["--help"], { env })).toContain("doctor");

  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  for (const path of [script, "/v1/docs", "/v1/openapi.json"])
    expect((await fetch(new URL(path, url))).status, path).toBe(200);

  const cwd = newFolder();
  link(installed, join(cwd, "node_modules/letterd"));
  writeFileSync(join(cwd, "program.mts"), PROGRAM);
  const tsc = [
    join(CHECKOUT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "program.mts",
  ];
  await output(process.execPath, tsc, { cwd });
  const token = (await output(letterd, ["token", "create", "program"], { env })).trim();
  const call = `import("./program.mjs").then((program) => program.subjects("${url}", process.env.TOKEN)).then(console.log)`;
  expect(await output(process.execPath, ["-e", call], { cwd, env: { TOKEN: token } })).toBe("[ 'Packed' ]\n");
});

test("a global install of a git URL, which npm would leave as a broken link, stops and says what to do", async () => {
  const env = { _PACOTE_NO_PREPARE_: "git+file:///letterd", npm_config_global: "true", BOOTSTRAPPING_LETTERD: "" };
  const { code, stderr } = await start(process.execPath, [join(CHECKOUT, "scripts/bootstrap.mjs")], { env }).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining('"npm pack git+file:///letterd"')]);
});
