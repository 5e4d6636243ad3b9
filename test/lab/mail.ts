import { randomUUID } from "node:crypto";
import { encodeWords } from "nodemailer/lib/mime-funcs";

export type MailAttachment = {
  readonly filename: string;
  readonly content: string | Uint8Array;
  readonly contentType?: string;
  /** Makes the part inline. */
  readonly cid?: string;
};

/** Addresses are written as in a header: `Zoë <zoe@example.org>`. Message ids may leave out their angle brackets. */
export type MailFields = {
  readonly subject?: string;
  readonly from?: string;
  readonly to?: string | readonly string[];
  readonly text?: string;
  readonly html?: string;
  readonly messageId?: string;
  readonly inReplyTo?: string;
  readonly references?: string | readonly string[];
  readonly date?: Date | string;
  /** Written as given, so that a test can send a broken one. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly attachments?: readonly MailAttachment[];
};

/** CRLF bytes, and when they were received. */
export type DatedMail = { readonly raw: Buffer; readonly date: Date };

/** A message with CRLF line ends. Its subject, text and id are unique unless given. */
export function mail(fields: MailFields = {}): Buffer {
  const unique = randomUUID();
  const headers = Object.entries({
    From: addresses(fields.from ?? "Sender <sender@example.org>"),
    To: addresses(fields.to ?? "Reader <reader@lab.test>"),
    Subject: words(fields.subject ?? `Message ${unique}`),
    Date: headerDate(new Date(fields.date ?? Date.now())),
    "Message-ID": ids(fields.messageId ?? `${unique}@example.org`),
    "In-Reply-To": ids(fields.inReplyTo ?? []) || undefined,
    References: ids(fields.references ?? []) || undefined,
    "MIME-Version": "1.0",
    ...fields.headers,
  }).flatMap(([name, value]) => (value === undefined ? [] : [`${name}: ${value}\r\n`]));

  const text = fields.text ?? (fields.html === undefined ? `Text of ${unique}\n` : undefined);
  const bodies = [...textPart("plain", text), ...textPart("html", fields.html)];
  const attachments = (fields.attachments ?? []).map(attachmentPart);
  return Buffer.from(headers.join("") + multipart("mixed", [multipart("alternative", bodies), ...attachments]));
}

export function headerDate(date: Date): string {
  return date.toUTCString().replace("GMT", "+0000");
}

function words(text: string): string {
  return encodeWords(text, "B", 52);
}

function addresses(list: string | readonly string[]): string {
  return [list]
    .flat()
    .map((address) => address.replace(/^[^<]+(?= <)/, words))
    .join(", ");
}

function ids(list: string | readonly string[]): string {
  return [list]
    .flat()
    .map((id) => (id.startsWith("<") ? id : `<${id}>`))
    .join("\r\n ");
}

function textPart(subtype: string, text: string | undefined): string[] {
  if (text === undefined) return [];
  const lines = text.split(/\r?\n/);
  const type = `Content-Type: text/${subtype}; charset=utf-8\r\n`;
  // RFC 5322 2.1.1 limits a line to 998 bytes.
  if (lines.some((line) => Buffer.byteLength(line) > 998)) return [type + base64(lines.join("\r\n"))];
  return [`${type}Content-Transfer-Encoding: 8bit\r\n\r\n${lines.join("\r\n")}`];
}

function attachmentPart({ filename, content, contentType, cid }: MailAttachment): string {
  const name = /^[\w .-]*$/.test(filename) ? `="${filename}"` : `*=utf-8''${percentEncoded(filename)}`;
  return [
    `Content-Type: ${contentType ?? "application/octet-stream"}`,
    `Content-Disposition: ${cid ? "inline" : "attachment"}; filename${name}`,
    ...(cid ? [`Content-ID: ${ids(cid)}`] : []),
    base64(content),
  ].join("\r\n");
}

function percentEncoded(text: string): string {
  return Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");
}

function base64(content: string | Uint8Array): string {
  const lines = Buffer.from(content)
    .toString("base64")
    .replace(/.{1,76}/g, "$&\r\n");
  return `Content-Transfer-Encoding: base64\r\n\r\n${lines}`;
}

function multipart(subtype: string, parts: readonly string[]): string {
  if (parts.length === 1) return parts.join("");
  const boundary = `=_lab_${subtype}`;
  const body = parts.map((part) => `--${boundary}\r\n${part}\r\n`).join("");
  return `Content-Type: multipart/${subtype}; boundary="${boundary}"\r\n\r\n${body}--${boundary}--\r\n`;
}
