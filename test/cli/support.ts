import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";
import { program } from "../lab/packages.ts";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), "letterd-cli-"));
const running = new Set();

afterAll(async () => {
  await Promise.all([...running].map((started) => started.stop("SIGKILL")));
  rmSync(scratch, { recursive: true, force: true });
});

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** Starts a program with a home of its own, so that no default can reach the developer's real daemon. */
export function start(file, args, { env = {}, input = "", cwd = scratch } = {}) {
  const child = spawn(file, args, { cwd, env: { PATH: process.env.PATH, HOME: scratch, TZ: "UTC", ...env } });
  const started = {
    child,
    stdout: "",
    stderr: "",
    shows: (text) => expect.poll(() => started.stdout + started.stderr).toContain(text),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return started.ended;
    },
    ended: new Promise((resolve) =>
      child.on("close", (code) => {
        running.delete(started);
        resolve({ code, stdout: started.stdout, stderr: started.stderr });
      }),
    ),
  };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (started[name] += text));
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  running.add(started);
  return started;
}

export const startLetterd = (args, options) => start(process.execPath, [MAIN, ...args], options);
export const letterd = (args, options) => startLetterd(args, options).ended;

/** Runs letterd on a pseudo-terminal of 80 columns. `answer` waits for a question and types the keys. */
export async function onTerminal(args, { env } = {}) {
  const python = await program("python3", "python3");
  const script = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)";
  const shell = ["sh", "-c", 'stty cols 80 rows 40; exec "$@"', "sh", process.execPath, MAIN, ...args];
  const started = start(python.path, ["-c", script, ...shell], { env: { ...python.env, ...env }, input: null });
  let seen = 0;
  return Object.assign(started, {
    async answer(question, keys) {
      await expect.poll(() => started.stdout.slice(seen)).toContain(question);
      seen = started.stdout.length;
      started.child.stdin.write(keys);
    },
  });
}

/** The built command line, aimed at one daemon. `ok` and `json` insist on success. */
export function cliOf(dataDir) {
  const run = (args, options) => letterd([...args, "--data-dir", dataDir], options);
  const ok = async (args, options) => {
    const result = await run(args, options);
    expect(result.code, result.stderr).toBe(0);
    return result;
  };
  return {
    run,
    ok,
    start: (args, options) => startLetterd([...args, "--data-dir", dataDir], options),
    onTerminal: (args, options) => onTerminal([...args, "--data-dir", dataDir], options),
    /** Each case is the arguments, the exit code, some of the complaint and maybe options. */
    refuses: (...cases) =>
      Promise.all(
        cases.map(async ([args, code, text, options]) =>
          expect(await run(args, options), args.join(" ")).toMatchObject({
            code,
            stderr: expect.stringContaining(text),
          }),
        ),
      ),
    json: async (args, options) => JSON.parse((await ok([...args, "--json"], options)).stdout),
  };
}
