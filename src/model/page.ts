import Type, { type Static, type TArray, type TInteger, type TObject, type TSchema } from "typebox";
import { ConversationEnvelope, MessageSummaryState } from "./message.ts";
import { described, Id, Instant, named, nullable, Seq, strict } from "./schema.ts";

export const Sort = Type.Enum(["date", "from", "subject", "size", "relevance"]);
export type Sort = Static<typeof Sort>;
export const Order = Type.Enum(["asc", "desc"]);

const QueryScope = named(
  "QueryScope",
  "The question that a page answers, with its filters and sort normalized.",
  strict({
    kind: Type.Enum(["mailbox", "smartMailbox", "search", "conversations"]),
    accountId: nullable(Id),
    mailboxId: nullable(Id),
    messageId: nullable(Id),
    smartMailboxId: nullable(Id),
    q: nullable(Type.String()),
    sort: Sort,
    order: Order,
  }),
);
export type QueryScope = Static<typeof QueryScope>;

export type PageRequest = { readonly [Field in Exclude<keyof QueryScope, "kind">]?: NonNullable<QueryScope[Field]> } & {
  readonly limit?: number;
  readonly cursor?: string;
  readonly total?: boolean;
  readonly snippets?: boolean;
};

const Segments = Type.Array(strict({ text: Type.String(), match: Type.Boolean() }));

const Snippet = named(
  "Snippet",
  "Where a message matches, as plain text in marked and unmarked segments.",
  strict({ messageId: Id, subject: Segments, body: Segments }),
);

const pageFields = {
  scope: QueryScope,
  nextCursor: nullable(Type.String()),
  seq: described("The page is the exact answer as of this event.", Seq),
  complete: described("False while older mail in scope is still being fetched.", Type.Boolean()),
  total: Type.Optional(described("Present with `total=true`.", Type.Integer())),
  snippets: Type.Optional(described("Present with `snippets=true`: one for each item, in order.", Type.Array(Snippet))),
};

export const MessagePage = named(
  "MessagePage",
  "A page of messages.",
  strict({ ...pageFields, items: Type.Array(MessageSummaryState) }),
);
export type MessagePage = Static<typeof MessagePage>;

export const ConversationPage = named(
  "ConversationPage",
  "A page of conversations, each placed by the first of its messages that matches.",
  strict({
    ...pageFields,
    items: Type.Array(ConversationEnvelope),
    placedAt: described(
      "For each item, in order: the `receivedAt` of the message that places it.",
      Type.Array(Instant),
    ),
  }),
);
export type ConversationPage = Static<typeof ConversationPage>;

export type List<Item> = { items: Item[]; seq: number };
export type CursorList<Item> = List<Item> & { nextCursor: string | null };

export function listOf<Item extends TSchema>(item: Item): TObject<{ items: TArray<Item>; seq: TInteger }> {
  return strict({ items: Type.Array(item), seq: Seq });
}

export function cursorListOf<Item extends TSchema>(
  item: Item,
): TObject<{ items: TArray<Item>; seq: TInteger; nextCursor: typeof pageFields.nextCursor }> {
  return strict({ ...listOf(item).properties, nextCursor: pageFields.nextCursor });
}
