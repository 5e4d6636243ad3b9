import type { ParsedAttachment, ParsedMessage } from "../model/parsed-message.ts";
import { isBodyText, mediaType } from "./body-text.ts";
import { decodeHeader, withoutNul } from "./envelope.ts";
import { htmlToText } from "./html-text.ts";
import { escapeHtml } from "./html-walk.ts";
import type { MimeNode } from "./mime-tree.ts";

/** One stretch of the body, in the forms that the sender gave: a text part, or a whole multipart/alternative. */
type Section = { readonly plain: string[]; readonly html: string[] };

type Content = Pick<ParsedMessage, "text" | "html" | "attachments"> & {
  /** Whether `text` holds every word of `html`, having been derived from it. */
  readonly textCoversHtml: boolean;
  readonly charset: string | undefined;
};

/** `omittedSize` gives the size of a part that was left on the server, and null for one that is here. */
export function readContent(root: MimeNode, omittedSize: (node: MimeNode) => number | null): Content {
  const sections: Section[] = [];
  const attachments: ParsedAttachment[] = [];
  let charset: string | undefined;
  let hasBody = false;

  const newSection = (): Section => {
    const section = { plain: [], html: [] };
    sections.push(section);
    return section;
  };

  const visit = (node: MimeNode, alternative: Section | null, related: boolean): void => {
    const { value: contentType, params } = node.contentType.parsed;
    if (node.childNodes.length > 0) {
      const section = alternative ?? (contentType === "multipart/alternative" ? newSection() : null);
      for (const child of node.childNodes) visit(child, section, related || contentType === "multipart/related");
      return;
    }
    const isBody = isBodyText({ contentType, disposition: node.contentDisposition.parsed.value, size: 0 });
    // A named text after the first, such as a patch, is a file too.
    if (!isBody || (hasBody && !alternative && filenameOf(node) !== null)) {
      attachments.push(toAttachment(node, related, omittedSize(node)));
    }
    if (!isBody) return;
    hasBody = true;
    // Scripts label UTF-8 as ASCII, the default, which says nothing of 8-bit bytes.
    if (params.charset?.toLowerCase() === "us-ascii") params.charset = undefined;
    charset ??= params.charset;
    const text = withoutNul(node.getTextContent());
    if (/\S/.test(text))
      (alternative ?? newSection())[mediaType(contentType) === "text/html" ? "html" : "plain"].push(text);
  };
  visit(root, null, false);

  const filled = sections.filter(({ plain, html }: Section): boolean => plain.length + html.length > 0);
  return {
    text: filled.map(asText).join("\n"),
    html: filled.some(({ html }: Section): boolean => html.length > 0) ? filled.map(asHtml).join("\n") : null,
    attachments,
    textCoversHtml: filled.every(({ plain, html }: Section): boolean => plain.length === 0 || html.length === 0),
    charset,
  };
}

function asText({ plain, html }: Section): string {
  return (plain.length > 0 ? plain : html.map(htmlToText)).join("\n");
}

function asHtml({ plain, html }: Section): string {
  return html.length > 0 ? html.join("\n") : `<pre style="white-space:pre-wrap">${escapeHtml(plain.join("\n"))}</pre>`;
}

function filenameOf(node: MimeNode): string | null {
  const name = node.contentDisposition.parsed.params.filename || node.contentType.parsed.params.name || "";
  return (
    decodeHeader(name)
      .replace(/\p{Cc}+/gu, " ")
      .trim() || null
  );
}

function toAttachment(node: MimeNode, related: boolean, omittedSize: number | null): ParsedAttachment {
  const bytes = node.content ?? new ArrayBuffer(0);
  const content =
    "buffer" in bytes ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) : new Uint8Array(bytes);
  const contentId =
    withoutNul(node.contentId ?? "")
      .replace(/[<>]/g, "")
      .trim() || null;
  const disposition = node.contentDisposition.parsed.value;
  return {
    filename: filenameOf(node),
    contentType: mediaType(node.contentType.parsed.value),
    size: omittedSize ?? content.length,
    // Apple Mail calls ordinary files inline; without a Content-ID the HTML cannot show them.
    inline: contentId !== null && (disposition === "inline" || (related && disposition !== "attachment")),
    contentId,
    content: omittedSize === null ? content : null,
  };
}
