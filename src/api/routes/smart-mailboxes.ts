import Type from "typebox";
import { CountedSmartMailbox, SmartMailboxState } from "../../model/mailbox.ts";
import { listOf, MessagePage } from "../../model/page.ts";
import { Name, strict } from "../../model/schema.ts";
import { listWith, MESSAGE, pageWith, SMART_MAILBOX } from "../examples.ts";
import { accountId, mailPaging, q } from "../parameters.ts";
import { MANAGE_DAEMON } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

/** SQLite would give half a surrogate pair back changed. */
const Query = Type.String({ pattern: "^(?=\\s*\\S)\\P{Cs}+$" });
const counted = { ...SMART_MAILBOX, unreadMessages: 1 };
const reading = { method: "GET", access: { action: "read", mode: "filter", accountId: "query" }, local: true } as const;

export const smartMailboxRoutes: RouteGroup = {
  name: "Smart mailboxes",
  description: "Saved searches across accounts. `inbox`, `unread` and `flagged` are built in.",
  routes: [
    route({
      ...reading,
      operationId: "listSmartMailboxes",
      path: "/smart-mailboxes",
      summary: "List smart mailboxes",
      description: "The built-in ones and the saved ones, each with its unread count.",
      query: { accountId },
      result: listOf(CountedSmartMailbox),
      example: listWith(counted),
      handle: ({ runtime, grant, query }) => runtime.listSmartMailboxes(grant, query.accountId),
    }),
    route({
      ...reading,
      operationId: "getSmartMailbox",
      path: "/smart-mailboxes/{id}",
      summary: "Read a smart mailbox",
      description: "Its name, its query and its unread count.",
      query: { accountId },
      result: CountedSmartMailbox,
      example: counted,
      handle: ({ runtime, grant, params, query }) => runtime.getSmartMailbox(grant, params.id, query.accountId),
    }),
    route({
      ...reading,
      operationId: "listSmartMailboxMessages",
      path: "/smart-mailboxes/{id}/messages",
      summary: "List a smart mailbox's messages",
      description: "A page of what its query matches, narrowed by `q` if given.",
      query: { accountId, q, ...mailPaging },
      result: MessagePage,
      example: pageWith(MESSAGE, { kind: "smartMailbox", smartMailboxId: SMART_MAILBOX.id }),
      handle: ({ runtime, grant, params, query }) =>
        runtime.pageMessages(grant, "smartMailbox", { ...query, smartMailboxId: params.id }),
    }),
    route({
      operationId: "createSmartMailbox",
      method: "POST",
      path: "/smart-mailboxes",
      summary: "Save a search",
      description: "The query is checked now, and evaluated on each read.",
      access: MANAGE_DAEMON,
      body: strict({ name: Name, query: Query }),
      bodyExample: { name: SMART_MAILBOX.name, query: SMART_MAILBOX.query },
      status: 201,
      result: SmartMailboxState,
      example: SMART_MAILBOX,
      handle: ({ runtime, grant, body }) => runtime.createSmartMailbox(grant, body),
    }),
    route({
      operationId: "changeSmartMailbox",
      method: "PATCH",
      path: "/smart-mailboxes/{id}",
      summary: "Change a smart mailbox",
      description: "A built-in one cannot be changed.",
      access: MANAGE_DAEMON,
      body: strict({ name: Type.Optional(Name), query: Type.Optional(Query) }),
      bodyExample: { name: SMART_MAILBOX.name },
      result: SmartMailboxState,
      example: SMART_MAILBOX,
      handle: ({ runtime, grant, params, body }) => runtime.changeSmartMailbox(grant, params.id, body),
    }),
    route({
      operationId: "removeSmartMailbox",
      method: "DELETE",
      path: "/smart-mailboxes/{id}",
      summary: "Delete a smart mailbox",
      description: "No mail is touched.",
      access: MANAGE_DAEMON,
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.removeSmartMailbox(grant, params.id),
    }),
  ],
};
