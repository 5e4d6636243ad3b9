import { CircleHelp, Search, X } from "lucide-react";
import { type ReactNode, useId, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { INBOX, pathOf, type View } from "../app/place.ts";
import { useCommands } from "../commands/bindings.ts";
import { IconButton } from "../ui/button.tsx";

/** What to insert, the rest of an example, and what it finds. */
const OPERATORS = [
  ["from:", "ann", "Sender"],
  ["to:", "bob", "Recipient"],
  ["subject:", "invoice", "Words in the subject"],
  ["has:attachment ", "", "Has an attachment"],
  ["filename:", "pdf", "An attachment’s name"],
  ["is:unread ", "", "Also flagged, answered"],
  ["in:", "archive", "A mailbox, or anywhere"],
  ["tag:", "receipts", "A tag"],
  ["newer:", "7d", "Also older:1y"],
  ["after:", "2026-03-01", "Also before:"],
  ["larger:", "5M", "Also smaller:"],
  ['"', 'exact words"', "A phrase"],
  ["-", "word", "Without this word"],
  ["OR ", "", "Either side"],
] as const;

export function SearchBox({ view }: { view: View }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const helpId = useId();
  const before = useRef(INBOX);
  if (view.kind !== "search") before.current = view;
  const text = view.kind === "search" ? view.q : "";
  // One search is one step in the history, however many keys it took.
  const type = (q: string): void =>
    navigate(pathOf(q === "" ? before.current : { kind: "search", q }), { replace: view.kind === "search" });
  useCommands({ search: () => input.current?.select() });

  return (
    <search className="search-box">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label="Search mail"
        placeholder="Search"
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        onChange={({ target }) => type(target.value)}
        onKeyDown={({ key, currentTarget, nativeEvent }) => {
          if (nativeEvent.isComposing) return;
          if (key === "Escape" && text !== "") type("");
          if (["Escape", "Enter", "ArrowDown"].includes(key)) currentTarget.blur();
        }}
      />
      {text && <IconButton icon={X} label="Clear the search" onClick={() => type("")} />}
      <IconButton icon={CircleHelp} label="Search operators" popoverTarget={helpId} />
      <div id={helpId} popover="auto" className="menu operators">
        {OPERATORS.map(([operator, example, meaning]) => (
          <button
            key={operator}
            type="button"
            className="menu-item"
            onClick={({ currentTarget }) => {
              currentTarget.parentElement?.hidePopover();
              type(`${text.trim()} ${operator}`.trimStart());
              input.current?.focus();
            }}
          >
            <span className="grow">
              <b>{operator}</b>
              {example}
            </span>
            <span className="muted">{meaning}</span>
          </button>
        ))}
      </div>
    </search>
  );
}
