import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { client } from "../app/daemon.ts";
import { currentPlace, type Place, pathOf, show } from "../app/place.ts";
import { offerUndo } from "../triage/undo.ts";
import { Button } from "../ui/button.tsx";
import { confirm, Dialog, DialogActions, showDialog } from "../ui/dialog.tsx";
import { Form, TextField } from "../ui/field.tsx";
import { fullDate } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";
import { allRecipients } from "./draft.ts";
import { keyOf, type SavedDraft, type Session } from "./session.ts";

const UNDO_MS = 10_000;

export function closeComposer({ draftKey, conversationId }: Place = currentPlace()): void {
  if (currentPlace().draftKey === draftKey) show({ conversationId }, { replace: true });
}

export async function send(session: Session, at?: Date): Promise<void> {
  const place = currentPlace();
  const { draft } = session.getSnapshot();
  const question = { title: "Send without a subject?", text: "The message has no subject.", action: "Send" };
  if (
    !session.isPreparing &&
    draft.subject.trim() === "" &&
    allRecipients(draft).length > 0 &&
    !(await confirm(question))
  )
    return;
  const submission = await session.send(at ?? UNDO_MS);
  if (!submission) return;
  const saved = session.getSnapshot().saved as SavedDraft;
  const { clientMutationId, settled } = submission;
  closeComposer(place);
  const undo = async (): Promise<void> => {
    await client.post("/v1/accounts/{accountId}/mutations/{clientMutationId}/cancel", {
      path: { accountId: saved.accountId, clientMutationId },
    });
    navigate(pathOf(place.view, place.conversationId, keyOf(saved)));
  };
  offerUndo(at ? `It will be sent on ${fullDate(at)}.` : "Sending…", undo, UNDO_MS);
  settled.then(
    ({ status, failures }) => {
      const action = { label: "Open the outbox", run: () => navigate("/outbox") };
      if (status === "cancelled") return;
      if (status === "confirmed" && failures.length === 0) toast("Sent.", { durationMs: 3000, isAside: true });
      else
        toast(status === "failed" ? "A message was not sent." : "A message may not have reached everyone.", {
          isFailure: true,
          action,
        });
    },
    () => {},
  );
}

export async function sendLater(session: Session): Promise<void> {
  const at = await showDialog<Date>((close) => <SendLater close={close} />);
  if (at) await send(session, at);
}

function dayAt(daysAhead: number, hour: number): Date {
  const date = new Date();
  date.setDate(date.getDate() + daysAhead);
  date.setHours(hour, 0, 0, 0);
  return date;
}

/** As a `datetime-local` field takes it. */
function localText(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function SendLater({ close }: { close: (at?: Date) => void }): ReactNode {
  const [text, setText] = useState(localText(dayAt(1, 8)));
  const presets = Object.entries({
    "In an hour": new Date(Date.now() + 3_600_000),
    "Tomorrow morning": dayAt(1, 8),
    "Monday morning": dayAt((8 - new Date().getDay()) % 7 || 7, 8),
  });
  return (
    <Dialog title="Send later" onClose={close}>
      <Form onSubmit={() => close(new Date(text))}>
        <div className="presets">
          {presets.map(([label, at]) => (
            <button key={label} type="button" className="menu-item" onClick={() => close(at)}>
              <span className="grow">{label}</span>
              <span className="muted">{fullDate(at)}</span>
            </button>
          ))}
        </div>
        <TextField
          label="Another time"
          hint="letterd must be running then. This browser need not be."
          type="datetime-local"
          required
          min={localText(new Date())}
          value={text}
          onChange={setText}
        />
        <DialogActions>
          <Button type="submit" variant="primary">
            Schedule
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
