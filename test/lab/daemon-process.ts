import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { spawnTethered, whenReady } from "./processes.ts";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export type DaemonProcess = {
  /** Without `/v1`. */
  readonly url: string;
  readonly pid: number;
  readonly adminToken: string;
  /** Calls a path under `/v1` as the admin and gives the JSON reply; fails on an error status. */
  api<T>(method: string, path: string, body?: unknown): Promise<T>;
  output(): string;
  /** SIGTERM. */
  stop(): Promise<void>;
  /** SIGKILL. */
  kill(): Promise<void>;
};

/** Runs the built `letterd serve` on a free port. The caller owns `dataDir`, and may start another daemon on it. */
export async function startDaemonProcess(
  dataDir: string,
  options: { readonly args?: readonly string[]; readonly env?: Readonly<Record<string, string>> } = {},
): Promise<DaemonProcess> {
  const args = [MAIN, "serve", "--data-dir", dataDir, "--port", "0", ...(options.args ?? [])];
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("LETTERD_"));
  const daemon = await spawnTethered(process.execPath, args, {
    env: { ...Object.fromEntries(inherited), ...options.env },
  });
  const { url, pid } = await whenReady(daemon, "letterd", () => {
    const announced = readAnnouncement(join(dataDir, "daemon.json"));
    // A killed daemon leaves its file behind.
    return announced?.pid === daemon.child.pid ? announced : undefined;
  });
  const adminToken = readFileSync(join(dataDir, "admin-token"), "utf8").trim();
  return {
    url,
    pid,
    adminToken,
    async api<T>(method: string, path: string, body?: unknown): Promise<T> {
      const response = await fetch(`${url}/v1${path}`, {
        method,
        headers: {
          authorization: `Bearer ${adminToken}`,
          ...(body !== undefined && { "content-type": "application/json" }),
        },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
      return JSON.parse(text || "null");
    },
    output: daemon.output,
    stop: () => daemon.end("SIGTERM"),
    kill: () => daemon.end("SIGKILL"),
  };
}

function readAnnouncement(file: string): { url: string; pid: number } | undefined {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  return text ? JSON.parse(text) : undefined;
}
