import type { PartOutline } from "../model/parsed-message.ts";

/** Whether a leaf is read as the message's text, so that a provider must download it. */
export function isBodyText(part: Omit<PartOutline, "body" | "children">): boolean {
  const type = mediaType(part.contentType);
  return (type === "text/plain" || type === "text/html") && part.disposition?.toLowerCase() !== "attachment";
}

/** A leaf's type. An invalid one is plain text (RFC 2045 5.2), and so is a multipart in which no part was found. */
export function mediaType(contentType: string): string {
  const type = /^[\w.+-]+\/[\w!#$&^.+-]+/.exec(contentType)?.[0].toLowerCase();
  return type === undefined || type.startsWith("multipart/") ? "text/plain" : type;
}
