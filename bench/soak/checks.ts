// What must hold when the soak's load has stopped.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import type { Replica, Schemas } from "../../src/client/index.ts";
import type { OtherClient } from "../../test/lab/other-client.ts";
import type { Stage } from "./load.ts";

type Summary = Schemas["MessageSummaryState"];

const PATIENCE_MS = 120_000;

export async function eventually(check: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(500)) {
    if (
      await check().then(
        () => true,
        () => false,
      )
    )
      return;
  }
  await check();
}

async function all<Item>({ daemon }: Stage, path: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let cursor = ""; ; ) {
    const page = await daemon.api<{ items: Item[]; nextCursor: string | null }>("GET", `${path}&limit=500${cursor}`);
    items.push(...page.items);
    if (page.nextCursor === null) return items;
    cursor = `&cursor=${page.nextCursor}`;
  }
}

export async function checkSettled(stage: Stage, commands: number): Promise<void> {
  const mutations = await all<Schemas["MutationState"]>(stage, `/accounts/${stage.accountId}/mutations?`);
  assert.equal(mutations.length, commands);
  assert.deepEqual(
    mutations.filter(({ status }) => status !== "confirmed"),
    [],
  );
}

export async function checkAgreement(stage: Stage, replica: Replica, server: OtherClient): Promise<void> {
  const { daemon, client, accountId } = stage;
  await daemon.api("POST", `/accounts/${accountId}/sync`);
  const read = await all<Summary>(stage, "/search?q=in:anywhere");
  // Only the changed message gets an assertion, so its siblings may hold an older conversation token.
  const byId = (messages: readonly Summary[]): object =>
    Object.fromEntries(messages.map((one) => [one.id, { ...one, conversation: one.conversation.conversationId }]));
  assert.deepEqual(byId(replica.messages()), byId(read));

  const { items: mailboxes } = await client.get("/v1/accounts/{accountId}/mailboxes", { path: { accountId } });
  const line = (raw: Uint8Array | ArrayBuffer, seen: boolean, tagged: boolean): string =>
    `${digestOf(raw)} ${seen} ${tagged}`;
  for (const [folder, copies] of Object.entries(await server.contents({ raw: true }))) {
    const mailbox = mailboxes.find(({ name }) => name.toLowerCase() === folder.toLowerCase());
    const ours: string[] = [];
    for (const { id: messageId, keywords } of read.filter(({ mailboxIds }) => mailboxIds.includes(mailbox?.id ?? ""))) {
      const path = { accountId, messageId };
      const raw = await (
        await client.open("/v1/accounts/{accountId}/messages/{messageId}/raw", { path })
      ).arrayBuffer();
      ours.push(line(raw, keywords.includes("$seen"), keywords.includes("soak")));
    }
    const theirs = copies.map(({ raw = Buffer.alloc(0), flags }) =>
      line(raw, flags.includes("\\Seen"), flags.includes("soak")),
    );
    assert.deepEqual(ours.sort(), theirs.sort(), folder);
  }
}

function digestOf(raw: Uint8Array | ArrayBuffer): string {
  return createHash("sha256").update(new Uint8Array(raw)).digest("hex");
}

export function checkIntegrity(databasePath: string): void {
  const db = new Sqlite(databasePath, { readonly: true });
  assert.equal(db.pragma("integrity_check", { simple: true }), "ok");
  db.close();
}
