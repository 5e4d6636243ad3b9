import {
  type ControlData,
  type ControlName,
  controlFrames,
  eventSchemaOf,
  type PayloadOf,
  type Topic,
  topicPayloads,
} from "../../model/events.ts";
import { strict } from "../../model/schema.ts";
import { ACCOUNT, INSTANT, MAILBOX, MESSAGE, mutationOf, SEQ, SETTINGS, SMART_MAILBOX } from "../examples.ts";
import { eventParameters } from "../routes/events.ts";
import { API_INFO, BEARER, Components } from "./components.ts";

const stateToken = "hpn2k5b9z7";
const arrival = {
  accountId: ACCOUNT.id,
  messageId: MESSAGE.id,
  cause: "arrival",
  before: null,
  after: MESSAGE,
} as const;

const PAYLOAD_EXAMPLES: { [Name in Topic]: PayloadOf<Name> } = {
  "message.changed": arrival,
  "mailbox.changed": { id: MAILBOX.id, before: { ...MAILBOX, unreadMessages: 4 }, after: MAILBOX },
  "account.changed": { id: ACCOUNT.id, before: null, after: ACCOUNT },
  "smartMailbox.changed": { id: SMART_MAILBOX.id, before: null, after: SMART_MAILBOX },
  "settings.changed": { id: "settings", before: { ...SETTINGS, pollSeconds: 60 }, after: SETTINGS },
  "mutation.settled": { ...mutationOf("move"), status: "confirmed", settledSeq: SEQ },
  "sync.completed": { stateTokens: { message: stateToken, mailbox: stateToken } },
};

const CONTROL_EXAMPLES: { [Name in ControlName]: ControlData<Name> } = {
  checkpoint: { seq: SEQ },
  gap: { reason: "lagged", recovery: "catch-up" },
  "catch-up.end": { seq: SEQ },
  "snapshot.begin": {
    scope: { accountId: ACCOUNT.id, objectType: "message", mailboxId: null, messageId: null },
    seq: SEQ,
    stateToken,
  },
  "snapshot.assertion": { ...arrival, cause: "backfill" },
  "snapshot.end": { seq: SEQ, stateToken, count: 1 },
};

const TOPICS = Object.keys(topicPayloads) as Topic[];

const MODES: Record<string, { readonly description: string; readonly frames: readonly (Topic | ControlName)[] }> = {
  live: {
    description:
      "The backlog after `afterSeq` or `Last-Event-ID`, a checkpoint, then events as they happen. A frame's id is its `seq`.",
    frames: [...TOPICS, "checkpoint", "gap"],
  },
  catchUp: {
    description:
      "`mode=catch-up`: one event for each changed object, with its first `before` and latest `after`. Apply it as a whole.",
    frames: [...TOPICS, "catch-up.end", "gap"],
  },
  snapshot: {
    description: "`mode=snapshot`: exactly the state of one scope at one `seq`.",
    frames: ["snapshot.begin", "snapshot.assertion", "snapshot.end"],
  },
};

export function asyncApiDocument(): object {
  const components = new Components();
  const events = TOPICS.map((topic) => {
    const accountId = topic === "settings.changed" || topic === "smartMailbox.changed" ? null : ACCOUNT.id;
    const payload = { seq: SEQ, topic, accountId, occurredAt: INSTANT, payload: PAYLOAD_EXAMPLES[topic] };
    const summary = "A domain event: a frame with no name.";
    return {
      name: topic,
      summary,
      "x-frame": "event",
      payload: components.refer(eventSchemaOf(topic)),
      examples: [{ payload }],
    };
  });
  const controls = Object.entries(controlFrames).map(([name, schema]) => {
    const examples = [{ payload: CONTROL_EXAMPLES[name as ControlName] }];
    return {
      name,
      summary: `A control frame: \`event: ${name}\`.`,
      "x-frame": "control",
      payload: components.refer(schema),
      examples,
    };
  });
  const messages = [...events, ...controls];
  const bindings = { http: { method: "GET", query: components.refer(strict(eventParameters)) } };
  const operations = Object.entries(MODES).map(([mode, { description, frames }]) => {
    const references = frames.map((name) => ({ $ref: `#/channels/events/messages/${name}` }));
    return [
      mode,
      { action: "send", channel: { $ref: "#/channels/events" }, description, bindings, messages: references },
    ];
  });
  return {
    asyncapi: "3.0.0",
    info: { title: "letterd events", description: "The server-sent events of the letterd mail daemon.", ...API_INFO },
    defaultContentType: "application/json",
    servers: {
      daemon: { host: "127.0.0.1:7325", protocol: "http", security: [{ $ref: "#/components/securitySchemes/bearer" }] },
    },
    channels: {
      events: {
        address: "/v1/events",
        messages: Object.fromEntries(messages.map(({ name }) => [name, { $ref: `#/components/messages/${name}` }])),
      },
    },
    operations: Object.fromEntries(operations),
    components: {
      schemas: components.schemas,
      messages: Object.fromEntries(messages.map((message) => [message.name, message])),
      securitySchemes: { bearer: BEARER },
    },
  };
}
