/** A draft as it is edited, and how that maps to the daemon's message. */
import type { Schemas } from "../../src/client/index.ts";
import { isMailAddress } from "../../src/model/mail-address.ts";
import { filenameOf } from "../thread/attachments.tsx";
import { type Attachment, type Detail, isShownIn, readAttachment } from "../thread/content.ts";
import { htmlToText, textToHtml } from "./conversion.ts";
import { parseRecipients, type Recipient } from "./recipients.ts";

/** `typed` is what has not yet become a recipient. */
export type AddressField = { readonly recipients: readonly Recipient[]; readonly typed: string };

/** With `cid`, it is a picture inside the HTML. */
export type DraftFile = { readonly filename: string; readonly blob: Blob; readonly cid?: string };

/** What goes below the writing: a signature, or a signature and the original. */
export type Trailer = { readonly text: string; readonly html: string | null; readonly isSignature?: boolean };

export type Draft = Readonly<Record<"to" | "cc" | "bcc", AddressField>> & {
  readonly accountId: string;
  readonly identityId?: string;
  readonly subject: string;
  readonly isPlain: boolean;
  /** Plain text or HTML. */
  readonly body: string;
  readonly trailer: Trailer | null;
  readonly files: readonly DraftFile[];
  /** An answer belongs to its original's account. */
  readonly isAnswer: boolean;
  readonly threading: Pick<Schemas["Draft"], "inReplyTo" | "headers" | "replyTo">;
};

const TRAILER_CLASS = "letterd-quote";
const SIGNATURE_CLASS = "letterd-signature";

export function fieldOf(recipients: readonly Recipient[]): AddressField {
  return { recipients, typed: "" };
}

export function recipientsOf({ recipients, typed }: AddressField): Recipient[] {
  return [...recipients, ...parseRecipients(typed)];
}

export function allRecipients({ to, cc, bcc }: Draft): Recipient[] {
  return [to, cc, bcc].flatMap(recipientsOf);
}

export function signatureOf({ signature }: Schemas["Identity"]): Trailer | null {
  return signature ? { text: `-- \n${signature.replace(/^-- ?\r?\n/, "")}`, html: null, isSignature: true } : null;
}

export function withFormat(draft: Draft, isPlain: boolean): Partial<Draft> {
  return { isPlain, body: isPlain ? htmlToText(draft.body) : textToHtml(draft.body) };
}

/** The body with the trailer below it, in the draft's format. */
export function wholeBody({ isPlain, body, trailer }: Draft): string {
  if (!trailer) return body;
  if (isPlain) return `${body.trimEnd()}\n\n${trailer.text}`;
  const name = trailer.isSignature ? SIGNATURE_CLASS : TRAILER_CLASS;
  return `${body}<div class="${name}"><br>${trailer.html ?? textToHtml(trailer.text)}</div>`;
}

/** What is not yet an address is left out, since the daemon would refuse the whole draft for it. */
export async function requestOf(draft: Draft): Promise<Schemas["Draft"]> {
  const { identityId, subject, isPlain, threading } = draft;
  const body = wholeBody(draft);
  const usable = (field: AddressField): Recipient[] => recipientsOf(field).filter(({ email }) => isMailAddress(email));
  const files = draft.files.filter(({ cid }) => !cid || (!isPlain && isShownIn(body, cid)));
  const attachments = await Promise.all(
    files.map(async ({ filename, blob, cid }) => ({
      filename: filename.slice(-255),
      contentType: blob.type || "application/octet-stream",
      base64: await base64Of(blob),
      cid,
    })),
  );
  const recipients = { to: usable(draft.to), cc: usable(draft.cc), bcc: usable(draft.bcc) };
  return {
    ...threading,
    ...recipients,
    identityId,
    subject,
    attachments,
    ...(isPlain ? { text: body } : { html: body }),
  };
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:.*?(;base64,|$)/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** The bytes are held here, so a draft depends on no other message and on no earlier version of itself. */
export function filesOf(detail: Detail, parts: readonly Attachment[]): Promise<DraftFile[]> {
  return Promise.all(
    parts.map(async (part) => ({
      filename: filenameOf(part),
      blob: new Blob([await readAttachment(detail, part)], { type: part.contentType }),
      ...(isShownIn(detail.body.html, part.contentId) && { cid: part.contentId }),
    })),
  );
}

export async function draftFrom(detail: Detail, identities: readonly Schemas["Identity"][]): Promise<Draft> {
  const { accountId, subject, from, replyTo, headers, body } = detail;
  const sameAddress = identities.filter(({ email }) => email.toLowerCase() === from?.email.toLowerCase());
  const page = new DOMParser().parseFromString(body.html ?? "", "text/html");
  for (const image of page.querySelectorAll<HTMLImageElement>("img[data-remote-src]"))
    image.src = image.dataset.remoteSrc ?? "";
  const quote = page.querySelector(`body > .${TRAILER_CLASS}:last-child`);
  quote?.remove();
  quote?.querySelector(":scope > br")?.remove();
  return {
    accountId,
    identityId: (sameAddress.find(({ name }) => name === from?.name) ?? sameAddress[0])?.id,
    to: fieldOf(detail.to),
    cc: fieldOf(detail.cc),
    bcc: fieldOf(detail.bcc),
    subject,
    isPlain: body.html === null,
    body: body.html === null ? body.text : page.body.innerHTML,
    trailer: quote && { html: quote.innerHTML, text: htmlToText(quote.innerHTML) },
    files: await filesOf(detail, detail.attachments),
    isAnswer: headers.some(({ name }) => name.toLowerCase() === "in-reply-to"),
    // An edit keeps the message that the draft answers.
    threading: { replyTo },
  };
}
