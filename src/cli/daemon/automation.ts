import type { Schemas } from "../../client/http.ts";
import { time } from "../terminal/format.ts";

export type Rule = Schemas["RuleState"];
export type Webhook = Schemas["WebhookState"];

/** Why a rule or webhook is not doing its work, unless it is, or was switched off. */
export function troubleOf(item: Rule | Webhook): string | undefined {
  if (item.suspended) return `suspended: ${item.suspended.replace("_", " ")}`;
  if ("error" in item) return item.error ? `failing: ${item.error.message}` : undefined;
  return item.failure ? `failing: ${item.failure.message} Next try: ${time(item.failure.retryAt)}` : undefined;
}

export function standingOf(item: Rule | Webhook): string {
  return item.enabled || item.suspended ? (troubleOf(item) ?? "on") : "off";
}
