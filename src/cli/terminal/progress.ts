import { setStatusLine } from "./output.ts";

/** `fraction` is null while the size of the work is unknown. */
export type Progress = { readonly fraction: number | null; readonly text: string };

const BAR_WIDTH = 24;
const REDRAW_MS = 100;

/** Shows a bar on a terminal for as long as the work runs. */
export async function withProgress<Result>(read: () => Progress, work: () => Promise<Result>): Promise<Result> {
  const timer = setInterval(() => setStatusLine(render(read())), REDRAW_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    setStatusLine("");
  }
}

function render({ fraction, text }: Progress): string {
  if (fraction === null) return text;
  const share = Math.min(1, fraction || 0);
  const bar = "█".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  return `${bar} ${String(Math.floor(share * 100)).padStart(3)}%  ${text}`;
}
