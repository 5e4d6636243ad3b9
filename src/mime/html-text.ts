import { type Attributes, type HtmlVisitor, walkHtml } from "./html-walk.ts";

const PARAGRAPHS = "p h1 h2 h3 h4 h5 h6 blockquote pre hr ul ol dl".split(" ");
const LINES = `div table tr li dt dd caption address article aside center details summary fieldset legend figure
  figcaption footer form header main nav section body xmp`.split(/\s+/);
/** How many line breaks set an element apart. */
const BREAKS = new Map([
  ...PARAGRAPHS.map((name: string): [string, number] => [name, 2]),
  ...LINES.map((name: string): [string, number] => [name, 1]),
]);
const MAX_QUOTE_MARKS = 8;

/** The text of a document, one line to a block, with quotations marked by "> ". */
export function htmlToText(html: string): string {
  const layout = new TextLayout();
  walkHtml(html, layout);
  return layout.result;
}

/** Breaks and spaces stay pending until more text follows, so the result neither starts nor ends with one. */
export class TextLayout implements HtmlVisitor {
  result = "";
  #breaks = 0;
  #space = false;
  #bullet = "";
  #quoteDepth = 0;
  #lastMarks = 0;
  #preDepth = 0;
  #inStyle = false;
  /** The last number of each open list; null for a bulleted one. */
  readonly #lists: (number | null)[] = [];

  open(name: string, attributes: Attributes): void {
    this.#boundary(name, 1);
    if (name === "br") this.#breaks++;
    else if (name === "img" && attributes.alt) this.text(` ${attributes.alt} `);
    else if (name === "ul") this.#lists.push(null);
    else if (name === "ol") this.#lists.push((Number.parseInt(attributes.start ?? "", 10) || 1) - 1);
    else if (name === "li") {
      const last = this.#lists.at(-1) ?? null;
      if (last !== null) this.#lists[this.#lists.length - 1] = last + 1;
      this.#bullet = last === null ? "- " : `${last + 1}. `;
    }
  }

  close(name: string): void {
    this.#boundary(name, -1);
    if (name === "ul" || name === "ol") this.#lists.pop();
    else if (name === "li") this.#bullet = "";
  }

  text(text: string): void {
    if (this.#inStyle || text === "") return;
    if (this.#preDepth > 0) {
      for (const [index, line] of text.split(/\r?\n/).entries()) {
        if (index > 0) this.#breaks++;
        this.#write(line);
      }
      return;
    }
    const words = text.trim();
    if (words.length === 0 || text[0] !== words[0]) this.#space = true;
    if (words.length === 0) return;
    this.#write(words.replace(/\s{2,}|[^\S ]/g, " "));
    this.#space = text.at(-1) !== words.at(-1);
  }

  #boundary(name: string, step: 1 | -1): void {
    this.#breaks = Math.max(this.#breaks, BREAKS.get(name) ?? 0);
    if (name === "td" || name === "th") this.#space = true;
    else if (name === "blockquote") this.#quoteDepth = Math.max(0, this.#quoteDepth + step);
    else if (name === "pre") this.#preDepth += step;
    else if (name === "style") this.#inStyle = step > 0;
  }

  #write(words: string): void {
    if (words === "") return;
    if (this.result === "" || this.#breaks > 0) {
      const marks = Math.min(this.#quoteDepth, MAX_QUOTE_MARKS);
      // An unmarked blank line would split a quotation in two.
      const blank = "> ".repeat(Math.min(marks, this.#lastMarks)).trimEnd();
      if (this.result !== "") this.result += this.#breaks > 1 ? `\n${blank}\n` : "\n";
      this.result += "> ".repeat(marks) + this.#bullet;
      this.#lastMarks = marks;
    } else if (this.#space) this.result += " ";
    this.result += words;
    this.#breaks = 0;
    this.#space = false;
    this.#bullet = "";
  }
}
