import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { domainToASCII } from "node:url";
import MailComposer from "nodemailer/lib/mail-composer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import type { Header, Recipient } from "../model/compose.ts";
import { editHeaders } from "./edit-headers.ts";
import { htmlToText } from "./html-text.ts";

export type LetterPart = {
  readonly filename: string | null;
  readonly contentType: string;
  readonly content: Uint8Array;
  readonly cid: string | null;
};

/** What a user wrote, checked and with everything that it refers to filled in. */
export type Letter = Readonly<Record<"to" | "cc" | "bcc" | "replyTo", readonly Recipient[]>> & {
  readonly from: Recipient;
  readonly subject: string;
  readonly text: string | undefined;
  readonly html: string | undefined;
  readonly headers: readonly Header[];
  readonly attachments: readonly LetterPart[];
};

/** What mail programs and servers note on a stored draft. Some of it names the user's folders and accounts. */
const DRAFT_HEADERS =
  /^(date|message-id|fcc|status|x-status|x-keywords|x-uid|x-unsent|x-draft.*|x-mozilla-.*|x-(identity|account)-key|x-uniform-type-identifier|x-apple-(auto-saved|mail-remote-attachments))$/i;

const PIECE_BYTES = 48 * 1024;

/** The message as its sender keeps it, with Bcc. */
export function composeMessage(letter: Letter): Promise<Uint8Array> {
  const { from, text, html } = letter;
  const root = new MailComposer({
    from: mailbox(from),
    to: letter.to.map(mailbox),
    cc: letter.cc.map(mailbox),
    bcc: letter.bcc.map(mailbox),
    replyTo: letter.replyTo.map(mailbox),
    subject: literal(letter.subject),
    messageId: newMessageId(from.email),
    // Without any text, a lone attachment would become the message's body.
    text: (text ?? htmlToText(html ?? "")).replace(/\r\n?/g, "\n") || "\n",
    html: html?.replace(/\r\n?/g, "\n"),
    headers: letter.headers.map(({ name, value }) => ({ key: name, value })),
    attachments: letter.attachments.map(({ filename, contentType, content, cid }) => ({
      filename: filename ?? false,
      contentType: canTravelAs(contentType, content) ? contentType : "application/octet-stream",
      content: Readable.from(piecesOf(content), { objectMode: false }),
      ...(cid !== null && html ? { cid, contentDisposition: "inline" } : { contentDisposition: "attachment" }),
    })),
    newline: "windows",
    disableFileAccess: true,
    disableUrlAccess: true,
  }).compile();
  root.keepBcc = true;
  return root.build();
}

/** A draft's bytes in the form that is sent and then filed: with a new Message-ID, and dated as of its sending. */
export function finishMessage(
  draft: Uint8Array,
  from: string,
  sendAt: number,
  has: { from: boolean; bcc: boolean },
): Uint8Array {
  return editHeaders(draft, DRAFT_HEADERS, [
    `Date: ${new Date(sendAt).toUTCString().replace("GMT", "+0000")}`,
    `Message-ID: ${newMessageId(from)}`,
    ...(has.from ? [] : [`From: ${from}`]),
    // An empty one is allowed (RFC 5322 3.6.3). It tells our Sent copy from one that the server makes of what it got.
    ...(has.bcc ? [] : ["Bcc: "]),
  ]);
}

/** nodemailer makes three copies of whatever it is given at once. */
function* piecesOf(content: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < content.length; start += PIECE_BYTES) yield content.subarray(start, start + PIECE_BYTES);
}

/** RFC 2045 6.4: composite types are never encoded, so one that breaks the rules for lines (2.8) must go as plain bytes. */
function canTravelAs(contentType: string, content: Uint8Array): boolean {
  if (!/^message\//i.test(contentType)) return !/^multipart\//i.test(contentType);
  const text = Buffer.from(content.buffer, content.byteOffset, content.length).toString("latin1");
  return !text.includes("\0") && !/\r(?!\n)|^[^\r\n]{999}/m.test(text);
}

function mailbox({ email, name }: Recipient): { name: string; address: string } {
  return { name: name ?? "", address: email };
}

/** nodemailer leaves ASCII as it is, even where it reads as an encoded word or is too long for a line. */
function literal(text: string): string {
  return /=\?|\S{900}/.test(text) ? encodeWord(text, "B", 52) : text;
}

function newMessageId(from: string): string {
  return `<${randomUUID()}@${domainToASCII(from.slice(from.lastIndexOf("@") + 1)) || "localhost"}>`;
}
