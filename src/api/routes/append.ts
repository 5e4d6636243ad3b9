import Type, { type Static } from "typebox";
import type { AppendedMessage } from "../../model/commands.ts";
import { ApiError, invalidField } from "../../model/errors.ts";
import { MAX_APPEND_BATCH, MAX_KEYWORDS, MAX_MESSAGE_BYTES } from "../../model/limits.ts";
import { Keyword } from "../../model/message.ts";
import { AppendResult } from "../../model/mutation.ts";
import { described, Id, Instant, strict } from "../../model/schema.ts";
import { validator } from "../../model/validate.ts";
import { MESSAGE, mutationOf } from "../examples.ts";
import { clientMutationId } from "../parameters.ts";
import { onAccount } from "../perimeter/access.ts";
import { type Route, route } from "../route.ts";

const placement = {
  keywords: Type.Optional(described("Its flags and tags.", Type.Array(Keyword, { maxItems: MAX_KEYWORDS }))),
  receivedAt: Type.Optional(described("The present moment by default.", Instant)),
};

const BatchLine = strict({
  base64: Type.String(),
  mailboxIds: Type.Optional(Type.Array(Id, { minItems: 1, maxItems: 100 })),
  ...placement,
});
const checkLine = validator(BatchLine, "field");

function* linesOf(body: Buffer): Generator<string> {
  for (let start = 0; start < body.length; ) {
    const end = body.indexOf("\n", start) + 1 || body.length;
    yield body.toString("utf8", start, end).trim();
    start = end;
  }
}

function parseBatch(body: Buffer): (Omit<Static<typeof BatchLine>, "base64"> & { bytes: Uint8Array })[] {
  const lines: ReturnType<typeof parseBatch> = [];
  let number = 0;
  for (const text of linesOf(body)) {
    number += 1;
    if (text === "") continue;
    if (lines.length === MAX_APPEND_BATCH)
      throw new ApiError("too_large", `A batch can have at most ${MAX_APPEND_BATCH} messages.`);
    try {
      const { base64, ...fields } = checkLine(JSON.parse(text)) as Static<typeof BatchLine>;
      const bytes = Buffer.from(base64, "base64");
      // Node skips what is not base64, which would store a damaged message.
      if (bytes.length !== Buffer.byteLength(base64, "base64")) throw invalidField("base64", "is not base64");
      lines.push({ ...fields, bytes });
    } catch (error) {
      throw new ApiError(
        "invalid_request",
        `Line ${number}: ${error instanceof ApiError ? error.message : "This is not JSON."}`,
        { line: number },
      );
    }
  }
  return lines;
}

export const appendRoute: Route = route({
  operationId: "appendMessages",
  method: "POST",
  path: "/accounts/{accountId}/mailboxes/{mailboxId}/messages",
  summary: "Add messages to a mailbox",
  description:
    "Stores one message, or a batch as one mutation. A message that the account already has is not stored twice.",
  access: onAccount("manage", { mailboxId: "path" }),
  query: { ...placement, clientMutationId },
  upload: {
    "message/rfc822": {
      description: "One message.",
      example: "From: me@example.org\r\nSubject: A note\r\n\r\nText.\r\n",
    },
    "application/x-ndjson": {
      description:
        "One `{base64, keywords?, receivedAt?, mailboxIds?}` on each line. `mailboxIds` replaces the mailbox in the path.",
      example: '{"base64":"U3ViamVjdDogSGkNCg0K","keywords":["$seen"]}\n',
    },
  },
  bodyLimit: Math.ceil(MAX_MESSAGE_BYTES * 1.4),
  status: 202,
  result: AppendResult,
  example: { ...mutationOf("append"), messages: [{ id: MESSAGE.id, isNew: true }] },
  handle: ({ runtime, grant, params: { accountId, mailboxId }, query, body, headers }) => {
    const bytes = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
    const lines: ReturnType<typeof parseBatch> = /^application\/x-ndjson/i.test(String(headers["content-type"]))
      ? parseBatch(bytes)
      : [{ bytes }];
    const messages = lines.map(
      ({
        bytes,
        mailboxIds = [mailboxId],
        keywords = query.keywords ?? [],
        receivedAt = query.receivedAt,
      }): AppendedMessage => {
        return {
          bytes,
          mailboxIds,
          keywords,
          receivedAt: receivedAt === undefined ? null : Date.parse(receivedAt) || 0,
        };
      },
    );
    return runtime.appendMessages(grant, { accountId, clientMutationId: query.clientMutationId }, messages);
  },
});
