import "./toast.css";
import { CircleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { Store, useStore } from "../app/store.ts";
import { messageOf } from "./notice.tsx";

type Options = {
  readonly action?: { readonly label: string; readonly run: () => void };
  /** A failure stays until it is dismissed. Any other toast gives way to the next. */
  readonly isFailure?: boolean;
  /** News that must not push away a toast with a button. */
  readonly isAside?: boolean;
  readonly durationMs?: number;
};
type Toast = Options & { readonly text: string };

const MAX_TOASTS = 3;
const toasts = new Store<readonly Toast[]>([]);

function dismiss(gone: Toast): void {
  toasts.update((all) => all.filter((other) => other !== gone));
}

export function toast(text: string, options: Options = {}): void {
  const added = { text, ...options };
  const stays = (old: Toast): boolean => old.text !== text && !!(old.isFailure || (options.isAside && old.action));
  toasts.update((all) => [...all.filter(stays).slice(1 - MAX_TOASTS), added]);
  if (!options.isFailure) setTimeout(() => dismiss(added), options.durationMs ?? 7000);
}

export function toastError(error: unknown): void {
  toast(messageOf(error), { isFailure: true });
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts" role="status">
      {useStore(toasts).map((shown) => (
        <div key={shown.text} className="toast">
          {shown.isFailure && <CircleAlert />}
          <span className="grow">{shown.text}</span>
          {shown.action && (
            <button
              type="button"
              className="toast-action"
              onClick={() => {
                dismiss(shown);
                shown.action?.run();
              }}
            >
              {shown.action.label}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => dismiss(shown)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
