import Type from "typebox";
import type { Schemas } from "../../client/http.ts";
import { sameName } from "../../client/names.ts";
import { ApiError } from "../../model/errors.ts";
import { described, nullable, strict } from "../../model/schema.ts";
import { compositionOf, identitiesOf, letterFields, People, recipientsOf } from "../composition.ts";
import { hasFailed, type Outcome, outcomeFields, outcomeOf } from "../outcome.ts";
import type { Session } from "../session.ts";
import { changes, tool } from "../tool.ts";
import { account, MessageId } from "../views.ts";
import { messageFields, type Opened, openMessage } from "./read.ts";

/** The agent has just written the text, and needs only its start to know the draft by. */
const ECHOED_CHARACTERS = 500;

const draftId = described("The draft's `id`.", MessageId);

const saving = {
  output: {
    draftId: Type.String(),
    ...outcomeFields,
    draft: described("As it was saved. Null if you may not read.", nullable(strict(messageFields))),
  },
  failed: hasFailed,
};

export const createDraft = tool({
  ...saving,
  name: "create_draft",
  title: "Draft a new message",
  description: "Saves a new message in Drafts, where the user can review and send it. Nothing is sent.",
  needs: ["draft"],
  annotations: changes({ destructive: false, idempotent: false, openWorld: false }),
  input: letterFields,
  async run(session, letter) {
    const accountId = await session.accountId(letter.account);
    const body = await compositionOf(session, accountId, letter);
    return saved(
      session,
      accountId,
      await session.client.post("/v1/accounts/{accountId}/drafts", { path: { accountId }, body }),
    );
  },
});

export const draftReply = tool({
  ...saving,
  name: "draft_reply",
  title: "Draft a reply or forward",
  description:
    "Saves a reply or forward in Drafts, with the recipients, subject, threading, signature and quotation filled in. Nothing is sent. The original's sender chooses where replies go, so check the recipients in the result.",
  needs: ["read", "draft"],
  annotations: changes({ destructive: false, idempotent: false, openWorld: true }),
  input: {
    messageId: MessageId,
    text: described("Only your own words, as plain text.", Type.String()),
    mode: Type.Optional(
      described(
        "`reply` by default. A forward takes the attachments along.",
        Type.Enum(["reply", "reply-all", "forward"]),
      ),
    ),
    to: described("In place of the usual recipients. A forward has none.", People),
    cc: People,
  },
  async run(session, { messageId, text, mode, to, cc }) {
    const { client } = session;
    const path = await session.locate(messageId);
    const start = await client.get("/v1/accounts/{accountId}/messages/{messageId}/reply-context", {
      path,
      query: { mode },
    });
    const body = {
      ...start,
      to: recipientsOf(to) ?? start.to,
      cc: recipientsOf(cc) ?? start.cc,
      text: text.trimEnd() + start.text,
      html: start.html && asHtml(text.trimEnd()) + start.html,
    };
    return saved(session, path.accountId, await client.post("/v1/accounts/{accountId}/drafts", { path, body }));
  },
});

export const updateDraft = tool({
  ...saving,
  name: "update_draft",
  title: "Change a draft",
  description:
    "Replaces the fields that you give, and keeps the others. `text` replaces the whole body, quotation included. A draft that someone else wrote needs the delete action.",
  needs: ["read", "draft"],
  annotations: changes({ destructive: true, idempotent: false, openWorld: false }),
  input: { draftId, ...Type.Partial(Type.Object(letterFields)).properties },
  async run(session, { draftId, ...letter }) {
    const { client } = session;
    const path = await session.locate(draftId, letter.account);
    const old = await client.get("/v1/accounts/{accountId}/messages/{messageId}", { path });
    const given = await compositionOf(session, path.accountId, letter);
    const identities = await identitiesOf(session, path.accountId);
    const keepsBody = given.text === undefined;
    const parts = old.attachments.filter(({ inline }) => keepsBody || !inline);
    const body = {
      to: given.to ?? old.to,
      cc: given.cc ?? old.cc,
      bcc: given.bcc ?? old.bcc,
      replyTo: old.replyTo,
      subject: given.subject ?? old.subject,
      text: given.text ?? old.body.text,
      html: keepsBody ? old.body.html : null,
      attachments: given.attachments ?? parts.map(({ id }) => ({ messageId: draftId, attachmentId: id })),
      identityId: given.identityId ?? identities.find(({ email }) => sameName(email, old.from?.email ?? ""))?.id,
    };
    return saved(
      session,
      path.accountId,
      await client.put("/v1/accounts/{accountId}/drafts/{messageId}", { path, body }),
    );
  },
});

export const discardDraft = tool({
  name: "discard_draft",
  title: "Discard a draft",
  description: "Deletes a draft for good. A draft that someone else wrote needs the delete action.",
  needs: ["draft"],
  annotations: changes({ destructive: true, idempotent: true, openWorld: false }),
  input: { draftId, account },
  output: outcomeFields,
  failed: hasFailed,
  async run(session, { draftId, account }) {
    const path = await session.locate(draftId, account);
    const accepted = await session.client.delete("/v1/accounts/{accountId}/drafts/{messageId}", { path });
    return outcomeOf(session, path.accountId, accepted);
  },
});

async function saved(
  session: Session,
  accountId: string,
  accepted: Schemas["MutationState"],
): Promise<Outcome & { draftId: string; draft: Opened | null }> {
  const { entityId: messageId } = accepted;
  if (messageId === null) throw new ApiError("internal", "The daemon gave the draft no id.");
  const part = { maxCharacters: ECHOED_CHARACTERS };
  // The draft is stored, so failing to read it back must not look like a failure to save it.
  const draft = session.canRead ? await openMessage(session, { accountId, messageId }, part).catch(() => null) : null;
  return { draftId: messageId, ...(await outcomeOf(session, accountId, accepted)), draft };
}

function asHtml(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<div>${escaped.replace(/\r?\n/g, "<br>").replace(/(?<=^|>| ) /g, "&nbsp;")}</div>`;
}
