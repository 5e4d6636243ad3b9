import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonProcess } from "../../test/lab/daemon-process.ts";
import type { DatedMail } from "../../test/lab/mail.ts";

const BATCH_MESSAGES = 1000;
const BATCH_BYTES = 20e6;

/** `folder` is a mailbox's name. */
export type FiledMail = DatedMail & { readonly folder: string; readonly keywords: readonly string[] };

/** `mailboxes` gives ids by name. */
export type LoadedAccount = { readonly id: string; readonly mailboxes: Readonly<Record<string, string>> };

type Mutation = { readonly clientMutationId: string; readonly status: string; readonly entityId: string };

/** Makes a local account that holds this mail, with the folders that it names. */
export async function loadAccount(
  daemon: DaemonProcess,
  email: string,
  messages: Iterable<FiledMail>,
): Promise<LoadedAccount> {
  const { id } = await daemon.api<{ id: string }>("POST", "/accounts", { email, provider: { kind: "local" } });
  const path = `/accounts/${id}`;
  await daemon.api("POST", `${path}/sync`);
  const { items } = await daemon.api<{ items: { id: string; name: string }[] }>("GET", `${path}/mailboxes`);
  const mailboxes = Object.fromEntries(items.map((mailbox) => [mailbox.name, mailbox.id]));
  let lines: string[] = [];
  let bytes = 0;
  const flush = async (): Promise<void> => {
    await append(daemon, path, mailboxes.Inbox ?? "", lines);
    [lines, bytes] = [[], 0];
  };
  for (const { raw, date, folder, keywords } of messages) {
    if (lines.length === BATCH_MESSAGES || bytes > BATCH_BYTES) await flush();
    mailboxes[folder] ??= (await daemon.api<Mutation>("POST", `${path}/mailboxes`, { name: folder })).entityId;
    const placement = { receivedAt: date, keywords, mailboxIds: [mailboxes[folder]] };
    lines.push(JSON.stringify({ base64: raw.toString("base64"), ...placement }));
    bytes += raw.length;
  }
  await flush();
  return { id, mailboxes };
}

async function append(daemon: DaemonProcess, path: string, mailboxId: string, lines: string[]): Promise<void> {
  const response = await fetch(`${daemon.url}/v1${path}/mailboxes/${mailboxId}/messages`, {
    method: "POST",
    headers: { authorization: `Bearer ${daemon.adminToken}`, "content-type": "application/x-ndjson" },
    body: lines.join("\n"),
  });
  let mutation = (await response.json()) as Mutation;
  while (mutation.status === "pending") {
    await sleep(20);
    mutation = await daemon.api("GET", `${path}/mutations/${mutation.clientMutationId}`);
  }
  assert.equal(mutation.status, "confirmed", JSON.stringify(mutation));
}
