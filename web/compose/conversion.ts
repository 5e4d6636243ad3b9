const BLOCKS = /^(DIV|P|LI|TR|H[1-6]|PRE|UL|OL|TABLE|BLOCKQUOTE)$/;
const MAX_QUOTE_DEPTH = 20;

export function textToHtml(text: string): string {
  const page = document.implementation.createHTMLDocument();
  const open: Element[] = [page.body];
  for (const line of text.split(/\r?\n/)) {
    const marks = new RegExp(`^(> ?){0,${MAX_QUOTE_DEPTH}}`).exec(line)?.[0] ?? "";
    const depth = marks.replaceAll(" ", "").length;
    open.splice(depth + 1);
    while (open.length <= depth) {
      const quote = page.createElement("blockquote");
      quote.setAttribute("type", "cite");
      open.at(-1)?.append(quote);
      open.push(quote);
    }
    const block = page.createElement("div");
    // HTML would collapse these spaces.
    block.append(line.slice(marks.length).replace(/^ | (?= )| $/g, "\u00a0") || page.createElement("br"));
    open.at(-1)?.append(block);
  }
  return page.body.innerHTML;
}

export function htmlToText(html: string): string {
  return textOf(new DOMParser().parseFromString(html, "text/html").body).replaceAll("\u00a0", " ").trimEnd();
}

function textOf(parent: Element): string {
  let text = "";
  const endLine = (): void => {
    if (text !== "" && !text.endsWith("\n")) text += "\n";
  };
  for (const node of parent.childNodes) {
    if (node instanceof Text) text += parent.closest("pre") ? node.data : node.data.replace(/[ \t\r\n]+/g, " ");
    if (!(node instanceof Element) || node.tagName === "STYLE") continue;
    const inner = textOf(node);
    const href = node.getAttribute("href");
    if (node.tagName === "BR") text += "\n";
    else if (!BLOCKS.test(node.tagName)) text += href && !href.includes(inner) ? `${inner} <${href}>` : inner;
    else {
      endLine();
      if (node.tagName === "LI") text += parent.tagName === "OL" ? `${[...parent.children].indexOf(node) + 1}. ` : "- ";
      text += node.tagName === "BLOCKQUOTE" ? inner.trimEnd().replace(/^/gm, "> ") : inner;
      endLine();
    }
  }
  return text;
}
