import Type, { type Static, type TObject, type TSchema, type TString } from "typebox";
import { AccountState } from "./account.ts";
import { MailboxState, SmartMailboxState } from "./mailbox.ts";
import { MessageSummaryState } from "./message.ts";
import { MutationState } from "./mutation.ts";
import { described, Id, Instant, named, nullable, Seq, strict } from "./schema.ts";
import { SettingsState } from "./settings.ts";

export const Cause = described(
  "`arrival` is newly received mail only; `backfill` is older mail; `remote` is another client's change.",
  Type.Enum(["arrival", "backfill", "command", "remote"]),
);
export type Cause = Static<typeof Cause>;

const MessageChangeAssertion = named(
  "MessageChangeAssertion",
  "A message before and after a change. `before` is null for a new message, `after` for a destroyed one.",
  strict({
    accountId: Id,
    messageId: Id,
    cause: Cause,
    before: nullable(MessageSummaryState),
    after: nullable(MessageSummaryState),
  }),
);
export type MessageChangeAssertion = Static<typeof MessageChangeAssertion>;

type Side<State extends TSchema> = ReturnType<typeof nullable<State>>;

function changeOf<State extends TSchema>(
  title: string,
  state: State,
): TObject<{ id: TString; before: Side<State>; after: Side<State> }> {
  return named(
    title,
    "An object before and after a change.",
    strict({ id: Id, before: nullable(state), after: nullable(state) }),
  );
}

/** Every topic with its payload. AsyncAPI and the stream's `topic` filter derive from this. */
export const topicPayloads = {
  "message.changed": MessageChangeAssertion,
  "mailbox.changed": changeOf("MailboxChangeAssertion", MailboxState),
  "account.changed": changeOf("AccountChangeAssertion", AccountState),
  "smartMailbox.changed": changeOf("SmartMailboxChangeAssertion", SmartMailboxState),
  "settings.changed": changeOf("SettingsChangeAssertion", SettingsState),
  "mutation.settled": MutationState,
  "sync.completed": named(
    "SyncCompleted",
    "A sync pass has ended.",
    strict({ stateTokens: strict({ message: Type.String(), mailbox: Type.String() }) }),
  ),
};
export type Topic = keyof typeof topicPayloads;
export type PayloadOf<Name extends Topic> = Static<(typeof topicPayloads)[Name]>;
export const Topic = Type.Unsafe<Topic>({ type: "string", enum: Object.keys(topicPayloads) });

export type DomainEvent = {
  [Name in Topic]: { seq: number; topic: Name; accountId: string | null; occurredAt: string; payload: PayloadOf<Name> };
}[Topic];

export function eventSchemaOf(topic: Topic): TSchema {
  const title = `${topic.replace(/(?:^|\.)(.)/g, (_, letter: string) => letter.toUpperCase())}Event`;
  const fields = { seq: Seq, topic: Type.Literal(topic), accountId: nullable(Id), occurredAt: Instant };
  return named(title, `An event with the topic \`${topic}\`.`, strict({ ...fields, payload: topicPayloads[topic] }));
}

export const DomainEvent = named(
  "DomainEvent",
  "A fact, stored in the transaction of the change that it states.",
  Type.Unsafe<DomainEvent>({ anyOf: (Object.keys(topicPayloads) as Topic[]).map(eventSchemaOf) }),
);

export const ObjectType = Type.Enum(["message", "mailbox"]);

const SnapshotScope = strict({
  accountId: Id,
  objectType: ObjectType,
  mailboxId: nullable(Id),
  messageId: nullable(Id),
});
export type SnapshotScope = Static<typeof SnapshotScope>;

/** Every named frame with its data. */
export const controlFrames = {
  checkpoint: named("Checkpoint", "Everything up to `seq` has been sent. Also the heartbeat.", strict({ seq: Seq })),
  gap: named(
    "Gap",
    "The stream cannot go on, and says how to recover.",
    strict({ reason: Type.Enum(["lagged", "expired"]), recovery: Type.Enum(["catch-up", "snapshot"]) }),
  ),
  "catch-up.end": named("CatchUpEnd", "The catch-up is whole, and brings a replica to `seq`.", strict({ seq: Seq })),
  "snapshot.begin": named(
    "SnapshotBegin",
    "The state of a scope at `seq` follows.",
    strict({ scope: SnapshotScope, seq: Seq, stateToken: Type.String() }),
  ),
  "snapshot.assertion": named(
    "SnapshotAssertion",
    "One object, as the live payload with `before` null.",
    Type.Union([MessageChangeAssertion, topicPayloads["mailbox.changed"]]),
  ),
  "snapshot.end": named(
    "SnapshotEnd",
    "The snapshot is whole.",
    strict({ seq: Seq, stateToken: Type.String(), count: Type.Integer() }),
  ),
};
export type ControlName = keyof typeof controlFrames;
export type ControlData<Name extends ControlName> = Static<(typeof controlFrames)[Name]>;

export type EventFilter = {
  readonly accountId?: string;
  readonly mailboxId?: string;
  readonly messageId?: string;
  readonly topic?: readonly Topic[];
  readonly cause?: readonly Cause[];
};

export type StreamRequest =
  | { readonly mode: "live"; readonly filter: EventFilter; readonly afterSeq: number | undefined }
  | { readonly mode: "catch-up"; readonly filter: EventFilter; readonly afterSeq: number }
  | { readonly mode: "snapshot"; readonly scope: SnapshotScope };
