import { createHash, hash } from "node:crypto";
import { bodyWithAttachedMail, hasAttachment } from "../mime/attached.ts";
import { headerBlock } from "../mime/header-block.ts";
import { parseMessage } from "../mime/parse.ts";
import { previewOf } from "../mime/preview.ts";
import { originalHeaderBlock } from "../mime/skeleton.ts";
import { submittedMessageId } from "../mime/submitted-id.ts";
import type { Address } from "../model/address.ts";
import { MAX_TEXT_BYTES, WHOLE_MESSAGE_BYTES } from "../model/limits.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import type { IndexedMessage } from "../model/records.ts";
import { foldForIndex, wordsOf } from "../model/words.ts";
import { compressMessage } from "./compression.ts";

export type RawMessage = {
  readonly bytes: Uint8Array;
  readonly skeleton: boolean;
  /** Of the whole message. */
  readonly size: number;
  /** No server will ever give this message as a skeleton, so all of its bytes can go into the fingerprint. */
  readonly alwaysWhole?: boolean;
  /** The account may hold this message as a skeleton, however small it is. */
  readonly maybeSkeleton?: boolean;
};

const SORT_TEXT_LENGTH = 48;
const SNIPPET_TEXT_LENGTH = 1024 * 1024;
const REPLY_PREFIXES = /^(?:\s*(?:re|fwd?|aw|wg|sv|vs|antw|tr|rif|odp|回复|答复|转发)(?:\[\d+\])?\s*[:：])+/i;

export async function indexMessage(raw: RawMessage): Promise<IndexedMessage> {
  const message = await parseMessage(raw.bytes, { skeleton: raw.skeleton, headers: false });
  const { subject, from, to, cc, bcc, sentAt, attachments } = message;
  const body = await bodyWithAttachedMail(message);
  const fingerprint = fingerprintOf(raw, message);
  const ids =
    message.internetMessageId === null ? message.references : [message.internetMessageId, ...message.references];
  const submittedId = submittedMessageId(raw.bytes);
  return {
    fingerprint,
    ...(raw.maybeSkeleton && { skeletonFingerprint: skeletonFingerprintOf(raw, message) }),
    facts: {
      subject,
      from,
      to,
      cc,
      sentAt: sentAt === null ? null : new Date(sentAt).toISOString(),
      preview: previewOf(message.text),
      size: raw.size,
      hasAttachment: hasAttachment(message),
      bodyToken: fingerprint,
      attachmentToken: attachmentTokenOf(message, fingerprint),
    },
    threadLinks: [...new Set(ids.map(linkOf))],
    ...(submittedId !== null && { submittedLink: linkOf(submittedId) }),
    sortFrom: sortText(from?.name || from?.email || ""),
    sortSubject: sortText(subject.replace(REPLY_PREFIXES, "")),
    ...compressMessage(raw.bytes, !raw.skeleton, body.slice(0, SNIPPET_TEXT_LENGTH)),
    search: {
      subject: foldForIndex(subject),
      from: addressText(from ? [from] : []),
      to: addressText([...to, ...bcc]),
      cc: addressText(cc),
      body: foldForIndex(body.slice(0, MAX_TEXT_BYTES)),
      filename: foldForIndex(attachments.map(({ filename }) => filename ?? "").join(" ")),
      list: foldForIndex(message.listId ?? ""),
    },
  };
}

function fingerprintOf(raw: RawMessage, message: ParsedMessage): string {
  const isWhole = !raw.skeleton && (raw.size <= WHOLE_MESSAGE_BYTES || raw.alwaysWhole);
  return isWhole ? digest([raw.bytes]) : skeletonFingerprintOf(raw, message);
}

/** What a message shares with its skeleton: header, size, text and the names of its parts. */
function skeletonFingerprintOf({ bytes, skeleton, size }: RawMessage, { text, attachments }: ParsedMessage): string {
  const header = skeleton ? originalHeaderBlock(bytes) : headerBlock(bytes);
  const parts = attachments.map(({ contentType, filename }) => [contentType, filename]);
  return digest([header, JSON.stringify([size, text.trim(), parts])]);
}

function attachmentTokenOf({ attachments }: ParsedMessage, fingerprint: string): string {
  if (attachments.length === 0) return "none";
  return digest(attachments.flatMap(({ content, ...about }) => [JSON.stringify(about), content ?? fingerprint]));
}

function digest(parts: readonly (Uint8Array | string)[]): string {
  const sum = createHash("sha256");
  for (const part of parts) sum.update(part);
  return sum.digest("base64url").slice(0, 22);
}

/** 53 bits, which a number holds exactly. */
function linkOf(messageId: string): number {
  return Number(BigInt(`0x${hash("sha256", messageId).slice(0, 16)}`) >> 11n);
}

function sortText(text: string): string {
  return wordsOf(text.slice(0, SORT_TEXT_LENGTH * 2))
    .join(" ")
    .slice(0, SORT_TEXT_LENGTH)
    .replace(/\p{Cs}$/u, "");
}

function addressText(addresses: readonly Address[]): string {
  return foldForIndex(addresses.map(({ name, email }) => `${name ?? ""} ${email}`).join(" "));
}
