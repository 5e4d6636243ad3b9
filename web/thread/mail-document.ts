/** Makes the daemon's sanitized HTML ready for its frame. Nothing here is in the app's own document. */

const COLOURED = /\b(?:color|bgcolor|background(?:-image)?|text)\s*[:=]/i;
const QUOTES = "blockquote[type=cite], .gmail_quote, .yahoo_quoted, .protonmail_quote, .letterd-quote";
const OUTLOOK_ORIGINAL = "#divRplyFwdMsg, #appendonsend";

/** The sender's rules come later, and so win over all but those that keep the frame measurable. */
const BASE_STYLE = `
  html { height: auto !important; min-height: 0 !important; overflow-y: hidden !important; }
  body { height: auto !important; min-height: 0 !important; overflow: visible !important; display: flow-root; margin: 0;
    font: 15px/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
  :where(body > :first-child) { margin-top: 0; }
  :where(img) { max-width: 100%; }
  :where(td img) { max-width: none; }
  :where(pre) { white-space: pre-wrap; }
  :where(blockquote[type=cite]) { margin: .6em 0; padding-left: 12px; border-left: 2px solid #8886; }
  :where(img[data-remote-src]:not([src])) { display: inline-block; overflow: hidden; background: #8882; }
  img[src^="cid:" i] { visibility: hidden; }
  .letterd-fold > summary { width: fit-content; margin: 8px 0; padding: 2px 9px; border-radius: 6px; list-style: none;
    background: #8882; font: 12px/18px system-ui, sans-serif; cursor: pointer; }`;

/** Mail that sets any colour was designed on white, and gets it in a dark theme too. */
export function hasOwnColours(html: string): boolean {
  return COLOURED.test(html.replace(/>[^<{]*</g, "><"));
}

type Options = { readonly foldsQuote: boolean; readonly loadsRemote: boolean };

export function mailDocument(html: string, { foldsQuote, loadsRemote }: Options): Document {
  const mail = new DOMParser().parseFromString(html, "text/html");
  // The frame is as tall as its content, so a length that depends on the frame's height would grow for ever.
  const fixed = (css: string): string =>
    css.replace(/(?<![\w.+/])(\d*\.\d+|\d+)[dsl]?v(?:h|b|min|max)\b/gi, (_, size) => `${size * 6}px`);
  for (const sheet of mail.querySelectorAll("style")) sheet.textContent = fixed(sheet.textContent);
  for (const styled of mail.querySelectorAll("[style]"))
    styled.setAttribute("style", fixed(styled.getAttribute("style") ?? ""));
  const scheme = hasOwnColours(html) ? "" : "html { color-scheme: light dark; color: light-dark(#1c1d21, #ececef); }";
  mail.head.prepend(Object.assign(mail.createElement("style"), { textContent: BASE_STYLE + scheme }));
  if (loadsRemote)
    for (const image of mail.querySelectorAll<HTMLImageElement>("img[data-remote-src]"))
      image.src = image.dataset.remoteSrc ?? "";
  if (foldsQuote) foldQuote(mail);
  return mail;
}

/** Only history at the end is folded. A quotation that is answered below is part of the message. */
function foldQuote(mail: Document): void {
  const original = mail.querySelector(OUTLOOK_ORIGINAL);
  let quote = original ?? [...mail.querySelectorAll(QUOTES)].at(-1);
  for (let outer = quote; outer; outer = outer.parentElement?.closest(QUOTES) ?? undefined) quote = outer;
  if (!quote?.parentNode || quote === mail.body) return;
  const isQuotedToEnd = quote === original;
  const previous = quote.previousElementSibling;
  const isAttribution = previous && /^.{0,300}:$/s.test(previous.textContent.trim());
  const folded = mail.createRange();
  folded.setStartBefore(isAttribution ? previous : quote);
  folded.setEndAfter(isQuotedToEnd ? (quote.parentNode.lastChild ?? quote) : quote);
  const [before, after] = [mail.createRange(), mail.createRange()];
  before.selectNodeContents(mail.body);
  before.setEnd(folded.startContainer, folded.startOffset);
  after.selectNodeContents(mail.body);
  after.setStart(folded.endContainer, folded.endOffset);
  if (String(before).trim() === "" || /^(?!--\s)\S/.test(String(after).trimStart())) return;
  const details = Object.assign(mail.createElement("details"), { className: "letterd-fold" });
  details.append(
    Object.assign(mail.createElement("summary"), { textContent: "Quoted text" }),
    folded.extractContents(),
  );
  folded.insertNode(details);
}

/** Points every use of one of `addresses` at `url`. */
export function placeInlineImage(mail: Document, addresses: readonly string[], url: string): void {
  for (const name of ["src", "background"]) {
    for (const element of mail.querySelectorAll(`[${name}^="cid:" i]`))
      if (addresses.includes(`cid:${element.getAttribute(name)?.slice(4)}`)) element.setAttribute(name, url);
  }
  const placed = (css: string): string =>
    css.replace(/cid:[^\s"')]+/g, (address) => (addresses.includes(address) ? url : address));
  for (const element of mail.querySelectorAll('[style*="cid:"]'))
    element.setAttribute("style", placed(element.getAttribute("style") ?? ""));
  for (const sheet of mail.querySelectorAll("style"))
    if (sheet.textContent.includes("cid:")) sheet.textContent = placed(sheet.textContent);
}
