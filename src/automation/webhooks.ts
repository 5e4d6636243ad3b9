/**
 * Delivers the webhooks' queues.
 *
 * - Each webhook has one request in flight at most, and none passes a failing event, so order holds.
 * - An event leaves the queue only after a 2xx, so a crash can repeat one and never lose one.
 */
import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Network } from "../accounts/network.ts";
import type { Secrets } from "../accounts/secrets.ts";
import type { CreatedWebhook, NewWebhook } from "../model/automation.ts";
import type { Grant } from "../model/grant.ts";
import type { Log } from "../model/log.ts";
import type { Delivery, State } from "../state/index.ts";
import { post, type Refusal } from "./post.ts";

type Dependencies = { readonly state: State; readonly secrets: Secrets; readonly network: Network; readonly log: Log };
type Courier = { readonly pause: AbortController; done?: Promise<void> };

/** Each record of progress is a sync to disk. */
const DELIVERIES_PER_RECORD = 50;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 3_600_000;

export class Webhooks {
  readonly #dependencies: Dependencies;
  readonly #couriers = new Map<string, Courier>();
  readonly #stop = new AbortController();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    setMaxListeners(0, this.#stop.signal);
    dependencies.state.commits.on("commit", () => this.#dispatch());
    this.#dispatch();
  }

  async create(grant: Grant, fields: NewWebhook): Promise<CreatedWebhook> {
    const { state, secrets } = this.#dependencies;
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    return { ...(await state.write.createWebhook(grant, fields, secrets.seal(secret))), secret };
  }

  /** Ends the pause after a failure. */
  hurry(id: string): void {
    this.#couriers.get(id)?.pause.abort();
  }

  async close(): Promise<void> {
    this.#stop.abort();
    for (const id of this.#couriers.keys()) this.hurry(id);
    await Promise.all([...this.#couriers.values()].map(({ done }) => done));
  }

  async #dispatch(): Promise<void> {
    const { state, log } = this.#dependencies;
    const report = (error: unknown): void => log.error({ err: error }, "cannot deliver to a webhook");
    if (this.#stop.signal.aborted) return;
    for (const id of (await state.read.webhooksWithWork().catch(report)) ?? []) {
      if (this.#couriers.has(id)) continue;
      const courier: Courier = { pause: new AbortController() };
      this.#couriers.set(id, courier);
      courier.done = this.#drain(id, courier)
        .catch((error: unknown) => {
          report(error);
          return this.#pause(courier, 60 * FIRST_PAUSE_MS);
        })
        .finally(() => {
          this.#couriers.delete(id);
          this.#dispatch();
        });
    }
  }

  /** Until the queue is empty, a failure's pause is over, or it is time to record progress. */
  async #drain(id: string, courier: Courier): Promise<void> {
    const { state } = this.#dependencies;
    let deliveredSeq = 0;
    let failed: { delivery: Delivery; refusal: Refusal } | undefined;
    for (let count = 0; count < DELIVERIES_PER_RECORD && !failed && !this.#stop.signal.aborted; count += 1) {
      const delivery = await state.read.nextDelivery(id, deliveredSeq);
      if (!delivery) break;
      const refusal = await this.#post(id, delivery);
      if (refusal) failed = { delivery, refusal };
      else deliveredSeq = delivery.seq;
    }
    if (deliveredSeq > 0) await state.write.recordDelivered(id, deliveredSeq);
    if (!failed || this.#stop.signal.aborted) return;

    const { seq, failedAttempts } = failed.delivery;
    const { status, message, retryAfterMs } = failed.refusal;
    const backoff = FIRST_PAUSE_MS * 2 ** failedAttempts * (0.75 + Math.random() / 2);
    const pause = Math.min(Math.max(backoff, retryAfterMs), LONGEST_PAUSE_MS);
    const retryAt = new Date(Date.now() + pause).toISOString();
    await state.write.recordFailedDelivery(id, { seq, attempts: failedAttempts + 1, status, message, retryAt });
    await this.#pause(courier, pause);
  }

  async #post(webhookId: string, { url, sealedSecret, seq, body }: Delivery): Promise<Refusal | null> {
    const { secrets, network } = this.#dependencies;
    let secret: string;
    try {
      secret = secrets.open<string>(sealedSecret);
    } catch {
      const message = "Its secret was saved under another secret key. Put that key back, or create the webhook anew.";
      return { status: null, message, retryAfterMs: 0 };
    }
    return post(network, { url, secret, id: `${webhookId}_${seq}`, body }, this.#stop.signal);
  }

  async #pause({ pause }: Courier, milliseconds: number): Promise<void> {
    if (!this.#stop.signal.aborted) await sleep(milliseconds, undefined, { signal: pause.signal }).catch(() => {});
  }
}
