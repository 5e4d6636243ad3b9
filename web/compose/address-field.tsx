import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { isMailAddress } from "../../src/model/mail-address.ts";
import { client } from "../app/daemon.ts";
import { nameOf } from "../ui/format.ts";
import { type AddressField, fieldOf, recipientsOf } from "./draft.ts";
import type { Recipient } from "./recipients.ts";

type Props = { label: string; field: AddressField; onChange: (field: AddressField) => void; children?: ReactNode };

export function AddressInput({ label, field, onChange, children }: Props): ReactNode {
  const { recipients, typed } = field;
  const id = useId();
  const [active, setActive] = useState(0);
  const [isListing, setListing] = useState(false);
  const q = typed.trim().slice(0, 320);
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["addresses", q],
    queryFn: () => client.get("/v1/addresses", { query: { q, limit: 6 } }),
    // A whole address is taken as typed, never completed into someone else's.
    enabled: q !== "" && !isMailAddress(q),
    placeholderData: keepPreviousData,
  });
  const isNew = ({ email }: Recipient): boolean => !recipients.some((other) => other.email === email);
  const fits = ({ name, email }: Recipient): boolean =>
    !isPlaceholderData || `${name ?? ""} ${email}`.toLowerCase().includes(q.toLowerCase());
  const suggestions = isListing && q !== "" && !isMailAddress(q) ? (data?.items.filter(isNew).filter(fits) ?? []) : [];
  const chosen = suggestions[active];
  const add = (person: Recipient): void => onChange(fieldOf([...recipients, person]));
  const commit = (): void => {
    if (typed !== "") onChange(fieldOf(recipientsOf(field)));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (event.nativeEvent.isComposing || event.ctrlKey || event.metaKey) return;
    if (chosen && (key === "ArrowDown" || key === "ArrowUp"))
      setActive((active + (key === "ArrowDown" ? 1 : suggestions.length - 1)) % suggestions.length);
    else if (chosen && (key === "Enter" || key === "Tab")) add(chosen);
    else if (chosen && key === "Escape") setListing(false);
    else if (key === "Enter" || (/^[,; ]$/.test(key) && isMailAddress(q)) || (/^[,;]$/.test(key) && q.endsWith(">")))
      commit();
    else if (key === "Backspace" && typed === "" && recipients.length > 0) onChange(fieldOf(recipients.slice(0, -1)));
    else return;
    event.preventDefault();
  };

  return (
    <div className="composer-line">
      <label htmlFor={id}>{label}</label>
      <div className="chips">
        {recipients.map((person, index) => (
          <span
            // biome-ignore lint/suspicious/noArrayIndexKey: an address may be there twice
            key={index}
            className="chip"
            title={person.email}
            data-tone={isMailAddress(person.email) ? "neutral" : "danger"}
          >
            <span className="truncate">
              {nameOf(person)} {person.name && <span className="muted">{person.email}</span>}
            </span>
            <button
              type="button"
              tabIndex={-1}
              aria-label={`Remove ${person.email}`}
              onClick={() => onChange({ typed, recipients: recipients.toSpliced(index, 1) })}
            >
              <X />
            </button>
          </span>
        ))}
        <input
          id={id}
          role="combobox"
          aria-autocomplete="list"
          aria-expanded={suggestions.length > 0}
          aria-controls={`${id}-list`}
          aria-activedescendant={chosen && `${id}-${active}`}
          autoComplete="off"
          autoCapitalize="off"
          inputMode="email"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => {
            onChange({ recipients, typed: target.value });
            setActive(0);
            setListing(true);
          }}
          onKeyDown={onKeyDown}
          onBlur={commit}
        />
        <div
          id={`${id}-list`}
          role="listbox"
          aria-label="Suggestions"
          className="menu suggestions"
          hidden={suggestions.length === 0}
        >
          {suggestions.map((person, index) => (
            <div
              key={person.email}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              className="menu-item"
              onMouseEnter={() => setActive(index)}
              onMouseDown={(event) => {
                event.preventDefault();
                add(person);
              }}
            >
              {nameOf(person)} {person.name && <span className="truncate muted">{person.email}</span>}
            </div>
          ))}
        </div>
      </div>
      {children}
    </div>
  );
}
