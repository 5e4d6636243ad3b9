import DOMPurify from "dompurify";
import { Bold, Italic, Link, List, ListOrdered, type LucideIcon, Quote, RemoveFormatting } from "lucide-react";
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import Squire from "squire-rte";
import { useObjectUrl } from "../thread/content.ts";
import { ask } from "../ui/ask.tsx";
import { IconButton } from "../ui/button.tsx";
import type { DraftFile } from "./draft.ts";

/** The editor is in the app's own document, so pasted or quoted HTML may bring no style sheet, form or class of the app's. */
function sanitizeToDOMFragment(html: string): DocumentFragment {
  const clean = DOMPurify.sanitize(html, {
    USE_PROFILES: { html: true },
    FORBID_TAGS: ["style", "form", "input", "button", "select", "textarea", "dialog", "audio", "video"],
    FORBID_ATTR: ["class", "id", "name", "popover", "srcset"],
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  return clean ? document.importNode(clean, true) : new DocumentFragment();
}

type Props = {
  html: string;
  files: readonly DraftFile[];
  onChange: (html: string) => void;
  onReady: (editor: Squire | null) => void;
};

/** `html` is only where it starts: give it a new key to start again. */
export function RichEditor({ html, files, onChange, onReady }: Props): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const [start] = useState(html);
  const changed = useEffectEvent(onChange);
  useLayoutEffect(() => {
    const editor = new Squire(root.current as HTMLElement, {
      sanitizeToDOMFragment,
      tagAttributes: { blockquote: { type: "cite" } },
    });
    editor.setHTML(start);
    let last = editor.getHTML();
    editor.addEventListener("input", () => {
      const now = editor.getHTML();
      if (now !== last) changed(now);
      last = now;
    });
    onReady(editor);
    return () => {
      onReady(null);
      editor.destroy();
    };
  }, [start, onReady]);
  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a textarea cannot hold formatting */}
      <div
        ref={root}
        className="editor"
        data-blank={/^(<div>(<br>)?<\/div>)?$/.test(html) || undefined}
        role="textbox"
        aria-multiline
        aria-label="Message"
        tabIndex={0}
        dir="auto"
      />
      {files.map(({ cid, blob }) => cid && <InlineImage key={cid} cid={cid} blob={blob} />)}
    </>
  );
}

/** Shows a picture without changing its address in the HTML. */
function InlineImage({ cid, blob }: { cid: string; blob: Blob }): ReactNode {
  const url = useObjectUrl(blob);
  return url && <style>{`.editor img[src=${CSS.escape(`cid:${cid}`)}] { content: url(${url}); }`}</style>;
}

type Format = [
  label: string,
  icon: LucideIcon,
  tag: string,
  add: (editor: Squire) => unknown,
  remove: (editor: Squire) => unknown,
];

const FORMATS: Format[] = [
  ["Bold", Bold, "B", (editor) => editor.bold(), (editor) => editor.removeBold()],
  ["Italic", Italic, "I", (editor) => editor.italic(), (editor) => editor.removeItalic()],
  ["Link", Link, "A", addLink, (editor) => editor.removeLink()],
  ["Bulleted list", List, "UL", (editor) => editor.makeUnorderedList(), (editor) => editor.removeList()],
  ["Numbered list", ListOrdered, "OL", (editor) => editor.makeOrderedList(), (editor) => editor.removeList()],
  ["Quotation", Quote, "BLOCKQUOTE", (editor) => editor.increaseQuoteLevel(), (editor) => editor.decreaseQuoteLevel()],
];

async function addLink(editor: Squire): Promise<void> {
  let url: string | undefined;
  const submit = (text: string): void => {
    url = /^(https?|mailto|tel):/i.test(text) ? text : `https://${text}`;
  };
  await ask({ title: "Add a link", action: "Add", fields: { Address: "" }, submit });
  if (url) editor.makeLink(url);
}

export function FormatButtons({ editor }: { editor: Squire }): ReactNode {
  const [path, setPath] = useState("");
  useLayoutEffect(() => {
    const follow = (): void => setPath(editor.getPath());
    editor.addEventListener("pathChange", follow);
    return () => void editor.removeEventListener("pathChange", follow);
  }, [editor]);
  const keepFocus = { onMouseDown: (event: { preventDefault(): void }) => event.preventDefault() };
  return (
    <div className="format-buttons">
      {FORMATS.map(([label, icon, tag, add, remove]) => (
        <IconButton
          key={tag}
          {...keepFocus}
          icon={icon}
          label={label}
          aria-pressed={path !== "" && editor.hasFormat(tag)}
          onClick={() => (editor.hasFormat(tag) ? remove : add)(editor)}
        />
      ))}
      <IconButton
        {...keepFocus}
        icon={RemoveFormatting}
        label="Clear formatting"
        onClick={() => editor.removeAllFormatting()}
      />
    </div>
  );
}
