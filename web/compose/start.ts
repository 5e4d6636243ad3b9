/** Each of these opens the editor before it fetches anything, so that the next key pressed is writing and no shortcut. */

import { ConnectionError } from "../../src/client/index.ts";
import { notFound } from "../../src/model/errors.ts";
import { client, replica } from "../app/daemon.ts";
import { mailboxById } from "../app/mailboxes.ts";
import { currentPlace, show } from "../app/place.ts";
import { preferences } from "../app/preferences.ts";
import { queries } from "../app/queries.ts";
import { detailQuery } from "../thread/content.ts";
import { messagesOf, type Target } from "../triage/carry-out.ts";
import type { Message } from "../triage/plan.ts";
import { textToHtml } from "./conversion.ts";
import { type AddressField, type Draft, fieldOf, filesOf, signatureOf } from "./draft.ts";
import { readIdentities } from "./identities.ts";
import { parseRecipients, type Recipient } from "./recipients.ts";
import { keyOf, Session } from "./session.ts";
import { register } from "./sessions.ts";

type Mode = "reply" | "reply-all" | "forward";

const RETRY_MS = 1000;

/** A reply that is begun while the daemon is away still gets its recipients and threading. */
async function untilAnswered<Result>(read: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof ConnectionError)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function begin(accountId: string, fields: Partial<Draft>): Session {
  const nobody = fieldOf([]);
  const isPlain = preferences.getSnapshot().plainText;
  const blank = { to: nobody, cc: nobody, bcc: nobody, subject: "", isPlain, body: "", trailer: null, files: [] };
  const key = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) as string;
  return register(
    new Session(key, { draft: { accountId, ...blank, isAnswer: false, threading: {}, ...fields }, saved: null }, false),
  );
}

/** The account whose mailbox is in view, or else the first that has a server. */
function likelyAccountId(): string {
  const { view } = currentPlace();
  const { accounts } = replica.getSnapshot();
  const inView = view.kind === "mailbox" ? mailboxById(view.id)?.accountId : undefined;
  return inView ?? (accounts.find(({ provider }) => provider.kind !== "local") ?? accounts[0])?.id ?? "";
}

/** Starts a new message from a `mailto:` address (RFC 6068). */
export function writeTo(mailto = "mailto:", accountId = likelyAccountId()): void {
  const [, path = "", query = ""] = /^mailto:([^?]*)\??(.*)$/is.exec(mailto) ?? [];
  // Unlike in a form, a plus is a plus.
  const pairs = [...new URLSearchParams(`to=${path}&${query}`.replaceAll("+", "%2B"))];
  const given = (wanted: string): string =>
    pairs.flatMap(([name, value]) => (name.toLowerCase() === wanted ? value : [])).join(", ");
  const [to, cc, bcc] = ["to", "cc", "bcc"].map((name) => fieldOf(parseRecipients(given(name))));
  const body = preferences.getSnapshot().plainText ? given("body") : textToHtml(given("body"));
  const session = begin(accountId, { to, cc, bcc, subject: given("subject"), body });
  session.prepare(
    untilAnswered(() => readIdentities(accountId)).then(
      ([identity]) =>
        (draft) =>
          identity && !draft.identityId ? { identityId: identity.id, trailer: signatureOf(identity) } : {},
    ),
  );
  show({ draftKey: session.key });
}

export function answer(message: Message, mode: Mode): void {
  beginAnswer({ accountId: message.accountId, ...message.conversation }, async () => message, mode);
}

/** For a conversation whose messages have not come yet. */
export function answerLatest(conversation: Target, mode: Mode): void {
  const readLatest = async (): Promise<Message> => {
    const latest = (await messagesOf([conversation])).flat().findLast(({ keywords }) => !keywords.includes("$draft"));
    if (!latest) throw notFound("message to answer");
    return latest;
  };
  beginAnswer(conversation, readLatest, mode);
}

function beginAnswer(
  { accountId, conversationId }: Omit<Target, "messageCount">,
  readMessage: () => Promise<Message>,
  mode: Mode,
): void {
  const session = begin(accountId, { isAnswer: mode !== "forward" });
  const fetchContext = async (): Promise<(draft: Draft) => Partial<Draft>> => {
    const message = await readMessage();
    const [context, detail] = await Promise.all([
      client.get("/v1/accounts/{accountId}/messages/{messageId}/reply-context", {
        path: { accountId, messageId: message.id },
        query: { mode },
      }),
      queries.fetchQuery(detailQuery(message)),
    ]);
    const { identityId, inReplyTo, headers, text, html } = context;
    const wanted = context.attachments.map(({ attachmentId }) => attachmentId);
    const parts = await filesOf(
      detail,
      detail.attachments.filter(({ id }) => wanted.includes(id)),
    );
    const files = parts.filter(({ cid }) => cid || mode === "forward");
    const before = (field: AddressField, first: Recipient[]): AddressField => ({
      ...field,
      recipients: [...first, ...field.recipients],
    });
    return (draft) => ({
      identityId: draft.identityId ?? identityId,
      to: before(draft.to, context.to),
      cc: before(draft.cc, context.cc),
      subject: draft.subject || context.subject,
      trailer: { text: text.trimStart(), html: html?.replace(/^<p><br><\/p>/, "") ?? null },
      files: [...files, ...draft.files],
      threading: { inReplyTo, headers },
    });
  };
  session.prepare(untilAnswered(fetchContext));
  show({ conversationId, draftKey: session.key });
}

export function editDraft({ accountId, id, conversation }: Message, isInThread: boolean): void {
  const conversationId = isInThread ? conversation.conversationId : undefined;
  show({ conversationId, draftKey: keyOf({ accountId, messageId: id }) }, { replace: !isInThread });
}
