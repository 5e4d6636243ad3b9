import Type, { type TProperties } from "typebox";
import type { MessageCommand, Selection } from "../../model/commands.ts";
import type { Action } from "../../model/grant.ts";
import { MAX_BULK_MESSAGES, MAX_KEYWORDS } from "../../model/limits.ts";
import { Keyword } from "../../model/message.ts";
import { MutationState } from "../../model/mutation.ts";
import { described, Id, strict } from "../../model/schema.ts";
import { MAILBOX, MESSAGE, mutationOf } from "../examples.ts";
import { clientMutationId } from "../parameters.ts";
import { ANY_MAIL, onAccount, onMessage } from "../perimeter/access.ts";
import { type Route, type RouteGroup, type RouteRequest, route } from "../route.ts";

const keywords = Type.Optional(Type.Array(Keyword, { maxItems: MAX_KEYWORDS }));
const mailboxIds = Type.Optional(Type.Array(Id, { maxItems: 100 }));
const fromMailboxId = Type.Optional(
  described("Only the copy in this mailbox. Needed where the message has copies in several folders.", Id),
);

const selection = {
  messageIds: Type.Optional(Type.Array(Id, { maxItems: MAX_BULK_MESSAGES })),
  conversationIds: Type.Optional(Type.Array(Id, { maxItems: MAX_BULK_MESSAGES })),
  q: Type.Optional(
    Type.String({ pattern: "\\S", description: "All messages that match this search. Needs the `read` action too." }),
  ),
};

type Command = {
  readonly kind: MessageCommand["kind"];
  readonly operationIds: readonly [single: string, bulk: string];
  readonly action: Action;
  readonly summary: string;
  readonly description: string;
  readonly fields: TProperties;
  readonly example: object;
};

const COMMANDS: readonly Command[] = [
  {
    kind: "keywords",
    operationIds: ["changeKeywords", "bulkChangeKeywords"],
    action: "tag",
    summary: "Change flags and tags",
    description: "Adds and removes keywords, and leaves the others as they are.",
    fields: { add: keywords, remove: keywords },
    example: { add: ["$seen", "to do"] },
  },
  {
    kind: "move",
    operationIds: ["moveMessage", "bulkMove"],
    action: "move",
    summary: "Move",
    description: "A message keeps its id. Moving to Trash or Junk needs the `delete` action too.",
    fields: { toMailboxId: Id, fromMailboxId },
    example: { toMailboxId: MAILBOX.id },
  },
  {
    kind: "mailboxes",
    operationIds: ["changeMailboxes", "bulkChangeMailboxes"],
    action: "move",
    summary: "Copy or label",
    description: "Adds and removes mailboxes. It never removes a message's last one.",
    fields: { add: mailboxIds, remove: mailboxIds },
    example: { add: [MAILBOX.id] },
  },
  {
    kind: "destroy",
    operationIds: ["destroyMessage", "bulkDestroy"],
    action: "delete",
    summary: "Delete for good",
    description: "This is permanent. To delete as a mail app does, move to Trash.",
    fields: { fromMailboxId },
    example: { fromMailboxId: MAILBOX.id },
  },
];

/** Each command has one route for a single message and one for many. */
function routesOf({ kind, operationIds, action, summary, description, fields, example }: Command): Route[] {
  const handle = ({
    runtime,
    grant,
    params,
    body,
  }: RouteRequest<{ accountId: string; messageId?: string }>): Promise<MutationState> => {
    const { accountId, messageId } = params;
    const { clientMutationId, messageIds, conversationIds, q, ...given } = body as Selection & {
      clientMutationId?: string;
    };
    return runtime.commandMessages(grant, { accountId, clientMutationId }, { kind, ...given } as MessageCommand, {
      messageId,
      messageIds,
      conversationIds,
      q,
    });
  };
  const shared = { method: "POST", status: 202, result: MutationState, handle } as const;
  return [
    route({
      ...shared,
      operationId: operationIds[0],
      path: `/accounts/{accountId}/messages/{messageId}/${kind}`,
      summary,
      description,
      access: onMessage(action),
      body: strict({ ...fields, clientMutationId }),
      bodyExample: example,
      example: mutationOf(kind),
    }),
    route({
      ...shared,
      operationId: operationIds[1],
      path: `/accounts/{accountId}/bulk/${kind}`,
      summary: `${summary}, in bulk`,
      description: `${description} Give one of \`messageIds\`, \`conversationIds\` and \`q\`. One message that is refused refuses all.`,
      access: onAccount(action, ANY_MAIL),
      body: strict({ ...fields, ...selection, clientMutationId }),
      bodyExample: { ...example, messageIds: [MESSAGE.id] },
      example: mutationOf(kind, null),
    }),
  ];
}

export const commandRoutes: RouteGroup = {
  name: "Commands",
  description: "Changing mail. A command shows at once, online or not, and settles when the provider has answered.",
  routes: COMMANDS.flatMap(routesOf),
};
