import "./composer.css";
import { ArrowLeft, Clock, FileText, FileX, Paperclip, Trash2, Type, X } from "lucide-react";
import { type ClipboardEvent, type DragEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type Squire from "squire-rte";
import { byteSize } from "../../src/model/amounts.ts";
import { hasCode } from "../../src/model/errors.ts";
import { MAX_OUTGOING_BYTES } from "../../src/model/limits.ts";
import { useIsOffline } from "../app/daemon.ts";
import { prefer } from "../app/preferences.ts";
import { useStore } from "../app/store.ts";
import { runCommand, useCommands } from "../commands/bindings.ts";
import { CommandButton } from "../commands/controls.tsx";
import { MailFrame } from "../thread/mail-frame.tsx";
import { TextBody } from "../thread/text-body.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { confirm } from "../ui/dialog.tsx";
import { Empty, Loading } from "../ui/layout.tsx";
import { messageOf, Notice } from "../ui/notice.tsx";
import { toastError } from "../ui/toast.tsx";
import { type Draft, type DraftFile, wholeBody, withFormat } from "./draft.ts";
import { Heading } from "./heading.tsx";
import { FormatButtons, RichEditor } from "./rich-editor.tsx";
import { closeComposer, send, sendLater } from "./send.tsx";
import type { Session } from "./session.ts";
import { useSession } from "./sessions.ts";

/** In a message, base64 and its line breaks make a file this much larger. */
const MAX_FILE_BYTES = Math.floor(MAX_OUTGOING_BYTES / 1.39);

export function ComposerPane({ draftKey }: { draftKey: string }): ReactNode {
  return (
    <>
      <div className="bar composer-bar">
        <CommandButton command="back" icon={ArrowLeft} className="narrow-only" />
        <h2 className="grow">New message</h2>
        <CommandButton command="back" icon={X} label="Save and close" className="wide-only" />
      </div>
      <Composer key={draftKey} draftKey={draftKey} />
    </>
  );
}

export function Composer({ draftKey }: { draftKey: string }): ReactNode {
  const { session, error } = useSession(draftKey);
  if (session) return <Editing session={session} />;
  if (!error) return <Loading />;
  const lead = hasCode(error, "not_found") ? "It has been sent or discarded." : error.message;
  return <Empty icon={FileX} title="This draft is not here" lead={lead} />;
}

function Editing({ session }: { session: Session }): ReactNode {
  const { draft, saved, phase, isUnsaved, inBrowser, error } = useStore(session);
  const isOffline = useIsOffline();
  const [editor, setEditor] = useState<Squire | null>(null);
  const [edition, setEdition] = useState(0);
  const root = useRef<HTMLFieldSetElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const change = (fields: Partial<Draft>): void => session.change(fields);
  const rewrite = (fields: Partial<Draft>): void => {
    change(fields);
    setEdition(edition + 1);
  };
  useCommands({ send: () => send(session), sendLater: () => sendLater(session) });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each edition is a new editor
  useLayoutEffect(() => {
    const { isAnswer, to } = session.getSnapshot().draft;
    const isAddressed = isAnswer || to.recipients.length > 0 || edition > 0;
    root.current?.querySelector<HTMLElement>(isAddressed ? ".editor" : "[role=combobox]")?.focus();
  }, [edition]);

  // The messages above a reply may still be loading, and would push it out of sight.
  useLayoutEffect(() => {
    const composer = root.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      if (composer.matches(":focus-within") && composer.offsetHeight < innerHeight - 120)
        composer.scrollIntoView({ block: "nearest" });
    });
    observer.observe(composer.parentElement as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const attach = async (files: readonly File[]): Promise<void> => {
    const total = [...draft.files.map(({ blob }) => blob), ...files].reduce((sum, { size }) => sum + size, 0);
    if (total > MAX_FILE_BYTES)
      throw new Error(`Attachments can be ${byteSize(MAX_FILE_BYTES)} in all. These come to ${byteSize(total)}.`);
    // Copied, since a File becomes unreadable when it is changed on the disk.
    const copy = async (file: File): Promise<DraftFile> => ({
      filename: file.name,
      blob: new Blob([await file.arrayBuffer()], { type: file.type }),
    });
    session.prepare(Promise.all(files.map(copy)).then((added) => (now) => ({ files: [...now.files, ...added] })));
    change({});
  };
  const takeFiles = (event: DragEvent | ClipboardEvent, transfer: DataTransfer): void => {
    // Office programs put a picture of the copied text beside it.
    if (
      transfer.files.length === 0 ||
      (event.type === "paste" && transfer.types.includes("text/html") && transfer.getData("text/plain"))
    )
      return;
    event.preventDefault();
    event.stopPropagation();
    attach([...transfer.files]).catch(toastError);
  };
  const discard = async (): Promise<void> => {
    const question = { title: "Discard this draft?", text: "This cannot be undone.", action: "Discard", danger: true };
    if ((saved || isUnsaved) && !(await confirm(question))) return;
    const discarding = session.discard();
    closeComposer();
    await discarding.catch(toastError);
  };

  const isWaiting = isOffline && (isUnsaved ? inBrowser === draft : phase === "sending");
  const status = isWaiting ? "Kept in this browser" : error ? "" : isUnsaved ? "Saving…" : saved ? "Saved" : "";
  return (
    <fieldset
      ref={root}
      className="composer"
      aria-label="Draft"
      inert={phase === "sending"}
      data-takes-keys
      onKeyDown={({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && closeComposer()}
      onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
      onDropCapture={(event) => takeFiles(event, event.dataTransfer)}
      onPasteCapture={(event) => takeFiles(event, event.clipboardData)}
    >
      <Heading draft={draft} onChange={change} />
      <div className="composer-body">
        {draft.isPlain ? (
          <textarea
            className="editor"
            aria-label="Message"
            placeholder="Write your message"
            dir="auto"
            value={draft.body}
            onChange={({ target }) => change({ body: target.value })}
          />
        ) : (
          <RichEditor
            key={edition}
            html={draft.body}
            files={draft.files}
            onChange={(body) => change({ body })}
            onReady={setEditor}
          />
        )}
        <Trailer
          draft={draft}
          onEdit={() => rewrite({ body: wholeBody(draft), trailer: null })}
          onRemove={() => change({ trailer: null })}
        />
        <Files
          files={draft.files}
          onRemove={(file) => change({ files: draft.files.filter((other) => other !== file) })}
        />
      </div>
      {error != null && (
        <Notice
          tone="danger"
          actions={
            isUnsaved &&
            saved &&
            (hasCode(error, "not_found") || hasCode(error, "conflict")) && (
              <Button onClick={() => session.saveAsNew()}>Keep as a new draft</Button>
            )
          }
        >
          {messageOf(error)}
        </Notice>
      )}
      <div className="composer-foot">
        <Button variant="primary" busy={phase === "sending"} onClick={() => runCommand("send")}>
          Send
        </Button>
        <CommandButton command="sendLater" icon={Clock} />
        <IconButton icon={Paperclip} label="Attach files" onClick={() => picker.current?.click()} />
        <IconButton
          icon={Type}
          label="Rich text"
          aria-pressed={!draft.isPlain}
          onClick={() => {
            prefer({ plainText: !draft.isPlain });
            rewrite(withFormat(draft, !draft.isPlain));
          }}
        />
        {editor && <FormatButtons editor={editor} />}
        <span className="grow truncate muted composer-status">{status}</span>
        <IconButton icon={Trash2} label="Discard the draft" onClick={discard} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            attach([...(target.files ?? [])]).catch(toastError);
            target.value = "";
          }}
        />
      </div>
    </fieldset>
  );
}

function Trailer({ draft, onEdit, onRemove }: { draft: Draft; onEdit: () => void; onRemove: () => void }): ReactNode {
  const { trailer, isPlain, files } = draft;
  const [isOpen, setOpen] = useState(false);
  if (!trailer) return null;
  const isShown = isOpen || trailer.isSignature;
  return (
    <div className="trailer">
      <div className="cluster">
        {!trailer.isSignature && (
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Quoted text
          </button>
        )}
        {isShown && (
          <button type="button" onClick={onEdit}>
            {trailer.isSignature ? "Edit the signature" : "Edit"}
          </button>
        )}
        {isShown && (
          <button type="button" onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      {isShown &&
        (trailer.html === null || isPlain ? (
          <TextBody text={trailer.text} />
        ) : (
          <MailFrame
            html={trailer.html}
            title="Quoted text"
            inlineImages={new Map(files.flatMap(({ cid, blob }) => (cid ? [[cid, async () => blob]] : [])))}
          />
        ))}
    </div>
  );
}

function Files({ files, onRemove }: { files: readonly DraftFile[]; onRemove: (file: DraftFile) => void }): ReactNode {
  const attached = files.filter(({ cid }) => !cid);
  if (attached.length === 0) return null;
  return (
    <ul className="attachments" aria-label="Attached files">
      {attached.map((file, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two files may have one name
        <li key={index} className="attachment">
          <div>
            <FileText />
            <span className="grow">
              <span className="truncate">{file.filename}</span>
              <small>{byteSize(file.blob.size)}</small>
            </span>
          </div>
          <IconButton icon={X} label={`Remove ${file.filename}`} onClick={() => onRemove(file)} />
        </li>
      ))}
    </ul>
  );
}
