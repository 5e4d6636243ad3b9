import { setTimeout as sleep } from "node:timers/promises";
import { unavailable } from "../connection-errors.ts";
import type { WatchListener } from "../provider.ts";
import type { Connection, Session } from "./connection.ts";

/** Under the connection's own limit on silence, and far under the 29 minutes of RFC 2177. */
const LONGEST_IDLE_MS = 60_000;

/** IDLE on the inbox. Without IDLE the probes bring the news, and the connection's end still shows at once. */
export async function watchInbox(
  connection: Connection,
  probeMs: () => Promise<number>,
  listener: WatchListener,
): Promise<void> {
  const session = await connection.use(async (opened) => {
    await opened.open("INBOX", "read");
    return opened;
  });
  const { client } = session;
  const closed = new AbortController();
  client.on("exists", () => listener.onChange("INBOX", "new"));
  client.on("expunge", () => listener.onChange("INBOX", "all"));
  client.on("flags", () => listener.onChange("INBOX", "all"));
  client.on("close", () => closed.abort());
  keepIdling(session, probeMs, closed.signal)
    .catch(() => {})
    .then(() => listener.onFailure(unavailable("disconnected", "The connection to the server ended.")));
}

async function keepIdling(session: Session, probeMs: () => Promise<number>, signal: AbortSignal): Promise<void> {
  while (session.client.usable) {
    session.client.idle().catch(() => session.client.close());
    await sleep(Math.min(await probeMs(), LONGEST_IDLE_MS), undefined, { signal });
    // A dead connection is as quiet as an idle one.
    await session.probe();
  }
}
