import "./dialog.css";
import { X } from "lucide-react";
import { Fragment, type ReactNode, useLayoutEffect, useRef } from "react";
import { Store, useStore } from "../app/store.ts";
import { Button, IconButton } from "./button.tsx";

type Props = {
  title: string;
  /** `bare` has no heading or padding, and hangs from the top. */
  shape?: "normal" | "wide" | "bare";
  onClose: () => void;
  children: ReactNode;
};

/** A modal dialog, open for as long as it is rendered. Focus starts on its first field, or else its primary button. */
export function Dialog({ title, shape = "normal", onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>("input, textarea, select, .button.primary") ?? dialog)?.focus();
    // Closing, unlike removal, gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={`dialog ${shape}`}
      aria-label={title}
      closedby={shape === "bare" ? "any" : "closerequest"}
      onCancel={(event) => {
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose();
      }}
      onClose={({ target }) => target === ref.current && onClose()}
    >
      {shape !== "bare" && (
        <div className="dialog-heading">
          <h2 className="grow truncate">{title}</h2>
          <IconButton icon={X} label="Close" onClick={() => onClose()} />
        </div>
      )}
      {children}
    </dialog>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="cluster dialog-actions">{children}</div>;
}

const shown = new Store<readonly { key: number; content: ReactNode }[]>([]);
let lastKey = 0;

/** Shows a dialog from an event handler. Gives what it was closed with, which is undefined if it was dismissed. */
export function showDialog<Result>(
  render: (close: (result?: Result) => void) => ReactNode,
): Promise<Result | undefined> {
  const key = ++lastKey;
  return new Promise((resolve) => {
    const content = render((result) => {
      shown.update((all) => all.filter((dialog) => dialog.key !== key));
      resolve(result);
    });
    shown.update((all) => [...all, { key, content }]);
  });
}

export function Dialogs(): ReactNode {
  return useStore(shown).map(({ key, content }) => <Fragment key={key}>{content}</Fragment>);
}

type Question = { title: string; text: ReactNode; action: string; danger?: boolean };

export async function confirm({ title, text, action, danger }: Question): Promise<boolean> {
  const answer = await showDialog<true>((close) => (
    <Dialog title={title} onClose={close}>
      <p>{text}</p>
      <DialogActions>
        <Button onClick={() => close()}>Cancel</Button>
        <Button variant={danger ? "danger" : "primary"} onClick={() => close(true)}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  ));
  return answer ?? false;
}
