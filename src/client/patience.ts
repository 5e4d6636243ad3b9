/** How long the client waits: for a silent daemon, and before it tries again. */
import { hasCode } from "../model/errors.ts";
import { ConnectionError } from "./http.ts";

/** Three of the daemon's heartbeats, at their default interval. */
export const DEFAULT_SILENCE_MS = 45_000;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;

export type Patience = { readonly signal: AbortSignal; readonly silenceMs: number };

/** Runs `work` with a signal that also aborts, with a `ConnectionError`, when `heard` has not been called for too long. */
export async function unlessSilent<Result>(
  { signal, silenceMs }: Patience,
  work: (signal: AbortSignal, heard: () => void) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const attempt = new AbortController();
  const giveUp = (): void => attempt.abort(signal.reason);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => attempt.abort(new ConnectionError("The daemon has gone silent.")), silenceMs);
  };
  signal.addEventListener("abort", giveUp);
  heard();
  try {
    return await work(attempt.signal, heard);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
  }
}

/** Whether the same request may succeed later. A daemon that is shutting down answers `internal`. */
export function isPassing(error: unknown): error is Error {
  return error instanceof ConnectionError || hasCode(error, "internal");
}

/** Longer after each failure, and uneven so that clients do not come back together. An abort ends it early. */
export function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const longest = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : (longest * (1 + Math.random())) / 2);
    signal.addEventListener("abort", end);
  });
}
