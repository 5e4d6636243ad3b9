import "./menu.css";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { type ReactNode, useId } from "react";
import { IconButton } from "./button.tsx";
import { toastError } from "./toast.tsx";

type Item = { readonly label: string; readonly icon: LucideIcon; readonly run: () => unknown };

/** A button that drops down further actions. An item that is false is left out. */
export function Menu({ label, items }: { label: string; items: readonly (Item | false | undefined)[] }): ReactNode {
  const id = useId();
  return (
    <>
      <IconButton icon={Ellipsis} label={label} popoverTarget={id} />
      <div id={id} popover="auto" className="menu">
        {items.map(
          (item) =>
            item && (
              <button
                key={item.label}
                type="button"
                className="menu-item"
                popoverTarget={id}
                popoverTargetAction="hide"
                onClick={() => Promise.resolve().then(item.run).catch(toastError)}
              >
                <item.icon />
                {item.label}
              </button>
            ),
        )}
      </div>
    </>
  );
}
