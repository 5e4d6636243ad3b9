import { withoutInvisible } from "../model/invisible.ts";
import { type Appearance, appearanceOf, isLegible, PAGE } from "./appearance.ts";
import { cascadeOf } from "./cascade.ts";
import { TextLayout } from "./html-text.ts";
import { type Attributes, walkHtml } from "./html-walk.ts";
import { linkTarget } from "./safe-html.ts";

const SIGNATURE_CLASS = /(?:^|\s)(?:gmail_signature(?:_prefix)?|moz-signature|protonmail_signature_block)(?:\s|$)/;
const SIGNATURE_ID = /^(?:signature|ms-outlook-mobile-signature)$/i;

type OpenElement = {
  readonly appearance: Appearance;
  /** The name under which the layout saw it; null where it did not. */
  readonly laidOutAs: string | null;
  readonly link: { readonly url: string; label: string } | null;
};

/** The text that a person sees in a document, with each link's address after its label. */
export function visibleText(html: string, options: { readonly signatures: boolean }): string {
  const styleOf = cascadeOf(html);
  const layout = new TextLayout();
  // A browser supplies a missing body element, and rules for it apply.
  const canvas = /<body\b/i.test(html) ? PAGE : appearanceOf("body", {}, styleOf("body", {}), PAGE);
  const page: OpenElement = { appearance: canvas, laidOutAs: null, link: null };
  const open: OpenElement[] = [];
  let tableDepth = 0;

  const write = (text: string): void => {
    const { appearance, link } = open.at(-1) ?? page;
    if (appearance.removed) return;
    // Hidden letters inside a word must not split it, but a hidden space still parts two words.
    const shown = isLegible(appearance) ? withoutInvisible(text) : /\s/.test(text) ? " " : "";
    layout.text(shown);
    if (link) link.label += shown;
  };

  walkHtml(html, {
    open(name: string, attributes: Attributes): void {
      const parent = open.at(-1) ?? page;
      const isSkipped = parent.appearance.removed || (!options.signatures && isSignature(attributes));
      const appearance = isSkipped
        ? { ...parent.appearance, removed: true }
        : appearanceOf(name, attributes, styleOf(name, attributes), parent.appearance);
      if (name === "table") tableDepth++;
      const laidOutAs = appearance.removed ? null : layoutName(name, attributes, tableDepth > 0);
      const url = name === "a" ? linkTarget(attributes.href) : undefined;
      open.push({ appearance, laidOutAs, link: url ? { url, label: "" } : parent.link });
      if (laidOutAs) layout.open(laidOutAs, { ...attributes, alt: "" });
      if (name !== "img" || appearance.removed || appearance.invisible) return;
      // A picture is seen whatever the font, so a link around it is too.
      if (attributes.alt?.trim() && isLegible(appearance)) write(` ${attributes.alt} `);
      else if (parent.link) parent.link.label += "image";
    },
    text: write,
    close(name: string): void {
      if (name === "table") tableDepth--;
      const { laidOutAs, link } = open.pop() ?? page;
      if (link && link !== open.at(-1)?.link) layout.text(addressAfter(link.label.trim(), link.url));
      if (laidOutAs) layout.close(laidOutAs);
    },
  });
  return layout.result;
}

/** Yahoo quotes in a div, and table layouts indent with a bare blockquote. */
function layoutName(name: string, attributes: Attributes, inTable: boolean): string {
  if (attributes.class?.includes("yahoo_quoted")) return "blockquote";
  return name === "blockquote" && inTable && Object.keys(attributes).length === 0 ? "div" : name;
}

function isSignature(attributes: Attributes): boolean {
  return SIGNATURE_CLASS.test(attributes.class ?? "") || SIGNATURE_ID.test(attributes.id ?? "");
}

function addressAfter(label: string, url: string): string {
  const bare = (address: string): string => address.replace(/^(?:https?:\/\/|mailto:|tel:)|\/$/gi, "");
  if (label === "" || bare(label) === bare(url)) return "";
  // Spaces would let an address carry sentences that nobody sees.
  return ` (${withoutInvisible(url).replace(/\s/g, "%20")})`;
}
