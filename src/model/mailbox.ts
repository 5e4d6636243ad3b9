import Type, { type Static } from "typebox";
import { described, Id, named, nullable, strict } from "./schema.ts";

const MailboxRole = Type.Enum(["inbox", "sent", "drafts", "trash", "junk", "archive"]);
export type MailboxRole = Static<typeof MailboxRole>;

const Count = described("Null for a token that is limited to some of the mail.", nullable(Type.Integer()));

export const MailboxState = named(
  "MailboxState",
  "A folder or label.",
  strict({
    id: Id,
    accountId: Id,
    name: Type.String(),
    parentId: nullable(Id),
    totalMessages: Count,
    unreadMessages: Count,
    role: nullable(MailboxRole),
    holdsMail: described("False for a folder that can hold only other folders.", Type.Boolean()),
  }),
);
export type MailboxState = Static<typeof MailboxState>;

const smartMailboxFields = { id: Id, name: Type.String(), query: Type.String(), builtIn: Type.Boolean() };

export const SmartMailboxState = named("SmartMailboxState", "A saved search.", strict(smartMailboxFields));
export type SmartMailboxState = Static<typeof SmartMailboxState>;

export const CountedSmartMailbox = named(
  "CountedSmartMailbox",
  "A saved search with its unread count, which is evaluated on each read and is in no event.",
  strict({ ...smartMailboxFields, unreadMessages: Type.Integer() }),
);
export type CountedSmartMailbox = Static<typeof CountedSmartMailbox>;
