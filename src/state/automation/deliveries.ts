/** The webhooks' queues. An event joins them in its own transaction, and leaves only once its receiver has taken it. */
import type { DeliveryFailure } from "../../model/automation.ts";
import { passesFilter } from "../../model/event-access.ts";
import { eventJson, type LoggedEvent } from "../../model/frames.ts";
import type { Database } from "../../store/database.ts";
import { eventsAfter } from "../../store/events.ts";
import { hasMatch } from "../../store/search/evaluate.ts";
import { allOf } from "../../store/search/filter.ts";
import {
  allWebhooks,
  dequeueThrough,
  enqueue,
  getWebhook,
  type QueuedEvent,
  queuedAfter,
  sealedSecretOf,
  updateWebhook,
  type WebhookRow,
} from "../../store/webhooks.ts";
import { scopeFilter } from "../reads/scope-filter.ts";
import type { Transaction } from "../transaction.ts";
import { suspensionOf } from "./author.ts";

export type Delivery = QueuedEvent & {
  readonly url: string;
  readonly sealedSecret: Uint8Array;
  readonly failedAttempts: number;
};

const MAX_QUEUED = 1_000_000;

/** Queues the events after `seq`. A query sees the state as it stands, so the text index must be up to date. */
export function queueDeliveries(db: Database, seq: number): void {
  const webhooks = allWebhooks(db).filter(({ author, overflowed }) => !overflowed && suspensionOf(db, author) === null);
  const events = webhooks.length > 0 ? [...eventsAfter(db, seq)] : [];
  for (const webhook of webhooks) {
    const wanted = wantedBy(db, webhook, events);
    const room = Math.max(MAX_QUEUED - webhook.queued, 0);
    for (const event of wanted.slice(0, room))
      enqueue(db, webhook.id, event.accountId, { seq: event.seq, body: eventJson(event) });
    if (wanted.length > room) updateWebhook(db, { ...webhook, overflowed: true });
  }
}

function wantedBy(db: Database, { author, filter }: WebhookRow, events: readonly LoggedEvent[]): LoggedEvent[] {
  const passing = events.filter((event) => passesFilter(filter, event));
  if (filter.query === undefined || passing.length === 0) return passing;
  const matches = scopeFilter(db, author, { q: filter.query }).filter;
  return passing.filter(
    ({ topic, subject }) =>
      topic === "message.changed" && hasMatch(db, allOf({ kind: "message", id: subject }, matches)),
  );
}

export function webhooksWithWork(db: Database): string[] {
  return allWebhooks(db).flatMap((webhook) => (webhook.queued > 0 && isDelivering(db, webhook) ? webhook.id : []));
}

export function nextDelivery(db: Database, id: string, afterSeq: number): Delivery | null {
  const webhook = getWebhook(db, id);
  const event = webhook && isDelivering(db, webhook) ? queuedAfter(db, id, afterSeq) : undefined;
  if (!webhook || !event) return null;
  const failedAttempts = webhook.failure?.seq === event.seq ? webhook.failure.attempts : 0;
  return { ...event, url: webhook.url, sealedSecret: sealedSecretOf(db, id), failedAttempts };
}

export function recordDelivered(tx: Transaction, id: string, throughSeq: number): void {
  const webhook = getWebhook(tx.db, id);
  if (!webhook) return;
  dequeueThrough(tx.db, id, throughSeq);
  updateWebhook(tx.db, { ...webhook, failure: null, lastDeliveredAt: new Date(tx.now).toISOString() });
}

export function recordFailedDelivery(tx: Transaction, id: string, failure: DeliveryFailure): void {
  const webhook = getWebhook(tx.db, id);
  // Standard Webhooks: 410 Gone asks the sender to disable the endpoint.
  if (webhook && queuedAfter(tx.db, id, 0)?.seq === failure.seq)
    updateWebhook(tx.db, { ...webhook, failure, enabled: webhook.enabled && failure.status !== 410 });
}

function isDelivering(db: Database, { enabled, author }: WebhookRow): boolean {
  return enabled && suspensionOf(db, author) === null;
}
