import { Parser } from "htmlparser2";
import { MAX_HTML_DEPTH } from "./limits.ts";

export type Attributes = Record<string, string>;

/** Every `open` is matched by a `close`, also for void and unclosed elements. */
export type HtmlVisitor = {
  open(name: string, attributes: Attributes): void;
  text(text: string): void;
  close(name: string): void;
};

/** Elements whose content no mail reader shows. */
const UNSHOWN = new Set([
  "script",
  "title",
  "template",
  "iframe",
  "noembed",
  "noframes",
  "svg",
  "select",
  "datalist",
  "textarea",
]);

type Range = readonly [start: number, end: number];

/** htmlparser2 pays for every open element at every tag, so past the limit a new element closes the innermost. */
class ShallowParser extends Parser {
  readonly openElements: { readonly name: string; readonly nameRange: Range }[] = [];
  latestNameRange: Range = [0, 0];

  override onopentagname(start: number, end: number): void {
    const innermost = this.openElements.length >= MAX_HTML_DEPTH ? this.openElements.at(-1) : undefined;
    if (innermost) this.onclosetag(...innermost.nameRange);
    this.latestNameRange = [start, end];
    super.onopentagname(start, end);
  }
}

/** Visits the content of a document in order, in linear time. */
export function walkHtml(html: string, visitor: HtmlVisitor): void {
  let unshownDepth = 0;
  const parser: ShallowParser = new ShallowParser({
    onopentag(name: string, attributes: Attributes): void {
      parser.openElements.push({ name, nameRange: parser.latestNameRange });
      if (unshownDepth > 0 || UNSHOWN.has(name)) unshownDepth++;
      else visitor.open(name, attributes);
    },
    ontext(text: string): void {
      if (unshownDepth === 0) visitor.text(text);
    },
    onclosetag(name: string): void {
      // A tag cut off by the end of the document is closed without having been opened.
      if (parser.openElements.at(-1)?.name !== name) return;
      parser.openElements.pop();
      if (unshownDepth > 0) unshownDepth--;
      else visitor.close(name);
    },
  });
  parser.end(html);
}

export function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}
