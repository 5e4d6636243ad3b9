// A daemon with one local account, and requests whose refusals are answers too.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";

export const HEAP_MB = 512;

export type Answer = { readonly status: number; readonly bytes: Buffer };

export type Desk = {
  readonly daemon: DaemonProcess;
  readonly account: string;
  readonly inbox: string;
  request(method: string, path: string, body?: Buffer | string, type?: string): Promise<Answer>;
  /** Gives the message's path. */
  append(raw: Buffer): Promise<string>;
};

export async function withDesk<Result>(scratch: string, work: (desk: Desk) => Promise<Result>): Promise<Result> {
  const dir = mkdtempSync(join(scratch, "run-"));
  const daemon = await startDaemonProcess(dir, { env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  const request: Desk["request"] = async (method, path, body, type = "application/json") => {
    const headers = { authorization: `Bearer ${daemon.adminToken}`, "content-type": type };
    const response = await fetch(`${daemon.url}/v1${path}`, { method, headers, body });
    return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
  };
  try {
    const local = { email: "limits@bench.invalid", provider: { kind: "local" } };
    const account = `/accounts/${(await daemon.api<{ id: string }>("POST", "/accounts", local)).id}`;
    await daemon.api("POST", `${account}/sync`);
    const { items } = await daemon.api<{ items: { id: string; role: string }[] }>("GET", `${account}/mailboxes`);
    const inbox = `${account}/mailboxes/${items.find(({ role }) => role === "inbox")?.id}/messages`;
    const append = async (raw: Buffer): Promise<string> => {
      const { status, bytes } = await request("POST", inbox, raw, "message/rfc822");
      assert.equal(status, 202, String(bytes));
      return `${account}/messages/${JSON.parse(String(bytes)).messages[0].id}`;
    };
    return await work({ daemon, account, inbox, request, append });
  } finally {
    await daemon.stop();
    rmSync(dir, { recursive: true });
  }
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** As a person, an agent and a reply would. */
export async function openEveryWay({ request }: Desk, message: string): Promise<void> {
  for (const form of ["", "/reading", "/reply-context?mode=reply-all"]) {
    const { status, bytes } = await request("GET", message + form);
    assert.equal(status, 200, `${form}: ${bytes.subarray(0, 200)}`);
  }
}
