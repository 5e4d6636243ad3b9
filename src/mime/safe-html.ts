import sanitizeHtml from "sanitize-html";
import { type Attributes, escapeHtml, walkHtml } from "./html-walk.ts";
import { isEmbeddedImage, safeInlineStyle, safeStylesheet } from "./safe-css.ts";

const TAGS = new Set([
  ...sanitizeHtml.defaults.allowedTags,
  ..."html body style img map area font center big tt strike nobr del ins acronym details summary fieldset legend".split(
    " ",
  ),
]);
const VOID_TAGS = new Set([...sanitizeHtml.defaults.selfClosing, "wbr"]);
const LINK_ATTRIBUTES = ["href", "target", "rel"];

const OPTIONS: sanitizeHtml.IOptions & { allowedEmptyAttributes: string[] } = {
  allowedTags: [...TAGS],
  // For the style element, whose text has been rewritten by then.
  allowVulnerableTags: true,
  parseStyleAttributes: false,
  selfClosing: [...VOID_TAGS],
  allowedAttributes: {
    "*": `style class id title lang dir hidden role aria-label aria-hidden align valign width height bgcolor background
      border bordercolor cellpadding cellspacing colspan rowspan span nowrap scope color face size clear
      noshade`.split(/\s+/),
    a: [...LINK_ATTRIBUTES, "name"],
    area: [...LINK_ATTRIBUTES, "shape", "coords", "alt"],
    map: ["name"],
    img: ["src", "data-remote-src", "alt", "hspace", "vspace", "usemap"],
    body: ["text", "link", "vlink", "alink", "marginwidth", "marginheight", "leftmargin", "topmargin"],
    table: ["frame", "rules"],
    ol: ["start", "type", "reversed"],
    ul: ["type"],
    li: ["value", "type"],
    blockquote: ["type"],
    details: ["open"],
    style: ["media"],
  },
  allowedEmptyAttributes: ["alt", "hidden"],
  allowedSchemes: ["cid", "data"],
  allowedSchemesByTag: { a: ["http", "https", "mailto", "tel"], area: ["http", "https", "mailto", "tel"] },
  allowProtocolRelative: false,
};

/** HTML that runs nothing and requests nothing. It has the sender's style sheets, so it needs a frame of its own. */
export function sanitizeMailHtml(html: string): string {
  return sanitizeHtml(rewrite(html), OPTIONS);
}

/** What sanitize-html does not do: limit the depth, which keeps it linear, and look into CSS and image addresses. */
function rewrite(html: string): string {
  let result = "";
  let css: string | null = null;
  walkHtml(html, {
    open(name: string, attributes: Attributes): void {
      if (!TAGS.has(name)) return;
      if (name === "style") css = "";
      result += `<${name}`;
      for (const [key, value] of Object.entries(rewriteAttributes(name, attributes))) {
        if (value !== undefined && /^[a-z-]+$/.test(key)) result += ` ${key}="${escapeHtml(value)}"`;
      }
      result += ">";
    },
    text(text: string): void {
      if (css === null) result += escapeHtml(text);
      else css += text;
    },
    close(name: string): void {
      if (css !== null) result += safeStylesheet(css);
      css = null;
      if (TAGS.has(name) && !VOID_TAGS.has(name)) result += `</${name}>`;
    },
  });
  return result;
}

function rewriteAttributes(name: string, attributes: Attributes): Record<string, string | undefined> {
  const href = linkTarget(attributes.href);
  const src = attributes.src?.trim();
  return {
    ...attributes,
    style: attributes.style && safeInlineStyle(attributes.style),
    background: embedded(attributes.background?.trim()),
    src: embedded(src),
    "data-remote-src": name === "img" ? remoteAddress(src) : undefined,
    href,
    target: href && "_blank",
    rel: href && "noopener noreferrer",
  };
}

/** The address that a link may open. A relative one would point into the app that shows the mail. */
export function linkTarget(href: string | undefined): string | undefined {
  // A browser drops these too (URL Standard 4.4).
  const url = href
    ?.replace(/[\t\n\r]/g, "")
    .trim()
    .replace(/^\/\//, "https://");
  return url && /^(?:https?:\/\/|mailto:|tel:)/i.test(url) ? url : undefined;
}

function embedded(url: string | undefined): string | undefined {
  return url && isEmbeddedImage(url) ? url : undefined;
}

function remoteAddress(src: string | undefined): string | undefined {
  const url = linkTarget(src);
  return url && /^http/i.test(url) ? url : undefined;
}
