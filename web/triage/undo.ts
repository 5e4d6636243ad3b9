import { toast, toastError } from "../ui/toast.tsx";

type Undo = () => Promise<unknown>;

const MAX_STEPS = 20;
let steps: Undo[] = [];

/** Says what was done, and lets the toast's button or the undo command take it back. */
export function offerUndo(text: string, undo: Undo, durationMs?: number): void {
  steps = [...steps.slice(1 - MAX_STEPS), undo];
  toast(text, { durationMs, action: { label: "Undo", run: () => takeBack(undo).catch(toastError) } });
}

export async function undoLast(): Promise<void> {
  const last = steps.at(-1);
  if (last) await takeBack(last);
  else toast("There is nothing to undo.");
}

async function takeBack(undo: Undo): Promise<void> {
  if (!steps.includes(undo)) return;
  steps = steps.filter((step) => step !== undo);
  await undo();
  toast("Undone.");
}
