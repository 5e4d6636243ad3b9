/** Takes drafts and sends from their request to the transaction that queues them. */
import { createHash } from "node:crypto";
import { domainToASCII } from "node:url";
import type { Letter } from "../mime/compose.ts";
import { headerValues } from "../mime/reply-headers.ts";
import type { Composition, Envelope, Recipient, ReplyContext, ReplyMode, SendRequest } from "../model/compose.ts";
import { ApiError, invalidField } from "../model/errors.ts";
import { forbidden, type Grant, OWNER, requireAction } from "../model/grant.ts";
import { isMailAddress } from "../model/mail-address.ts";
import type { MutationState } from "../model/mutation.ts";
import type { IndexedMessage } from "../model/records.ts";
import type { Outgoing, Reviewed, Sender } from "../state/index.ts";
import type { Heading } from "../sync/compose-worker.ts";
import type { MessageName } from "../sync/message-content.ts";
import { type Desk, identityOf, letterOf, requireWithinSizeLimit, sourcesOf } from "./letter.ts";

type Finished = Omit<Outgoing, "command" | "request" | "sendAt">;

const LATEST_SEND_MS = 5 * 365 * 86_400_000;

export async function saveDraft(
  desk: Desk,
  sender: Sender,
  draftId: string | null,
  fields: Composition,
): Promise<MutationState> {
  const { read, write } = desk.state;
  requireAction(sender.grant, "draft");
  const request = { draftId, ...digestOf(fields) };
  // What the first request referred to may be gone by now.
  const repeated = await read.repeatedCommand(
    sender,
    { kind: draftId === null ? "draft.create" : "draft.update" },
    request,
  );
  if (repeated) return repeated;
  const previous = draftId === null ? null : await read.draftToChange(sender.grant, sender.accountId, draftId);
  const message = await compose(desk, await letterOf(desk, sender, fields, previous), null);
  return write.acceptDraft(sender, draftId, { request, message, sources: sourcesOf(fields) });
}

export async function send(
  desk: Desk,
  sender: Sender,
  body: SendRequest,
  requireAble: () => Promise<void>,
): Promise<MutationState> {
  requireAction(sender.grant, "send");
  if (sender.grant.recipients?.length === 0) throw forbidden("The token may send to nobody.");
  const { draftId, bodyToken, sendAt: given, ...fields } = body;
  const sendAt = sendAtOf(given);
  const command = { kind: "send", sendAt: given === undefined ? null : new Date(given).toISOString() } as const;
  const request = digestOf(body);
  const repeat = (): Promise<MutationState | null> => desk.state.read.repeatedCommand(sender, command, request);
  const repeated = await repeat();
  if (repeated) return repeated;
  await requireAble();
  try {
    const finished =
      draftId === undefined && bodyToken === undefined
        ? await finishLetter(desk, sender, fields, sendAt)
        : await finishDraft(desk, sender, reviewedOf(body, fields), sendAt);
    return await desk.state.write.acceptSend(sender, { ...finished, command, request, sendAt });
  } catch (error) {
    // The same request may have been taken in the meantime, which is why the draft is now being sent.
    const first = await repeat();
    if (!first) throw error;
    return first;
  }
}

export async function replyContextOf(
  desk: Desk,
  grant: Grant,
  { accountId, messageId }: MessageName,
  mode: ReplyMode,
): Promise<ReplyContext> {
  const { state, parsers } = desk;
  const { content } = await desk.content.open(grant, { accountId, messageId });
  const { items: identities } = await state.read.listIdentities(grant, accountId);
  const { email: accountEmail } = await state.read.openAccount(grant, accountId);
  return parsers.write("reply", { content, mode, messageId, identities, accountEmail });
}

function sendAtOf(given: string | undefined): number {
  const now = Date.now();
  const instant = given === undefined ? now : Date.parse(given);
  if (!(instant <= now + LATEST_SEND_MS)) throw invalidField("sendAt", "must be an instant within five years");
  return Math.max(instant, now);
}

function reviewedOf({ draftId, bodyToken }: SendRequest, fields: Composition): Reviewed {
  const [extra] = Object.keys(fields);
  if (draftId === undefined || bodyToken === undefined)
    throw new ApiError("invalid_request", 'Sending a draft takes both "draftId" and "bodyToken".');
  if (extra !== undefined)
    throw new ApiError("invalid_request", `A draft is sent as it is, so "${extra}" cannot be given. Edit it first.`, {
      field: extra,
    });
  return { draftId, bodyToken };
}

async function finishLetter(desk: Desk, sender: Sender, fields: Composition, sendAt: number): Promise<Finished> {
  const letter = await letterOf(desk, sender, fields, null);
  const envelope = envelopeOf(letter.from.email, letter);
  const message = await compose(desk, letter, sendAt);
  return { message, envelope, reviewed: null, sources: sourcesOf(fields), answers: fields.inReplyTo ?? null };
}

async function finishDraft(desk: Desk, sender: Sender, reviewed: Reviewed, sendAt: number): Promise<Finished> {
  const { state, parsers } = desk;
  const { grant, accountId } = sender;
  let draft = await state.read.draftToSend(sender, reviewed);
  if (!draft.content.whole) {
    await desk.content.raw(OWNER, { accountId, messageId: reviewed.draftId });
    draft = await state.read.draftToSend(sender, reviewed);
  }
  const heading = await parsers.write("heading", structuredClone(draft.content));
  const from = heading.from?.email ?? (await state.read.openIdentity(grant, accountId, undefined)).email;
  // Otherwise any message that was moved to Drafts could be sent in its author's name.
  if (!(await identityOf(desk, sender, from)))
    requireAction(grant, "manage", "Sending from an address that is not an identity");
  const envelope = envelopeOf(from, heading);
  const has = { from: heading.from !== null, bcc: headerValues(heading, "bcc").length > 0 };
  const message = await parsers.write("finish", { content: draft.content, from, sendAt, has });
  requireWithinSizeLimit(message.facts.size);
  return { message, envelope, reviewed, sources: [], answers: await findAnswered(desk, heading, draft.relatives) };
}

async function findAnswered(
  { state, parsers }: Desk,
  draft: Heading,
  relatives: readonly string[],
): Promise<string | null> {
  const inReplyTo = headerValues(draft, "in-reply-to").join();
  for (const id of inReplyTo === "" ? [] : relatives) {
    const { internetMessageId } = await parsers.write("heading", await state.read.contentOf(id));
    if (internetMessageId !== null && inReplyTo.includes(internetMessageId)) return id;
  }
  return null;
}

async function compose({ parsers }: Desk, letter: Letter, sendAt: number | null): Promise<IndexedMessage> {
  const message = await parsers.write("compose", { letter, sendAt });
  requireWithinSizeLimit(message.facts.size);
  return message;
}

/** Each recipient once, with its domain as DNS spells it, which needs no SMTPUTF8. */
function envelopeOf(
  from: string,
  { to, cc, bcc }: Readonly<Record<"to" | "cc" | "bcc", readonly Recipient[]>>,
): Envelope {
  const onWire = (email: string, role: string): string => {
    const [local, domain = ""] = email.split("@");
    const address = `${local}@${domainToASCII(domain)}`;
    if (isMailAddress(email) && isMailAddress(address)) return address;
    throw new ApiError("invalid_request", `The message has a ${role} that is not a mail address.`);
  };
  const addresses = [...to, ...cc, ...bcc].map(({ email }) => onWire(email, "recipient"));
  if (addresses.length === 0) throw new ApiError("invalid_request", "The message has no recipient.", { field: "to" });
  return {
    from: onWire(from, "sender"),
    recipients: [...new Map(addresses.map((email) => [email.toLowerCase(), email])).values()],
  };
}

/** The request with each upload's hash in place of its bytes. */
function digestOf(fields: Composition): object {
  const attachments = fields.attachments?.map((attachment) =>
    "base64" in attachment
      ? { ...attachment, base64: createHash("sha256").update(attachment.base64).digest("base64") }
      : attachment,
  );
  return { ...fields, attachments };
}
