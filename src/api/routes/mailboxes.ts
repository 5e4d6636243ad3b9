import Type from "typebox";
import { MailboxState } from "../../model/mailbox.ts";
import { MutationState } from "../../model/mutation.ts";
import { listOf } from "../../model/page.ts";
import { described, Id, Name, nullable, strict } from "../../model/schema.ts";
import { listWith, MAILBOX, mutationOf } from "../examples.ts";
import { clientMutationId } from "../parameters.ts";
import { ANY_MAIL, onAccount } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";
import { appendRoute } from "./append.ts";

const parentId = Type.Optional(described("Null is the top level.", nullable(Id)));
const accepted = { status: 202, result: MutationState } as const;

export const mailboxRoutes: RouteGroup = {
  name: "Mailboxes",
  description: "An account's folders or labels. Changes to them are commands.",
  routes: [
    route({
      operationId: "listMailboxes",
      method: "GET",
      path: "/accounts/{accountId}/mailboxes",
      summary: "List mailboxes",
      description: "The whole tree, with roles and counts.",
      access: onAccount("read", ANY_MAIL),
      result: listOf(MailboxState),
      example: listWith(MAILBOX),
      local: true,
      handle: ({ runtime, grant, params }) => runtime.listMailboxes(grant, params.accountId),
    }),
    route({
      operationId: "createMailbox",
      method: "POST",
      path: "/accounts/{accountId}/mailboxes",
      summary: "Create a mailbox",
      description: "The new mailbox's id is the mutation's `entityId`, and can be used at once.",
      access: onAccount("manage"),
      body: strict({ name: Name, parentId, clientMutationId }),
      bodyExample: { name: "Receipts" },
      ...accepted,
      example: mutationOf("mailbox.create", MAILBOX.id),
      handle: ({ runtime, grant, params, body: { clientMutationId, ...fields } }) =>
        runtime.commandMailbox(grant, { ...params, clientMutationId }, { kind: "mailbox.create", ...fields }),
    }),
    route({
      operationId: "renameMailbox",
      method: "PATCH",
      path: "/accounts/{accountId}/mailboxes/{mailboxId}",
      summary: "Rename or move a mailbox",
      description: "It keeps its id, its mail and its subfolders.",
      access: onAccount("manage", { mailboxId: "path" }),
      body: strict({ name: Type.Optional(Name), parentId, clientMutationId }),
      bodyExample: { name: "Old receipts" },
      ...accepted,
      example: mutationOf("mailbox.rename", MAILBOX.id),
      handle: ({ runtime, grant, params: { accountId, mailboxId }, body: { clientMutationId, ...fields } }) =>
        runtime.commandMailbox(
          grant,
          { accountId, clientMutationId },
          { kind: "mailbox.rename", mailboxId, ...fields },
        ),
    }),
    route({
      operationId: "deleteMailbox",
      method: "DELETE",
      path: "/accounts/{accountId}/mailboxes/{mailboxId}",
      summary: "Delete a mailbox",
      description:
        "Refused if it has subfolders, or if it holds mail, here or on the server, and `deleteMessages` is not set.",
      access: onAccount("manage", { mailboxId: "path" }),
      query: {
        deleteMessages: Type.Optional(
          described("Also delete the mail in it, for good. Needs the `delete` action.", Type.Boolean()),
        ),
        clientMutationId,
      },
      ...accepted,
      example: mutationOf("mailbox.delete", MAILBOX.id),
      handle: ({ runtime, grant, params: { accountId, mailboxId }, query: { clientMutationId, ...fields } }) =>
        runtime.commandMailbox(
          grant,
          { accountId, clientMutationId },
          { kind: "mailbox.delete", mailboxId, ...fields },
        ),
    }),
    appendRoute,
  ],
};
