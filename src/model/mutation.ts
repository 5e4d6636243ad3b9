import Type, { type Static } from "typebox";
import { ApiErrorBody } from "./error-body.ts";
import { described, Id, Instant, named, nullable, Seq, strict } from "./schema.ts";

export const ClientMutationId = described(
  "Makes the command safe to repeat. Generated if absent.",
  Type.String({ minLength: 1, maxLength: 128, pattern: "^[^\\p{Cc}\\p{Cs}]+$" }),
);

export const MutationStatus = Type.Enum(["pending", "confirmed", "failed", "cancelled", "uncertain"]);
export type MutationStatus = Static<typeof MutationStatus>;

export const MutationState = named(
  "MutationState",
  "A command and how it stands with the provider.",
  strict({
    clientMutationId: Type.String(),
    kind: Type.String(),
    entityId: described("The one message or mailbox that it concerns, or the id that it assigned.", nullable(Id)),
    appliedSeq: described("State as of this `seq` or later includes its effect.", Seq),
    settledSeq: nullable(Seq),
    error: nullable(ApiErrorBody),
    failures: described(
      "The messages or recipients for which it failed.",
      Type.Array(strict({ target: Type.String(), error: ApiErrorBody })),
    ),
    status: MutationStatus,
    sendAt: Type.Optional(described("On a send only: when it is to go, or null for at once.", nullable(Instant))),
  }),
);
export type MutationState = Static<typeof MutationState>;

export const AppendResult = named(
  "AppendResult",
  "The mutation of an append, and what became of each message.",
  strict({
    ...MutationState.properties,
    messages: described(
      "In the order sent. `isNew` is false where the account had it already. Empty if the command is a repeat.",
      Type.Array(strict({ id: Id, isNew: Type.Boolean() })),
    ),
  }),
);
export type AppendResult = Static<typeof AppendResult>;
