/** A large message passes through three or four threads, and would leave several copies of itself in each. */
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** From here on, handling a message takes longer than a garbage collection does. */
const LARGE_BYTES = 4 * 1024 * 1024;

let collect: (() => void) | undefined;

/** These are handed to another thread, not copied. Their sender cannot use them again. */
export function largeBuffersIn(value: unknown, found: Set<ArrayBuffer> = new Set()): Set<ArrayBuffer> {
  if (value instanceof Uint8Array) {
    if (value.buffer.byteLength >= LARGE_BYTES) found.add(value.buffer as ArrayBuffer);
  } else if (typeof value === "object" && value !== null) {
    for (const inner of Object.values(value)) largeBuffersIn(inner, found);
  }
  return found;
}

/** V8 would keep what a large message left for as long as the thread has little else to do. */
export function collectGarbage(): void {
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc") as () => void;
  collect();
}
