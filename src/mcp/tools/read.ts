import Type, { type Static, type TObject } from "typebox";
import type { Schemas } from "../../client/http.ts";
import { ApiError } from "../../model/errors.ts";
import { withoutInvisible } from "../../model/invisible.ts";
import { MAX_PAGE_SIZE } from "../../model/limits.ts";
import { described, nullable, strict } from "../../model/schema.ts";
import type { Message, MessagePath, Session } from "../session.ts";
import { DEFAULT_CHARACTERS, maxCharacters, pageOf, textPageFields, textPaging } from "../text.ts";
import { READS_MAIL, tool } from "../tool.ts";
import {
  Attachments,
  attachmentsOf,
  MessageId,
  notice,
  noticeField,
  Person,
  personOf,
  readingsOf,
  rowFields,
  rowOf,
} from "../views.ts";

const PEOPLE_IN_MESSAGE = 100;
const PEOPLE_IN_DRAFT = 1000;
const MESSAGES_IN_PAGE = 20;

export const messageFields = {
  ...noticeField,
  ...rowFields,
  bcc: Type.Array(Person),
  replyTo: Type.Array(Person),
  attachments: Attachments,
  bodyToken: described("For `send_draft`. It changes with every edit.", Type.String()),
  ...textPageFields,
};

export type Opened = Static<TObject<typeof messageFields>>;
type Part = { readonly full?: boolean; readonly offset?: number; readonly maxCharacters?: number };

export const readMessage = tool({
  name: "read_message",
  title: "Read a message",
  description:
    "One message or draft: its headers, its attachments' ids, and what its sender newly wrote, without quoted history, signature or hidden text. It stays unread.",
  needs: ["read"],
  annotations: READS_MAIL,
  input: {
    messageId: MessageId,
    full: Type.Optional(
      described("The whole plain text instead, with history and signature. It may hold hidden text.", Type.Boolean()),
    ),
    ...textPaging,
  },
  output: messageFields,
  run: async (session, { messageId, ...part }) => openMessage(session, await session.locate(messageId), part),
});

/** The token and the headers are read before the text, so that an edit in between leaves the token stale. */
export async function openMessage(session: Session, path: MessagePath, part: Part): Promise<Opened> {
  const { client, signal } = session;
  const detail = await client.get("/v1/accounts/{accountId}/messages/{messageId}", { path, signal });
  const text = part.full
    ? withoutInvisible(detail.body.text)
    : (await client.get("/v1/accounts/{accountId}/messages/{messageId}/reading", { path, signal })).text;
  // Whoever reviews a draft must see everyone that it goes to.
  const people = detail.keywords.includes("$draft") ? PEOPLE_IN_DRAFT : PEOPLE_IN_MESSAGE;
  return {
    notice,
    ...(await rowOf(session, detail, people)),
    bcc: detail.bcc.slice(0, people).map(personOf),
    replyTo: detail.replyTo.slice(0, people).map(personOf),
    attachments: attachmentsOf(detail.attachments),
    bodyToken: detail.bodyToken,
    ...pageOf(text, part),
  };
}

export const readConversation = tool({
  name: "read_conversation",
  title: "Read a conversation",
  description:
    "A thread's messages from all mailboxes that you may read, oldest first, each with only what its sender newly wrote. Where a message has a `nextOffset`, `read_message` has the rest.",
  needs: ["read"],
  annotations: READS_MAIL,
  input: {
    id: described("A `conversationId`, or the `id` of any message in it.", MessageId),
    start: Type.Optional(
      Type.Integer({ description: "How many messages to skip: `nextStart` goes on, and -3 gives the last three." }),
    ),
    maxCharacters,
  },
  output: {
    ...noticeField,
    total: Type.Integer(),
    messages: Type.Array(strict({ ...rowFields, attachments: Attachments, ...textPageFields })),
    nextStart: nullable(Type.Integer()),
  },
  async run(session, { id, start = 0, maxCharacters = DEFAULT_CHARACTERS }) {
    const thread = await threadOf(session, id);
    let position = start < 0 ? Math.max(thread.length + start, 0) : start;
    let room = maxCharacters;
    const messages = [];
    for (const reading of await readingsOf(session, thread.slice(position, position + MESSAGES_IN_PAGE))) {
      if (reading) {
        const row = { ...(await rowOf(session, reading.message)), attachments: attachmentsOf(reading.attachments) };
        // A long message leaves room for the answers to it.
        const text = pageOf(reading.text, { maxCharacters: Math.floor(maxCharacters / Math.min(thread.length, 2)) });
        room -= JSON.stringify(row).length + text.untrustedText.length;
        if (room < 0 && messages.length > 0) break;
        messages.push({ ...row, ...text });
      }
      position += 1;
    }
    return { notice, total: thread.length, messages, nextStart: position < thread.length ? position : null };
  },
});

/** By search, which a token that is limited to some mail may use where the conversation routes are denied. */
async function threadOf({ client, scope, signal }: Session, id: string): Promise<Message[]> {
  const search = (q: string, paging: { limit: number; cursor?: string }): Promise<Schemas["MessagePage"]> =>
    client.get("/v1/search", { query: { ...scope, q: `${q} in:anywhere`, order: "asc", ...paging }, signal });
  const [named] = (await search(`id:"${id}"`, { limit: 1 })).items;
  const thread: Message[] = [];
  let cursor: string | undefined;
  do {
    const page = await search(`thread:"${named?.conversation.conversationId ?? id}"`, { limit: MAX_PAGE_SIZE, cursor });
    thread.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  if (thread.length === 0)
    throw new ApiError("not_found", `There is no conversation or message ${id} that you may read.`);
  return thread;
}
