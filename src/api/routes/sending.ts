import Type from "typebox";
import { compositionFields, ReplyContext, ReplyMode, sendFields } from "../../model/compose.ts";
import { MAX_OUTGOING_BYTES } from "../../model/limits.ts";
import { MutationState } from "../../model/mutation.ts";
import { described, named, strict } from "../../model/schema.ts";
import { MESSAGE, mutationOf } from "../examples.ts";
import { clientMutationId } from "../parameters.ts";
import { ANY_MAIL, onAccount, onMessage } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";
import { IDENTITY } from "./identities.ts";

const ANSWER = {
  to: [{ name: "Billing", email: "billing@example.com" }],
  subject: `Re: ${MESSAGE.subject}`,
  text: "Paid today.",
  inReplyTo: MESSAGE.id,
};

const command = { status: 202, result: MutationState } as const;
const composing = { ...command, bodyLimit: Math.ceil(MAX_OUTGOING_BYTES * 1.1), bodyExample: ANSWER };
const DraftBody = named("Draft", "A draft's whole content.", strict({ ...compositionFields, clientMutationId }));

export const sendingRoutes: RouteGroup = {
  name: "Sending",
  description: "Drafts, replies and sending. A message keeps one id from its first save to its place in Sent.",
  routes: [
    route({
      operationId: "getReplyContext",
      method: "GET",
      path: "/accounts/{accountId}/messages/{messageId}/reply-context",
      summary: "Start a reply or forward",
      description: "The recipients, identity, subject, quoted text and threading. It changes nothing.",
      access: onMessage("read"),
      query: { mode: Type.Optional(described("`reply` by default.", ReplyMode)) },
      result: ReplyContext,
      example: {
        ...ANSWER,
        identityId: IDENTITY.id,
        cc: [],
        text: `\n\nOn Sat, 02 Jan 2027 09:30 UTC, Billing <billing@example.com> wrote:\n> ${MESSAGE.preview}\n`,
        html: null,
        headers: ["In-Reply-To", "References"].map((name) => ({ name, value: "<december@example.com>" })),
        attachments: [],
      },
      handle: ({ runtime, grant, params, query }) => runtime.getReplyContext(grant, params, query.mode ?? "reply"),
    }),
    route({
      ...composing,
      operationId: "createDraft",
      method: "POST",
      path: "/accounts/{accountId}/drafts",
      summary: "Save a new draft",
      description: "Stores it in the server's Drafts folder. `entityId` is its message id.",
      access: onAccount("draft", ANY_MAIL),
      body: DraftBody,
      example: mutationOf("draft.create"),
      handle: ({ runtime, grant, params, body: { clientMutationId, ...fields } }) =>
        runtime.saveDraft(grant, { ...params, clientMutationId }, null, fields),
    }),
    route({
      ...composing,
      operationId: "updateDraft",
      method: "PUT",
      path: "/accounts/{accountId}/drafts/{messageId}",
      summary: "Replace a draft",
      description:
        "It keeps its id and gets a new `bodyToken`. A draft that the token did not write needs `delete` too.",
      access: onAccount("draft", ANY_MAIL),
      body: DraftBody,
      example: mutationOf("draft.update"),
      handle: ({ runtime, grant, params: { accountId, messageId }, body: { clientMutationId, ...fields } }) =>
        runtime.saveDraft(grant, { accountId, clientMutationId }, messageId, fields),
    }),
    route({
      ...command,
      operationId: "deleteDraft",
      method: "DELETE",
      path: "/accounts/{accountId}/drafts/{messageId}",
      summary: "Discard a draft",
      description: "This is permanent. A draft that the token did not write needs `delete` too.",
      access: onAccount("draft", ANY_MAIL),
      query: { clientMutationId },
      example: mutationOf("draft.delete"),
      handle: ({ runtime, grant, params: { accountId, messageId }, query: { clientMutationId } }) =>
        runtime.removeDraft(grant, { accountId, clientMutationId }, messageId),
    }),
    route({
      ...composing,
      operationId: "sendMessage",
      method: "POST",
      path: "/accounts/{accountId}/send",
      summary: "Send",
      description:
        "Sends a new message, or with `draftId` and `bodyToken` a draft exactly as it was reviewed. `entityId` is the id that it has in Sent, or in Drafts if it does not go. `failures` names the recipients that were refused.",
      access: onAccount("send", ANY_MAIL),
      body: named("Send", "A message to send, or a draft.", strict({ ...sendFields, clientMutationId })),
      example: { ...mutationOf("send"), sendAt: null },
      handle: ({ runtime, grant, params, body: { clientMutationId, ...request } }) =>
        runtime.send(grant, { ...params, clientMutationId }, request),
    }),
    route({
      operationId: "unsubscribe",
      method: "POST",
      path: "/accounts/{accountId}/messages/{messageId}/unsubscribe",
      summary: "Unsubscribe with one click",
      description:
        "Posts to the list's HTTPS address (RFC 8058). A message that offers none, or one on a private network, gives a 409.",
      access: onMessage("send"),
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.unsubscribe(grant, params),
    }),
  ],
};
