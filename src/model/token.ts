import Type, { type Static } from "typebox";
import { ACTIONS } from "./grant.ts";
import { described, Id, Instant, Name, named, nullable, strict } from "./schema.ts";

const Actions = Type.Array(Type.Enum([...ACTIONS]), { maxItems: 20 });

const caveatFields = {
  actions: Type.Optional(described("None implies another. Empty allows nothing.", Actions)),
  accountId: Type.Optional(Id),
  mailboxId: Type.Optional(Id),
  messageId: Type.Optional(Id),
  query: Type.Optional(
    described("Only messages that match this search exist for the token.", Type.String({ minLength: 1 })),
  ),
  recipients: Type.Optional(
    described(
      "Addresses and `@domains` that it may send to. Empty allows nobody.",
      Type.Array(Type.String(), { maxItems: 200 }),
    ),
  ),
  expiresAt: Type.Optional(Instant),
};

export const Caveats = named("Caveats", "Limits on a token. What is absent is not limited.", strict(caveatFields));
export type Caveats = Static<typeof Caveats>;

export const NewToken = named(
  "NewToken",
  "A name and the caveats to add to the minter's own.",
  strict({ name: Name, ...caveatFields }),
);
export type NewToken = Static<typeof NewToken>;

export const MintedToken = named(
  "MintedToken",
  "The token is shown this once.",
  strict({ id: Id, token: Type.String() }),
);
export type MintedToken = Static<typeof MintedToken>;

export const TokenState = named(
  "TokenState",
  "A token and its effective caveats.",
  strict({ id: Id, name: Type.String(), createdAt: Instant, ...caveatFields, actions: Actions }),
);
export type TokenState = Static<typeof TokenState>;

export const AuditEntry = named(
  "AuditEntry",
  "One request made with a token. It holds ids, never a body, a search or a secret.",
  strict({
    at: Instant,
    tokenId: Id,
    narrowed: described("Whether the holder had added caveats to the token.", Type.Boolean()),
    operationId: Type.String(),
    resource: described("The ids in the request's path.", Type.Record(Type.String(), Type.String())),
    status: Type.Integer(),
    errorCode: nullable(Type.String()),
    requestId: Type.String(),
    moreMessageIds: Type.Optional(
      described(
        "Raw downloads that follow each other, as in an export, share an entry. These are the messages after the first.",
        Type.Array(Id),
      ),
    ),
  }),
);
export type AuditEntry = Static<typeof AuditEntry>;
