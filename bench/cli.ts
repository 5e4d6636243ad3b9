import { fileURLToPath } from "node:url";
import type { DaemonProcess } from "../test/lab/daemon-process.ts";
import type { Program } from "../test/lab/packages.ts";
import { type Cost, timed } from "./measure.ts";

type Printed = Cost & { readonly stdout: string };

export const NODE: Program = { path: process.execPath, env: {} };
const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** The cost is the command's own, without the daemon's memory. */
export function letterd(dataDir: string, ...args: string[]): Promise<Printed> {
  return timed(NODE, [MAIN, "--data-dir", dataDir, ...args]);
}

/** Into a new local account. */
export async function importInto(daemon: DaemonProcess, dataDir: string, path: string): Promise<Printed> {
  const account = { email: "archive@lab.test", provider: { kind: "local" } };
  const { id } = await daemon.api<{ id: string }>("POST", "/accounts", account);
  return letterd(dataDir, "import", path, "--account", id);
}
