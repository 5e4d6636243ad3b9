import { addressParser, decodeWords, type Header } from "postal-mime";
import type { Address } from "../model/address.ts";
import { parseMailDate } from "../model/mail-date.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import { parseMessageId, parseReferences } from "./message-ids.ts";

type Envelope = Omit<ParsedMessage, "headers" | "text" | "html" | "attachments">;

export function readEnvelope(headers: readonly Header[]): Envelope {
  const first = (key: string): string =>
    withoutNul(headers.find((header: Header): boolean => header.key === key)?.value ?? "");
  const addresses = (key: string): Address[] =>
    headers.filter((header: Header): boolean => header.key === key).flatMap(parseAddresses);

  const from = addresses("from")[0] ?? addresses("sender")[0] ?? null;
  const [to, cc, replyTo] = [addresses("to"), addresses("cc"), addresses("reply-to")];
  const participants = new Set(
    [from ?? [], to, cc, replyTo].flat().map(({ email }: Address): string => email.toLowerCase()),
  );
  return {
    subject: decodeHeader(first("subject")).trim(),
    from,
    to,
    cc,
    bcc: addresses("bcc"),
    replyTo,
    sentAt: parseMailDate(first("date")),
    internetMessageId: parseMessageId(first("message-id")),
    references: parseReferences(decodeHeader(first("references")), decodeHeader(first("in-reply-to")), participants),
    listId: parseListId(decodeHeader(first("list-id"))),
  };
}

export function decodeHeader(value: string): string {
  return withoutNul(value.includes("=?") ? decodeWords(value) : value);
}

/** NUL ends a string in SQLite's functions. Lone surrogates need no such care: no decoder yields one. */
export function withoutNul(text: string): string {
  return text.replaceAll("\0", "");
}

function parseAddresses(header: Header): Address[] {
  const addresses: Address[] = [];
  for (const mailbox of addressParser(header.value, { flatten: true })) {
    const name = withoutNul(mailbox.name).trim();
    const email = withoutNul(mailbox.address ?? "");
    if (name || email) addresses.push({ name: name || null, email });
  }
  return addresses;
}

/** RFC 2919 3: the identifier stands in angle brackets, after an optional description. */
function parseListId(header: string): string | null {
  return (/<([^<>]*)>[^<>]*$/.exec(header)?.[1] ?? header).trim() || null;
}
