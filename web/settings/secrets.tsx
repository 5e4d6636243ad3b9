import { Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions, showDialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";

/** `secrets` are by label. */
export function showSecrets(title: string, advice: string, secrets: Record<string, string>): void {
  void showDialog((close) => (
    <Dialog title={title} shape="wide" onClose={close}>
      <div className="stack">
        <Notice tone="warning">{advice} It is shown only this once.</Notice>
        {Object.entries(secrets).map(([label, text]) => (
          <Copyable key={label} label={label} text={text} />
        ))}
        <DialogActions>
          <Button variant="primary" onClick={() => close()}>
            Done
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  ));
}

function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  const shown = useRef<HTMLPreElement>(null);
  const [isCopied, setCopied] = useState(false);
  // Unlike `navigator.clipboard`, this works on a page that is served over plain HTTP.
  const copy = (): void => {
    getSelection()?.selectAllChildren(shown.current as HTMLElement);
    setCopied(document.execCommand("copy"));
  };
  return (
    <figure className="copyable" aria-label={label}>
      <figcaption>
        {label}
        <Button variant="quiet" icon={Copy} onClick={copy}>
          {isCopied ? "Copied" : "Copy"}
        </Button>
      </figcaption>
      <pre ref={shown}>{text}</pre>
    </figure>
  );
}
