import "./menu.css";
import { Command } from "cmdk";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog, showDialog } from "./dialog.tsx";

export type Choice<Value> = { readonly label: string; readonly detail?: ReactNode; readonly value: Value };

type Question<Value> = {
  readonly title: string;
  readonly placeholder: string;
  readonly choices: readonly Choice<Value>[];
  /** What to offer for text that is no choice's label. */
  readonly other?: (text: string) => Choice<Value>;
};

const MAX_SHOWN = 100;

/** Lets the user choose by typing. Gives undefined if they do not. */
export function pick<Value>(question: Question<Value>): Promise<Value | undefined> {
  return showDialog<Value>((close) => <Picker {...question} close={close} />);
}

function Picker<Value>({
  title,
  placeholder,
  choices,
  other,
  close,
}: Question<Value> & { close(value?: Value): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const text = typed.trim().toLowerCase();
  const words = text.split(/\s+/);
  const all = choices.map((choice, id) => ({ ...choice, id, folded: choice.label.toLowerCase() }));
  const rank = (folded: string): number => Number(folded === text) + Number(folded.startsWith(text));
  const matches = all
    .filter(({ folded }) => words.every((word) => folded.includes(word)))
    .sort((left, right) => rank(right.folded) - rank(left.folded))
    .slice(0, MAX_SHOWN);
  const isNew = other && text !== "" && !all.some(({ folded }) => folded === text);
  const shown = [...matches, ...(isNew ? [{ ...other(typed.trim()), id: -1 }] : [])];
  return (
    <Dialog title={title} shape="bare" onClose={close}>
      <Command label={title} shouldFilter={false} vimBindings={false} loop className="picker">
        <div className="picker-input">
          <Search />
          <Command.Input placeholder={placeholder} value={typed} onValueChange={setTyped} />
        </div>
        <Command.List>
          {shown.map(({ id, label, detail, value }) => (
            <Command.Item key={id} value={String(id)} className="menu-item" onSelect={() => close(value)}>
              <span className="grow truncate">{label}</span>
              <span className="muted">{detail}</span>
            </Command.Item>
          ))}
        </Command.List>
        {shown.length === 0 && <p className="picker-none muted">{text ? "Nothing matches." : "Type a name."}</p>}
      </Command>
    </Dialog>
  );
}
