import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Gauges } from "../runtime/contract/daemon.ts";

/** Labels are operation ids, statuses and states: nothing that names an account or comes from mail. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #requests = new Histogram({
    name: "letterd_http_request_duration_seconds",
    help: "Time from a request to the end of its response.",
    labelNames: ["operation", "status"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.#registry],
  });
  readonly #accounts = this.#gauge("letterd_accounts", "Accounts in each sync state.", ["state"]);
  readonly #seq = this.#gauge("letterd_event_seq", "The seq of the newest event.");
  readonly #streams = this.#gauge("letterd_open_streams", "Open event streams.");
  readonly #pending = this.#gauge("letterd_pending_mutations", "Commands that have not settled.");
  #watchesProcess = false;

  observeRequest(operation: string, status: number, milliseconds: number): void {
    this.#requests.observe({ operation, status }, milliseconds / 1000);
  }

  render(gauges: Gauges): Promise<string> {
    // These keep a timer running, which a daemon that nobody scrapes can do without.
    if (!this.#watchesProcess) collectDefaultMetrics({ register: this.#registry });
    this.#watchesProcess = true;
    this.#accounts.reset();
    for (const state of gauges.accountStates) this.#accounts.inc({ state });
    this.#seq.set(gauges.seq);
    this.#streams.set(gauges.openStreams);
    this.#pending.set(gauges.pendingMutations);
    return this.#registry.metrics();
  }

  #gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name, help, labelNames, registers: [this.#registry] });
  }
}
