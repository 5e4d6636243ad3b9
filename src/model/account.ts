import Type, { type Static } from "typebox";
import { ApiErrorBody } from "./error-body.ts";
import { ProviderChange, ProviderConfig, ProviderKind, PublicProviderConfig } from "./provider-config.ts";
import { described, Id, Name, named, nullable, strict } from "./schema.ts";

export const AccountState = named(
  "AccountState",
  "An account and how its sync stands. It never holds a secret.",
  strict({
    id: Id,
    name: Type.String(),
    email: Type.String(),
    provider: strict({ kind: ProviderKind }),
    status: strict({
      state: described(
        "`idle` means that all the account's mail is listed and indexed.",
        Type.Enum(["syncing", "idle", "throttled", "offline", "auth_failed", "disabled"]),
      ),
      error: nullable(ApiErrorBody),
      progress: described(
        "How many of the server's messages are stored, while some are still to come.",
        nullable(strict({ done: Type.Integer(), total: Type.Integer() })),
      ),
    }),
  }),
);
export type AccountState = Static<typeof AccountState>;

const SyncScope = named(
  "SyncScope",
  "The mail that an account leaves on the server, and how fast it takes the rest.",
  strict({
    excludeFolders: Type.Optional(
      described(
        "Folder paths with `/` between names. Each covers its subfolders.",
        Type.Array(Name, { maxItems: 1000 }),
      ),
    ),
    since: Type.Optional(described("Leave out mail received before this day.", Type.String({ format: "date" }))),
    dailyMegabytes: Type.Optional(
      described(
        "The most old mail to download in 24 hours. The default is 2000 on Gmail, and no limit elsewhere.",
        Type.Integer({ minimum: 1, maximum: 1_000_000 }),
      ),
    ),
  }),
);
export type SyncScope = Static<typeof SyncScope>;

export const NewAccount = named(
  "NewAccount",
  "An account to verify and add.",
  strict({
    name: Type.Optional(Name),
    email: Type.String({ pattern: "^[^\\s@\\p{Cc}]+@[^\\s@\\p{Cc}]+$", maxLength: 320 }),
    provider: ProviderConfig,
    sync: Type.Optional(SyncScope),
  }),
);
export type NewAccount = Static<typeof NewAccount>;

export const AccountChange = named(
  "AccountChange",
  "What to change in an account.",
  strict({
    name: Type.Optional(Name),
    enabled: Type.Optional(described("False stops syncing and keeps the mail.", Type.Boolean())),
    provider: Type.Optional(ProviderChange),
    sync: Type.Optional(SyncScope),
  }),
);
export type AccountChange = Static<typeof AccountChange>;

export const AccountSettings = named(
  "AccountSettings",
  "How an account connects, without its secrets.",
  strict({ enabled: Type.Boolean(), provider: PublicProviderConfig, sync: SyncScope }),
);
export type AccountSettings = Static<typeof AccountSettings>;
