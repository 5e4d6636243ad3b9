import { addressText } from "../model/mail-address.ts";
import type { ParsedMessage } from "../model/parsed-message.ts";
import { escapeHtml } from "./html-walk.ts";
import { sanitizeMailHtml } from "./safe-html.ts";

export function quotedText(original: ParsedMessage, forwards: boolean, signature: string | null): string {
  const lines = original.text.trimEnd().split(/\r?\n/);
  const body = forwards ? ["", ...lines] : lines.map((line) => (/^(>|$)/.test(line) ? `>${line}` : `> ${line}`));
  return ["", "", ...opening(original, forwards, signature), ...body, ""].join("\n");
}

/** The original is sanitized, so it loads nothing in the editor or at the recipients. */
export function quotedHtml(original: ParsedMessage, forwards: boolean, signature: string | null): string | null {
  if (original.html === null) return null;
  // Its style sheets would apply to the answer too.
  const body = sanitizeMailHtml(original.html).replace(/<style\b.*?<\/style>/gs, "");
  const lines = opening(original, forwards, signature).map(escapeHtml).join("<br>");
  return `<p><br></p><div>${lines}</div>${forwards ? `<br>${body}` : `<blockquote type="cite">${body}</blockquote>`}`;
}

function opening(
  { from, to, cc, subject, sentAt }: ParsedMessage,
  forwards: boolean,
  signature: string | null,
): string[] {
  // RFC 3676 4.3.
  const signed = signature ? ["-- ", ...signature.replace(/^-- ?\r?\n/, "").split(/\r?\n/), ""] : [];
  const date = sentAt === null ? "" : new Date(sentAt).toUTCString().replace(/:\d\d GMT$/, " UTC");
  const author = from ? addressText(from) : "";
  if (!forwards) return [...signed, `${date && `On ${date}, `}${author || "the sender"} wrote:`];
  const fields = {
    From: author,
    Date: date,
    Subject: subject,
    To: to.map(addressText).join(", "),
    Cc: cc.map(addressText).join(", "),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  return [...signed, "---------- Forwarded message ----------", ...lines];
}
