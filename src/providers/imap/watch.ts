/**
 * IDLE on the inbox. Without IDLE the probes bring the news, and the connection's end still shows at once.
 *
 * New mail is read on this connection too. The server has just brought it up to date, whereas for any other it may
 * first scan the whole folder. Its view can lag behind, so it only ever adds mail, and never moves the cursor.
 */
import type { Changes } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import type { WatchListener } from "../provider.ts";
import { arrivals } from "./changes.ts";
import type { Connection, Session } from "./connection.ts";

/** Under the connection's own limit on silence, and far under the 29 minutes of RFC 2177. */
const LONGEST_IDLE_MS = 60_000;
/** A fetch follows a listing of arrivals, and would first have to end an IDLE that began between them. */
const LINGER_MS = 100;

export class InboxWatch {
  readonly #connection: Connection;
  readonly #probeMs: () => Promise<number>;
  #watched: { readonly session: Session; readonly listener: WatchListener } | undefined;
  #listed = new Set<string>();
  #users = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(connection: Connection, probeMs: () => Promise<number>) {
    this.#connection = connection;
    this.#probeMs = probeMs;
  }

  async start(listener: WatchListener): Promise<void> {
    await this.#connection.use(async (session) => {
      await session.open("INBOX", "read");
      const { client } = session;
      client.on("exists", () => listener.onChange("INBOX", "new"));
      client.on("expunge", () => listener.onChange("INBOX", "all"));
      client.on("flags", () => listener.onChange("INBOX", "all"));
      client.once("close", () => {
        clearTimeout(this.#timer);
        listener.onFailure(unavailable("disconnected", "The connection to the server ended."));
      });
      this.#watched = { session, listener };
      this.#idle(session);
    });
  }

  /** The mail that has come since the cursor, or null if this connection shows none. */
  async arrivals(cursor: string, since: string | null): Promise<Changes | null> {
    const found = this.#watched ? await this.use((session) => arrivals(session, cursor, since)) : null;
    this.#listed = new Set(found?.present.map(({ remoteId }) => remoteId));
    return found;
  }

  /** Whether the last `arrivals` listed them all. It says yes only once, so a second try goes another way. */
  takeListed(remoteIds: readonly string[]): boolean {
    const listed = this.#listed;
    this.#listed = new Set();
    return listed.size > 0 && remoteIds.every((remoteId) => listed.has(remoteId));
  }

  /** Lends the connection, with the inbox open. */
  async use<Result>(work: (session: Session) => Promise<Result>, lingers: boolean = true): Promise<Result> {
    if (!this.#watched) throw unavailable("disconnected", "The inbox is not being watched.");
    const { session, listener } = this.#watched;
    const { strayRows } = session;
    clearTimeout(this.#timer);
    this.#users += 1;
    try {
      return await this.#connection.use(work, session);
    } finally {
      if (session.strayRows > strayRows) listener.onChange("INBOX", "all");
      this.#users -= 1;
      if (lingers) this.#later(session, LINGER_MS, () => this.#idle(session));
      else if (this.#users === 0) this.#idle(session);
    }
  }

  #idle(session: Session): void {
    const close = (): void => session.client.close();
    session.client.idle().catch(close);
    // A dead connection is as quiet as an idle one.
    const probe = (): void => void this.use(() => session.probe(), false).catch(close);
    this.#probeMs().then((probeMs) => this.#later(session, Math.min(probeMs, LONGEST_IDLE_MS), probe), close);
  }

  #later(session: Session, milliseconds: number, step: () => void): void {
    clearTimeout(this.#timer);
    if (this.#users === 0 && session.client.usable) this.#timer = setTimeout(step, milliseconds);
  }
}
