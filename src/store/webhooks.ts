import type { WebhookState } from "../model/automation.ts";
import type { Grant } from "../model/grant.ts";
import type { Database } from "./database.ts";

export type WebhookRow = Omit<WebhookState, "suspended"> & {
  readonly author: Grant;
  /** Its queue reached the limit, and has missed events since. */
  readonly overflowed: boolean;
};

export type QueuedEvent = { readonly seq: number; readonly body: string };

const SELECT = "SELECT json_set(webhook, '$.queued', queued) FROM webhooks";

export function allWebhooks(db: Database): WebhookRow[] {
  return db.column<string>(`${SELECT} ORDER BY id`).map((json) => JSON.parse(json) as WebhookRow);
}

export function getWebhook(db: Database, id: string): WebhookRow | undefined {
  const json = db.value<string>(`${SELECT} WHERE id = ?`, id);
  return json === undefined ? undefined : (JSON.parse(json) as WebhookRow);
}

export function sealedSecretOf(db: Database, id: string): Uint8Array {
  return db.value<Uint8Array>("SELECT sealed_secret FROM webhooks WHERE id = ?", id) ?? new Uint8Array();
}

export function insertWebhook(db: Database, webhook: WebhookRow, sealedSecret: Uint8Array): void {
  const sql = "INSERT INTO webhooks (id, sealed_secret, webhook) VALUES (?, ?, ?)";
  db.run(sql, webhook.id, sealedSecret, JSON.stringify(webhook));
}

export function updateWebhook(db: Database, webhook: WebhookRow): void {
  db.run("UPDATE webhooks SET webhook = ? WHERE id = ?", JSON.stringify(webhook), webhook.id);
}

export function deleteWebhook(db: Database, id: string): void {
  db.run("DELETE FROM webhooks WHERE id = ?", id);
}

export function enqueue(db: Database, webhookId: string, accountId: string | null, { seq, body }: QueuedEvent): void {
  const sql = "INSERT INTO deliveries (webhook_id, seq, account_id, body) VALUES (?, ?, ?, ?)";
  db.run(sql, webhookId, seq, accountId, body);
}

export function queuedAfter(db: Database, webhookId: string, seq: number): QueuedEvent | undefined {
  return db.get(
    "SELECT seq, body FROM deliveries WHERE webhook_id = ? AND seq > ? ORDER BY seq LIMIT 1",
    webhookId,
    seq,
  );
}

export function dequeueThrough(db: Database, webhookId: string, seq: number): void {
  db.run("DELETE FROM deliveries WHERE webhook_id = ? AND seq <= ?", webhookId, seq);
}
