import { addressParser } from "postal-mime";
import type { Address } from "../model/address.ts";
import type { Header } from "../model/compose.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";

const MAX_REFERENCES = 20;

/** `name` is in lower case. */
export function headerValues({ headers }: Pick<ParsedMessage, "headers">, name: string): string[] {
  return headers.filter((header) => header.name.toLowerCase() === name).map(({ value }) => value);
}

export function listedAddresses(message: ParsedMessage, name: string): Address[] {
  const mailboxes = headerValues(message, name).flatMap((value) => addressParser(value, { flatten: true }));
  return mailboxes.map((mailbox) => ({ name: mailbox.name || null, email: mailbox.address ?? "" }));
}

/** For an answer to this message (RFC 5322 3.6.4). A long chain keeps its root and its nearest ancestors. */
export function threadingHeaders({
  internetMessageId,
  references,
}: Pick<ParsedMessage, "internetMessageId" | "references">): Header[] {
  const isWritable = (id: string | null): id is string => /^<[!-;=?-~]{1,800}>$/.test(id ?? "");
  const chain = [...new Set([...references, internetMessageId])].filter(isWritable);
  chain.splice(1, chain.length - MAX_REFERENCES);
  return [
    ...(isWritable(internetMessageId) ? [{ name: "In-Reply-To", value: internetMessageId }] : []),
    ...(chain.length > 0 ? [{ name: "References", value: chain.join(" ") }] : []),
  ];
}
