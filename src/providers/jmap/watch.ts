import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { hasCode } from "../../model/errors.ts";
import type { WatchListener } from "../provider.ts";
import type { Connection } from "./connection.ts";
import { readAll } from "./http.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 300_000;
const LASTING_MS = 30_000;

/**
 * Listens on the event source (RFC 8620 7.3) until `closed`. Push only hastens what polling would find, so a stream
 * that fails is opened again without troubling the sync, and each opening asks for a look at what it may have missed.
 */
export async function watchAccount(
  connection: Connection,
  listener: WatchListener,
  closed: AbortSignal,
): Promise<void> {
  if (!(await connection.session()).hasPush) return;
  keepListening(connection, () => listener.onChange(null, "all"), closed).catch(() => {});
}

async function keepListening(connection: Connection, onChange: () => void, signal: AbortSignal): Promise<void> {
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
    const openedAt = performance.now();
    const goesOn = await listen(connection, onChange).catch(
      (error: unknown) => !hasCode(error, "provider_auth_failed"),
    );
    if (!goesOn) return;
    if (performance.now() - openedAt > LASTING_MS) pause = FIRST_RETRY_MS;
    await sleep(pause, undefined, { signal });
  }
}

/** False where the server has no stream after all: Cyrus names one and answers it with 204. */
async function listen(connection: Connection, onChange: () => void): Promise<boolean> {
  const reply = await connection.events();
  if (!reply.type.startsWith("text/event-stream")) {
    await readAll(reply);
    return false;
  }
  onChange();
  const parser = createParser({ onEvent: ({ event }) => event === "state" && onChange() });
  const decoder = new TextDecoder();
  for await (const chunk of reply.body) parser.feed(decoder.decode(chunk, { stream: true }));
  return true;
}
