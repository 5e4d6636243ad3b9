import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export type Tethered = {
  readonly child: ChildProcess;
  running(): boolean;
  /** The end of what it wrote to stdout and stderr. */
  output(): string;
  /** Signals the process and waits until it, and all that it started, is gone. */
  end(signal: NodeJS.Signals): Promise<void>;
};

const KEPT_OUTPUT = 64_000;

/** Runs a shell script when `release` is called or this process dies, however it dies: either closes the pipe. */
function atExit(script: string, ...args: string[]): { release(): Promise<void> } {
  const watcher = spawn("sh", ["-c", `read _; ${script}`, "sh", ...args], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const done = once(watcher, "exit");
  watcher.unref();
  (watcher.stdin as Socket).unref();
  return {
    async release(): Promise<void> {
      watcher.ref();
      watcher.stdin.destroy();
      await done;
    },
  };
}

/** Removes a folder on `release` or when this process dies. A dying server may still be writing, hence the retry. */
export function removeAtExit(folder: string): { release(): Promise<void> } {
  return atExit('rm -rf "$1" || { sleep 1; rm -rf "$1"; }', folder);
}

/** Starts a process group that cannot outlive this process. */
export async function spawnTethered(command: string, args: string[], options: SpawnOptions = {}): Promise<Tethered> {
  const child = spawn(command, args, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  await once(child, "spawn");
  const killer = atExit('kill -s KILL -- "-$1"', String(child.pid));
  const gone = Promise.all([once(child, "exit").then(killer.release), once(child, "close")]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
    });
  }
  return {
    child,
    running: () => child.exitCode === null && child.signalCode === null,
    output: () => output,
    async end(signal: NodeJS.Signals): Promise<void> {
      child.kill(signal);
      await gone;
    },
  };
}

/** Waits until `ready` gives a value; if the process ends or hangs first, fails with its output. */
export async function whenReady<T>(server: Tethered, name: string, ready: () => T | undefined): Promise<T> {
  const deadline = Date.now() + 60_000;
  while (server.running() && Date.now() < deadline) {
    const value = ready();
    if (value !== undefined) return value;
    await sleep(10);
  }
  await server.end("SIGKILL");
  throw new Error(`${name} did not start:\n${server.output()}`);
}

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
