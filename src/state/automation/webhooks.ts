import type { NewWebhook, Suspension, WebhookChange, WebhookState } from "../../model/automation.ts";
import { ApiError, invalidField, notFound } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import { isLoopbackHost } from "../../model/loopback.ts";
import type { List } from "../../model/page.ts";
import { parseQuery } from "../../query/parse.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import {
  allWebhooks,
  deleteWebhook,
  dequeueThrough,
  getWebhook,
  insertWebhook,
  updateWebhook,
  type WebhookRow,
} from "../../store/webhooks.ts";
import { openAccount } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { requireAuthority, suspensionOf, takesOver } from "./author.ts";

const MAX_WEBHOOKS = 100;

export function listWebhooks(db: Database): List<WebhookState> {
  return { items: allWebhooks(db).map((webhook) => webhookState(db, webhook)), seq: headSeq(db) };
}

export function readWebhook(db: Database, id: string): WebhookState {
  return webhookState(db, openWebhook(db, id));
}

export function createWebhook(
  tx: Transaction,
  grant: Grant,
  fields: NewWebhook,
  sealedSecret: Uint8Array,
): WebhookState {
  if (allWebhooks(tx.db).length >= MAX_WEBHOOKS)
    throw new ApiError("conflict", `There can be at most ${MAX_WEBHOOKS} webhooks. Delete one first.`);
  const fresh = { id: tx.newId("w"), name: receiverOf(fields.url).hostname, filter: {}, enabled: true };
  const webhook = authored(tx, grant, { ...fresh, ...fields, queued: 0, lastDeliveredAt: null, failure: null });
  insertWebhook(tx.db, webhook, sealedSecret);
  return webhookState(tx.db, webhook);
}

export function changeWebhook(tx: Transaction, grant: Grant, id: string, change: WebhookChange): WebhookState {
  const changed = { ...openWebhook(tx.db, id), ...change };
  updateWebhook(tx.db, takesOver(change) ? authored(tx, grant, changed) : changed);
  return readWebhook(tx.db, id);
}

/** Gives up on the event that the receiver keeps refusing. */
export function skipFailedDelivery(tx: Transaction, id: string): WebhookState {
  const webhook = openWebhook(tx.db, id);
  if (!webhook.failure) throw new ApiError("conflict", "No delivery to this webhook is failing.");
  dequeueThrough(tx.db, id, webhook.failure.seq);
  updateWebhook(tx.db, { ...webhook, failure: null });
  return readWebhook(tx.db, id);
}

export function removeWebhook(tx: Transaction, id: string): void {
  deleteWebhook(tx.db, openWebhook(tx.db, id).id);
}

function openWebhook(db: Database, id: string): WebhookRow {
  const webhook = getWebhook(db, id);
  if (!webhook) throw notFound("webhook");
  return webhook;
}

function authored(
  { db, now }: Transaction,
  grant: Grant,
  webhook: Omit<WebhookRow, "author" | "overflowed">,
): WebhookRow {
  requireAuthority(grant, ["read"], "A webhook");
  receiverOf(webhook.url);
  const { accountId, query, cause, topic } = webhook.filter;
  if (accountId !== undefined) openAccount(db, grant, accountId);
  if (query !== undefined) parseQuery(query, now);
  if ((query ?? cause) && topic?.some((name) => name !== "message.changed"))
    throw invalidField("filter.topic", 'can be only "message.changed" beside "cause" or "query"');
  return { ...webhook, author: grant, overflowed: false };
}

function receiverOf(text: string): URL {
  const url = URL.parse(text);
  if (!url || !["http:", "https:"].includes(url.protocol)) throw invalidField("url", "must start with https://");
  if (url.protocol === "http:" && !isLoopbackHost(url.hostname))
    throw invalidField("url", "must use https://, or mail would cross the network unencrypted");
  if (url.username || url.password) throw invalidField("url", "cannot hold a login. Check the signature instead");
  return url;
}

function webhookState(db: Database, { author, overflowed, ...webhook }: WebhookRow): WebhookState {
  const suspended: Suspension = suspensionOf(db, author) ?? (overflowed ? "queue_full" : null);
  return { ...webhook, suspended };
}
