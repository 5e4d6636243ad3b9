import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { type Program, program } from "../test/lab/packages.ts";

const run = promisify(execFile);

export type Cost = { readonly seconds: number; readonly peakBytes: number };

/** Runs a program to its end, and gives what it printed and what it cost. */
export async function timed(tool: Program, args: readonly string[]): Promise<Cost & { stdout: string }> {
  const time = await program("time", "time");
  const start = performance.now();
  const { stdout, stderr } = await run(time.path, ["--format", "\n%M", tool.path, ...args], {
    env: { ...process.env, ...tool.env },
    maxBuffer: 2 ** 30,
  });
  return { stdout, seconds: secondsSince(start), peakBytes: Number(stderr.trim().split("\n").at(-1)) * 1024 };
}

export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** A number from /proc/PID/status, such as `Threads`. Sizes are in KiB. */
export function statusOf(pid: number, field: string): number {
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
}

/** The largest resident size that a running process has had: the figure that GNU time gives for a finished one. */
export function peakBytesOf(pid: number): number {
  return statusOf(pid, "VmHWM") * 1024;
}

/** User and system time of all threads: fields 14 and 15 in proc(5), in hundredths of a second. */
export function cpuSecondsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /, "")
    .split(" ")
    .slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

export async function diskBytes(folder: string): Promise<number> {
  return Number.parseInt((await run("du", ["-sk", folder])).stdout, 10) * 1024;
}

/** Gives each contender's results. They take turns, so that a slow spell of the machine falls on all of them. */
export async function alternate<T>(
  runs: number,
  contenders: Record<string, () => Promise<T>>,
): Promise<[string, T[]][]> {
  const entries = Object.entries(contenders).map(([name, once]) => ({ name, once, results: [] as T[] }));
  for (let round = 1; round <= runs; round++) {
    for (const { name, once, results } of entries) {
      process.stderr.write(`Run ${round} of ${runs}: ${name}\n`);
      // Otherwise one contender's unwritten files would be flushed in the next one's time.
      await run("sync");
      results.push(await once());
    }
  }
  return entries.map(({ name, results }) => [name, results]);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value) / middle.length;
}

/** By nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

/** The median, the 95th percentile, and the largest of times in milliseconds. */
export function spread(times: readonly number[]): string[] {
  return [median(times), percentile(times, 95), Math.max(...times)].map((time) => `${time.toFixed(1)} ms`);
}
