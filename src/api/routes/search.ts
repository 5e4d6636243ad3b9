import Type from "typebox";
import { Address } from "../../model/address.ts";
import { TagUse } from "../../model/message.ts";
import { listOf, MessagePage } from "../../model/page.ts";
import { listWith, MESSAGE, pageWith } from "../examples.ts";
import { accountId, mailboxId, mailPaging, messageId, q } from "../parameters.ts";
import { type RouteGroup, route } from "../route.ts";

export const searchRoutes: RouteGroup = {
  name: "Search",
  description: "Finding mail across all accounts.",
  routes: [
    route({
      operationId: "search",
      method: "GET",
      path: "/search",
      summary: "Search",
      description: "Mail that is only in Trash or Junk is left out, unless `mailboxId` or `in:` names that mailbox.",
      access: {
        action: "read",
        mode: "filter",
        accountId: "query",
        mailboxId: "query",
        messageId: "query",
        query: "runtime",
      },
      query: { q, accountId, mailboxId, messageId, ...mailPaging },
      result: MessagePage,
      example: pageWith(MESSAGE, { kind: "search", q: "invoice" }),
      local: true,
      handle: ({ runtime, grant, query }) => runtime.pageMessages(grant, "search", query),
    }),
    route({
      operationId: "listTags",
      method: "GET",
      path: "/tags",
      summary: "List the tags in use",
      description: "Each tag that some message carries, by name. Keywords that start with `$` are not tags.",
      access: { action: "read", mode: "filter", accountId: "query", mailboxId: "query", query: "runtime" },
      query: { accountId, mailboxId },
      result: listOf(TagUse),
      example: listWith({ name: "to do", totalMessages: 4 }),
      local: true,
      handle: ({ runtime, grant, query }) => runtime.listTags(grant, query),
    }),
    route({
      operationId: "completeAddress",
      method: "GET",
      path: "/addresses",
      summary: "Complete an address",
      description: "People from the stored mail, with those whom the user writes to most coming first.",
      access: { action: "read", mode: "filter", accountId: "query" },
      query: {
        q: Type.Optional(Type.String({ maxLength: 320, description: "The start of a name or an address." })),
        accountId,
        limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 100, description: "10 by default." })),
      },
      result: listOf(Address),
      example: listWith({ name: "Billing", email: "billing@example.com" }),
      local: true,
      handle: ({ runtime, grant, query }) => runtime.completeAddress(grant, query),
    }),
  ],
};
