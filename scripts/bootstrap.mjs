// Takes a checkout from any state to a runnable one: dependencies, SQLite's native build, then dist/.
// It runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BUILT_FROM = "dist/.built-from";
const RUNNING = "BOOTSTRAPPING_LETTERD";

// The npm commands below may run `prepare`, which is this script.
if (!process.env[RUNNING]) {
  process.env[RUNNING] = "1";
  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  refuseLinkToClone();
  install();
  // Packing, which an install from git does too, runs nothing, and the package gets its own build when installed.
  if (process.env.npm_lifecycle_event !== "prepare") buildSqlite();
  compile();
}

/**
 * To prepare a git URL, npm runs a second install in a temporary clone, and hands `--global` down to it. That one
 * replaces the package's folder with a link to the clone, which is then deleted, and npm reports success.
 */
function refuseLinkToClone() {
  const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global: global, npm_config_install_links: copies } = process.env;
  if (!gitUrl || global !== "true" || copies === "true") return;
  say(`npm cannot install a git URL globally. Run "npm pack ${gitUrl}", and install the file that it makes.`);
  process.exit(1);
}

function install() {
  const modules = lstatSync("node_modules", { throwIfNoEntry: false });
  const missing = missingPackage();
  if (!missing) return;
  if (modules?.isSymbolicLink()) {
    say(`node_modules links to another checkout's, so it is left alone, though its ${missing} is not the locked one.`);
    return;
  }
  say("Installing dependencies.");
  // Unlike `ci`, `install` keeps what is already right, such as a SQLite build that took a minute.
  const command = modules ? ["install", "--no-save"] : ["ci"];
  npm([...command, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], "Installing dependencies failed.");
}

/** The first package of the lock file that npm's own record of node_modules lacks, or has in another version. */
function missingPackage() {
  const record = "node_modules/.package-lock.json";
  const installed = existsSync(record) ? readJson(record).packages : {};
  const missing = Object.entries(readJson("package-lock.json").packages).find(
    ([path, { version, optional, devOptional }]) =>
      path && (installed[path] ? installed[path].version !== version : !optional && !devOptional),
  );
  return missing?.[0].replace(/.*node_modules\//, "");
}

function buildSqlite() {
  // In a process of its own, since a build for another Node version can crash on loading.
  if (spawnSync(process.execPath, ["-e", "require('better-sqlite3')(':memory:')"]).status === 0) return;
  say("Building SQLite for this version of Node. Without a prebuilt download this takes a minute or two.");
  npm(
    ["rebuild", "better-sqlite3", "--ignore-scripts=false"],
    "Building better-sqlite3 failed. It needs python3, make and a C++ compiler.",
  );
}

function compile() {
  const inputs = ["package.json", "package-lock.json", "tsconfig.json", ...filesIn("src"), ...filesIn("web")]
    .map((file) => {
      const { size, mtimeMs } = statSync(file);
      return `${file} ${size} ${mtimeMs}\n`;
    })
    .join("");
  if (existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, "utf8") === inputs) return;
  say("Compiling.");
  rmSync(BUILT_FROM, { force: true });
  removeOrphans();
  run(process.execPath, ["node_modules/typescript/bin/tsc"], "Compiling failed.");
  run(
    process.execPath,
    ["node_modules/vite/bin/vite.js", "build", "web", "--logLevel=warn"],
    "Building the web app failed.",
  );
  for (const binary of Object.values(readJson("package.json").bin).filter(existsSync)) chmodSync(binary, 0o755);
  writeFileSync(BUILT_FROM, inputs);
}

/** tsc leaves the output of a deleted source file behind, where a test could still import it. */
function removeOrphans() {
  for (const declaration of filesIn("dist").filter((file) => file.endsWith(".d.ts"))) {
    const stem = declaration.slice("dist/".length, -".d.ts".length);
    if (existsSync(`src/${stem}.ts`)) continue;
    for (const file of [declaration, `dist/${stem}.js`]) rmSync(file, { force: true });
  }
}

function filesIn(folder) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return names.sort().map((name) => join(folder, name));
}

function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}

function npm(args, failure) {
  // An outer `npm install --global` or `npm pack --dry-run` hands its settings down through the environment.
  const local = [...args, "--global=false", "--dry-run=false"];
  const cli = process.env.npm_execpath;
  if (cli?.endsWith("npm-cli.js")) run(process.execPath, [cli, ...local], failure);
  else run("npm", local, failure);
}

function run(command, args, failure) {
  // Everything goes to stderr: stdout belongs to the command that this prepares for, such as `npm pack --json`.
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  say(error ? `${failure} ${error.message}` : failure);
  process.exit(1);
}

function say(text) {
  process.stderr.write(`letterd: ${text}\n`);
}
