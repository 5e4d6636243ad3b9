import Type, { type Static } from "typebox";
import { ApiErrorBody } from "./error-body.ts";
import { Cause, Topic } from "./events.ts";
import { Keyword } from "./message.ts";
import { described, Id, Instant, Name, named, nullable, Seq, strict } from "./schema.ts";

const Query = Type.String({ pattern: "\\S" });
const Enabled = Type.Boolean();
const Suspension = described(
  "Why it has stopped by itself, if it has. Setting `enabled` to true resumes it under the caller's token.",
  nullable(Type.Enum(["token_revoked", "token_expired", "queue_full"])),
);
export type Suspension = Static<typeof Suspension>;

const RuleActions = named(
  "RuleActions",
  "What a rule does to a message. To mark it read, add `$seen`.",
  strict({
    addKeywords: Type.Optional(Type.Array(Keyword, { maxItems: 20 })),
    removeKeywords: Type.Optional(Type.Array(Keyword, { maxItems: 20 })),
    moveTo: Type.Optional(
      described("A mailbox's id, or for each account its own `inbox`, `archive`, `trash` or `junk`.", Id),
    ),
  }),
);
export type RuleActions = Static<typeof RuleActions>;

const ruleFields = {
  name: Name,
  query: described("The mail that it is for, in the search language.", Query),
  actions: RuleActions,
  accountId: described("Null for every account.", nullable(Id)),
  enabled: Enabled,
};

export const NewRule = strict({
  ...ruleFields,
  accountId: Type.Optional(ruleFields.accountId),
  enabled: Type.Optional(Enabled),
});
export type NewRule = Static<typeof NewRule>;

export const RuleChange = strict({
  ...Type.Partial(Type.Object(ruleFields)).properties,
  position: Type.Optional(described("Its new place in the order, from 0.", Type.Integer({ minimum: 0 }))),
});
export type RuleChange = Static<typeof RuleChange>;

export const RuleState = named(
  "RuleState",
  "A query and what to do with each arrival that matches it.",
  strict({
    id: Id,
    ...ruleFields,
    suspended: Suspension,
    matches: described("How many arrivals have matched.", Type.Integer()),
    lastMatchAt: nullable(Instant),
    error: described("Why it could not act on the last of them.", nullable(ApiErrorBody)),
  }),
);
export type RuleState = Static<typeof RuleState>;

const WebhookFilter = named(
  "WebhookFilter",
  "The events that a webhook gets: those that pass every field given. `cause` and `query` pass only `message.changed`.",
  strict({
    topic: Type.Optional(Type.Array(Topic, { minItems: 1, uniqueItems: true })),
    cause: Type.Optional(Type.Array(Cause, { minItems: 1, uniqueItems: true })),
    accountId: Type.Optional(Id),
    query: Type.Optional(described("A search that the message matches after the change.", Query)),
  }),
);
export type WebhookFilter = Static<typeof WebhookFilter>;

const webhookFields = {
  name: Name,
  url: described("HTTPS, or HTTP to a loopback address.", Type.String({ maxLength: 2048 })),
  filter: WebhookFilter,
  enabled: described("While false, events are queued and not sent.", Enabled),
};

export const WebhookChange = strict(Type.Partial(Type.Object(webhookFields)).properties);
export type WebhookChange = Static<typeof WebhookChange>;

export const NewWebhook = strict({ ...WebhookChange.properties, url: webhookFields.url });
export type NewWebhook = Static<typeof NewWebhook>;

const DeliveryFailure = strict({
  seq: described("The event that is held up, and holds up those behind it.", Seq),
  attempts: Type.Integer(),
  status: described("The receiver's HTTP status, if it answered.", nullable(Type.Integer())),
  message: Type.String(),
  retryAt: Instant,
});
export type DeliveryFailure = Static<typeof DeliveryFailure>;

export const WebhookState = named(
  "WebhookState",
  "A receiver of events, and how delivery to it stands.",
  strict({
    id: Id,
    ...webhookFields,
    suspended: Suspension,
    queued: described("How many events wait for delivery.", Type.Integer()),
    lastDeliveredAt: nullable(Instant),
    failure: nullable(DeliveryFailure),
  }),
);
export type WebhookState = Static<typeof WebhookState>;

export const CreatedWebhook = named(
  "CreatedWebhook",
  "A new webhook with its signing secret, which is shown only this once.",
  strict({ ...WebhookState.properties, secret: Type.String() }),
);
export type CreatedWebhook = Static<typeof CreatedWebhook>;
