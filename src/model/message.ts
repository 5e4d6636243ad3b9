import Type, { type Static } from "typebox";
import { Address } from "./address.ts";
import { MAX_KEYWORD_LENGTH } from "./limits.ts";
import { described, Id, Instant, named, nullable, strict } from "./schema.ts";

const conversationRefFields = {
  conversationId: Id,
  conversationToken: described("Changes whenever the conversation's envelope or view would.", Type.String()),
};

const ConversationRef = named(
  "ConversationRef",
  "Names a conversation and its version.",
  strict(conversationRefFields),
);

const summaryFields = {
  id: Id,
  accountId: Id,
  mailboxIds: Type.Array(Id),
  keywords: described(
    "`$seen`, `$flagged`, `$answered`, `$draft` and the user's tags, sorted.",
    Type.Array(Type.String()),
  ),
  subject: Type.String(),
  from: nullable(Address),
  to: Type.Array(Address),
  cc: Type.Array(Address),
  receivedAt: Instant,
  sentAt: nullable(Instant),
  preview: Type.String(),
  size: Type.Integer(),
  hasAttachment: Type.Boolean(),
  conversation: ConversationRef,
  bodyToken: described("Changes when the content does, and not otherwise.", Type.String()),
  attachmentToken: described("Changes when the attachments do, and not otherwise.", Type.String()),
};

export const MessageSummaryState = named(
  "MessageSummaryState",
  "A message as lists and events show it.",
  strict(summaryFields),
);
export type MessageSummaryState = Static<typeof MessageSummaryState>;

const AttachmentState = named(
  "AttachmentState",
  "An attachment or inline part of a message.",
  strict({
    id: Id,
    filename: nullable(Type.String()),
    contentType: Type.String(),
    size: described("In bytes; an estimate until a large message has been downloaded.", Type.Integer()),
    inline: Type.Boolean(),
    contentId: described("What `cid:` addresses in the HTML refer to.", nullable(Type.String())),
  }),
);

export const MessageDetailState = named(
  "MessageDetailState",
  "One opened message.",
  strict({
    ...summaryFields,
    internetMessageId: nullable(Type.String()),
    replyTo: Type.Array(Address),
    bcc: Type.Array(Address),
    headers: Type.Array(strict({ name: Type.String(), value: Type.String() })),
    body: strict({
      text: described("Derived from the HTML where the message has no plain part.", Type.String()),
      html: described("Sanitized: it runs nothing and loads nothing.", nullable(Type.String())),
    }),
    attachments: Type.Array(AttachmentState),
  }),
);
export type MessageDetailState = Static<typeof MessageDetailState>;

export const MessageReading = named(
  "MessageReading",
  "A message for programs to read.",
  strict({
    message: MessageSummaryState,
    text: described("Plain text with links kept, without quoted history, signature or hidden text.", Type.String()),
    attachments: Type.Array(AttachmentState),
  }),
);
export type MessageReading = Static<typeof MessageReading>;

const envelopeFields = {
  ...conversationRefFields,
  accountId: Id,
  subject: Type.String(),
  participants: described("The senders, in order of their first message.", Type.Array(Address)),
  messageCount: Type.Integer(),
  unreadCount: Type.Integer(),
  keywords: described("Those that any of its messages has, sorted.", Type.Array(Type.String())),
  latest: MessageSummaryState,
};

export const ConversationEnvelope = named(
  "ConversationEnvelope",
  "One row of a conversation list.",
  strict(envelopeFields),
);
export type ConversationEnvelope = Static<typeof ConversationEnvelope>;

export const ConversationView = named(
  "ConversationView",
  "A conversation with its messages from every mailbox, oldest first.",
  strict({ ...envelopeFields, messages: Type.Array(MessageSummaryState) }),
);
export type ConversationView = Static<typeof ConversationView>;

export const TagUse = named(
  "TagUse",
  "A tag and how many messages carry it.",
  strict({ name: Type.String(), totalMessages: Type.Integer() }),
);
export type TagUse = Static<typeof TagUse>;

export const Keyword = Type.String({
  maxLength: MAX_KEYWORD_LENGTH,
  pattern: "^(?=\\S)[^\\p{Cc}\\p{Cs}]+(?<=\\S)$",
  description: "`$seen`, `$flagged`, `$answered` or a tag. Case does not matter; spaces and accents are allowed.",
});
