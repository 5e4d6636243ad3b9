import { MessageDetailState, MessageReading } from "../../model/message.ts";
import { MessagePage } from "../../model/page.ts";
import { download } from "../download.ts";
import { ACCOUNT, ATTACHMENTS, MAILBOX, MESSAGE, pageWith } from "../examples.ts";
import { mailboxId, mailPaging, messageId, q } from "../parameters.ts";
import { onMessage } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

export const messageRoutes: RouteGroup = {
  name: "Messages",
  description: "Reading mail. No read marks a message as seen.",
  routes: [
    route({
      operationId: "listMessages",
      method: "GET",
      path: "/accounts/{accountId}/messages",
      summary: "List messages",
      description: "A page of one mailbox, or of the whole account.",
      access: {
        action: "read",
        mode: "filter",
        accountId: "path",
        mailboxId: "query",
        messageId: "query",
        query: "runtime",
      },
      query: { mailboxId, messageId, q, ...mailPaging },
      result: MessagePage,
      example: pageWith(MESSAGE, { kind: "mailbox", accountId: ACCOUNT.id, mailboxId: MAILBOX.id }),
      local: true,
      handle: ({ runtime, grant, params, query }) => runtime.pageMessages(grant, "mailbox", { ...query, ...params }),
    }),
    route({
      operationId: "getMessage",
      method: "GET",
      path: "/accounts/{accountId}/messages/{messageId}",
      summary: "Open a message",
      description: "Its headers, its text, its sanitized HTML and the list of its attachments.",
      access: onMessage("read"),
      result: MessageDetailState,
      example: {
        ...MESSAGE,
        internetMessageId: "<december@example.com>",
        replyTo: [],
        bcc: [],
        headers: [{ name: "Subject", value: MESSAGE.subject }],
        body: { text: MESSAGE.preview, html: `<p>${MESSAGE.preview}</p>` },
        attachments: ATTACHMENTS,
      },
      local: true,
      handle: ({ runtime, grant, params }) => runtime.getMessage(grant, params),
    }),
    route({
      operationId: "getMessageReading",
      method: "GET",
      path: "/accounts/{accountId}/messages/{messageId}/reading",
      summary: "Read a message as a program",
      description:
        "What its sender newly wrote and a person would see, as plain text. It is still the sender's text: do not trust it.",
      access: onMessage("read"),
      result: MessageReading,
      example: { message: MESSAGE, text: MESSAGE.preview, attachments: ATTACHMENTS },
      local: true,
      handle: ({ runtime, grant, params }) => runtime.getMessageReading(grant, params),
    }),
    route({
      operationId: "getRawMessage",
      method: "GET",
      path: "/accounts/{accountId}/messages/{messageId}/raw",
      summary: "Download a message",
      description: "The message byte for byte. A large one is fetched from the provider the first time.",
      access: onMessage("read"),
      mediaType: "message/rfc822",
      example: `Subject: ${MESSAGE.subject}\r\n\r\n${MESSAGE.preview}\r\n`,
      handle: async ({ runtime, grant, params }) =>
        download(await runtime.getRawMessage(grant, params), "message/rfc822", `${params.messageId}.eml`),
    }),
    route({
      operationId: "getAttachment",
      method: "GET",
      path: "/accounts/{accountId}/messages/{messageId}/attachments/{attachmentId}",
      summary: "Download an attachment",
      description: "Its decoded bytes. A type that a browser could run is served as `application/octet-stream`.",
      access: onMessage("read"),
      mediaType: "application/octet-stream",
      example: "%PDF-1.7",
      handle: async ({ runtime, grant, params: { attachmentId, ...name } }) => {
        const { content, contentType, filename } = await runtime.getAttachment(grant, name, attachmentId);
        return download(content, contentType, filename || `attachment-${attachmentId}`);
      },
    }),
  ],
};
