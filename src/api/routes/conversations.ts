import Type from "typebox";
import { ConversationEnvelope, ConversationView } from "../../model/message.ts";
import { ConversationPage } from "../../model/page.ts";
import { described, Id } from "../../model/schema.ts";
import { ENVELOPE, MAILBOX, MESSAGE, pageWith } from "../examples.ts";
import { accountId, mailboxId, mailPaging, q } from "../parameters.ts";
import { type RouteGroup, route } from "../route.ts";

const oneConversation = {
  method: "GET",
  access: { action: "read", mode: "gate", accountId: "runtime" },
  local: true,
  etag: ({ conversationToken }: ConversationEnvelope): string => conversationToken,
} as const;

export const conversationRoutes: RouteGroup = {
  name: "Conversations",
  description: "Threads. They span mailboxes, so a token that is limited to some mail cannot read them.",
  routes: [
    route({
      operationId: "listConversations",
      method: "GET",
      path: "/conversations",
      summary: "List conversations",
      description: "Those with a message that matches. Each envelope covers the whole conversation.",
      access: { action: "read", mode: "filter", accountId: "query" },
      query: {
        accountId,
        mailboxId,
        smartMailboxId: Type.Optional(described("Only this smart mailbox.", Id)),
        q,
        ...mailPaging,
      },
      result: ConversationPage,
      example: {
        ...pageWith(ENVELOPE, { kind: "conversations", mailboxId: MAILBOX.id }),
        placedAt: [MESSAGE.receivedAt],
      },
      local: true,
      handle: ({ runtime, grant, query }) => runtime.pageConversations(grant, query),
    }),
    route({
      ...oneConversation,
      operationId: "getConversation",
      path: "/conversations/{id}",
      summary: "Open a conversation",
      description: "Its messages from every mailbox, the user's own replies included. Its token is the ETag.",
      result: ConversationView,
      example: { ...ENVELOPE, messages: [MESSAGE] },
      handle: ({ runtime, grant, params }) => runtime.getConversation(grant, params.id),
    }),
    route({
      ...oneConversation,
      operationId: "getConversationEnvelope",
      path: "/conversations/{id}/envelope",
      summary: "Read a conversation's envelope",
      description: "One row of a conversation list. Its token is the ETag.",
      result: ConversationEnvelope,
      example: ENVELOPE,
      handle: ({ runtime, grant, params }) => runtime.getConversationEnvelope(grant, params.id),
    }),
  ],
};
