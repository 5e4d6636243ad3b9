/** From a request's fields to a letter: checks them, and fetches what they refer to. */

import type { Letter, LetterPart } from "../mime/compose.ts";
import { threadingHeaders } from "../mime/reply-headers.ts";
import type { Composition, Header, Identity, Recipient } from "../model/compose.ts";
import { ApiError, invalidField } from "../model/errors.ts";
import { MAX_OUTGOING_BYTES } from "../model/limits.ts";
import { checkedAddress, comparableAddress } from "../model/mail-address.ts";
import type { StoredContent } from "../model/records.ts";
import type { Sender, State } from "../state/index.ts";
import type { Heading } from "../sync/compose-worker.ts";
import type { MessageContent } from "../sync/message-content.ts";
import type { Parsers } from "../sync/parsers.ts";

export type Desk = { readonly state: State; readonly parsers: Parsers; readonly content: MessageContent };

/** These have fields of their own, or would get round the checks on sender and recipients. */
const RESERVED_HEADERS =
  /^(from|sender|to|cc|bcc|reply-to|apparently-to|subject|date|message-id|mime-version|return-path|received|dkim-signature|resent-.*|content-(?!language$).*)$/i;
const THREADING_HEADERS = /^(in-reply-to|references)$/i;

/** `previous` is the draft that the letter replaces. */
export async function letterOf(
  desk: Desk,
  sender: Sender,
  fields: Composition,
  previous: StoredContent | null,
): Promise<Letter> {
  const people = (field: "to" | "cc" | "bcc" | "replyTo"): Recipient[] =>
    (fields[field] ?? []).map(({ email, name }, index) => ({
      email: checkedAddress(email, `${field}.${index}.email`),
      name: oneLine(name ?? "", `${field}.${index}.name`),
    }));
  const written = { to: people("to"), cc: people("cc"), bcc: people("bcc"), replyTo: people("replyTo") };
  const subject = oneLine(fields.subject ?? "", "subject");
  const given = headersOf(fields);
  const before = previous && (await desk.parsers.write("heading", previous));
  const threading = await threadingOf(desk, sender, fields, given, before);
  const identityId =
    fields.identityId ?? (before?.from && (await identityOf(desk, sender, before.from.email, before.from.name))?.id);
  return {
    ...written,
    from: await desk.state.read.openIdentity(sender.grant, sender.accountId, identityId ?? undefined),
    subject,
    text: fields.text,
    html: fields.html || undefined,
    headers: [...threading, ...given.filter(({ name }) => !THREADING_HEADERS.test(name))],
    attachments: await partsOf(desk, sender, fields),
  };
}

/** Of several with that address, the one that has the name too. */
export async function identityOf(
  { state }: Desk,
  { grant, accountId }: Sender,
  email: string,
  name: string | null = null,
): Promise<Identity | undefined> {
  const { items } = await state.read.listIdentities(grant, accountId);
  const matches = items.filter((identity) => comparableAddress(identity.email) === comparableAddress(email));
  return matches.find((identity) => identity.name === name) ?? matches[0];
}

/** The stored messages that a composition names. */
export function sourcesOf({ inReplyTo, attachments = [] }: Composition): string[] {
  const ids = attachments.flatMap((attachment) => ("messageId" in attachment ? attachment.messageId : []));
  return [...new Set(inReplyTo ? [inReplyTo, ...ids] : ids)];
}

export function requireWithinSizeLimit(bytes: number): void {
  if (bytes <= MAX_OUTGOING_BYTES) return;
  const limit = MAX_OUTGOING_BYTES / 2 ** 20;
  throw new ApiError(
    "too_large",
    `A message can have at most ${limit} MB, which is about ${Math.floor(limit * 0.73)} MB of attachments.`,
  );
}

function oneLine(text: string, field: string): string {
  if (/(?!\t)\p{Cc}/u.test(text)) throw invalidField(field, "has a line break or another control character");
  return text;
}

function headersOf({ headers = [] }: Composition): Header[] {
  const list = Array.isArray(headers) ? headers : Object.entries(headers).map(([name, value]) => ({ name, value }));
  for (const { name, value } of list) {
    // RFC 5322 3.6.8 and 2.1.1.
    if (!/^[!-9;-~]{1,76}$/.test(name)) throw invalidField("headers", "has a name that no header can have");
    if (RESERVED_HEADERS.test(name)) throw invalidField("headers", `cannot set ${name}`);
    if (
      oneLine(value, `headers.${name}`)
        .split(" ")
        .some((word) => word.length > 900)
    )
      throw invalidField(`headers.${name}`, "has more than 900 characters without a space");
  }
  return list;
}

async function threadingOf(
  { state, parsers }: Desk,
  { grant, accountId }: Sender,
  { inReplyTo }: Composition,
  given: readonly Header[],
  previous: Heading | null,
): Promise<Header[]> {
  if (inReplyTo)
    return threadingHeaders(
      await parsers.write("heading", await state.read.contentInScope(grant, accountId, inReplyTo)),
    );
  const isThreading = ({ name }: Header): boolean => THREADING_HEADERS.test(name);
  if (given.some(isThreading) || inReplyTo === null || !previous) return given.filter(isThreading);
  return previous.headers.filter(isThreading);
}

async function partsOf(
  { content }: Desk,
  { grant, accountId }: Sender,
  { attachments = [] }: Composition,
): Promise<LetterPart[]> {
  const parts: LetterPart[] = [];
  let size = 0;
  for (const [index, attachment] of attachments.entries()) {
    let part: LetterPart;
    if ("messageId" in attachment) {
      const stored = await content.attachment(
        grant,
        { accountId, messageId: attachment.messageId },
        attachment.attachmentId,
      );
      part = { ...stored, cid: stored.inline ? stored.contentId : null };
    } else {
      const { filename, contentType, base64, cid = null } = attachment;
      const field = `attachments.${index}`;
      part = {
        filename: oneLine(filename, `${field}.filename`),
        contentType,
        cid,
        content: decoded(base64, `${field}.base64`),
      };
    }
    size += part.content.length;
    requireWithinSizeLimit(size);
    parts.push(part);
  }
  return parts;
}

/** Node skips what is not base64, which would send a damaged file. Line breaks, as `base64` writes them, are fine. */
function decoded(base64: string, field: string): Uint8Array {
  const text = base64.replace(/\s+/g, "");
  const bytes = Buffer.from(text, "base64");
  if (bytes.length !== Buffer.byteLength(text, "base64") || text.length % 4 === 1)
    throw invalidField(field, "is not base64");
  return bytes;
}
