/** The state proxy: the only way into the mail state. Its callers choose a lane by what a read can cost. */
import { EventEmitter } from "node:events";
import type { Packed } from "../model/records.ts";
import { Database } from "../store/database.ts";
import { Channel } from "./proxy/channel.ts";
import { Overflow } from "./proxy/overflow.ts";
import { invoke } from "./proxy/protocol.ts";
import { ReaderPool } from "./proxy/reader-pool.ts";
import * as reads from "./reads.ts";
import * as writes from "./writes.ts";

export type { Refusals, SendRow } from "../store/sends.ts";
export type { AuditRecord } from "./access/audit.ts";
export type { AccountRow, Link, SealedConfig } from "./accounts.ts";
export type { Delivery } from "./automation/deliveries.ts";
export type { Sender } from "./commands/accept.ts";
export type { LogPage } from "./log/backlog.ts";
export type { Destination } from "./outbox/doubles.ts";
export type { MessagePush } from "./outbox/plan-messages.ts";
export type { PushStep } from "./outbox/push.ts";
export type { OpenedMessage } from "./reads/content.ts";
export type { Outgoing, Reviewed } from "./sending/accept-send.ts";
export type { FetchResult } from "./sync/ingest.ts";
export type { SyncedCollection } from "./sync/survey.ts";

type Proxied<Operations> = {
  readonly [Name in keyof Operations]: Operations[Name] extends (context: never, ...args: infer Args) => infer Result
    ? (...args: { [Index in keyof Args]: Args[Index] | Packed<Args[Index]> }) => Promise<Result>
    : never;
};

export type StateReader = {
  /** On the calling thread: for reads whose cost does not grow with the mailbox. */
  readonly read: Proxied<typeof reads>;
  /** The same for the costlier of those, such as a page of mail. A crowd of them is shared with a reader thread. */
  readonly shared: Proxied<typeof reads>;
  /** On a reader thread: for searches, totals and whatever else may. */
  readonly scan: Proxied<typeof reads>;
};

export type State = StateReader & {
  /** On a thread of its own: for reads of everything, which would keep searches waiting. */
  readonly bulk: Proxied<typeof reads>;
  readonly write: Proxied<typeof writes>;
  /** Tells the log's head after each commit, before the writes in it are answered. */
  readonly commits: EventEmitter<{ commit: [seq: number] }>;
  /** Every read of `work` sees the same state. */
  consistently<Result>(work: (reader: StateReader) => Promise<Result>): Promise<Result>;
  /** Leaves no trace of deleted rows in the write-ahead log. */
  checkpoint(): Promise<void>;
  /** Writes a backup to a new file, on a thread of its own. */
  backUp(path: string): Promise<void>;
  close(): Promise<void>;
};

const SCAN_THREADS = 2;

export async function openState(databasePath: string): Promise<State> {
  const commits: State["commits"] = new EventEmitter();
  const writer = new Channel("writer-worker", databasePath, (seq) => commits.emit("commit", seq));
  await writer.call("open").catch(async (error: unknown) => {
    await writer.close();
    throw error;
  });
  const db = Database.openReader(databasePath);
  const scans = new ReaderPool(databasePath, SCAN_THREADS);
  const bulks = new ReaderPool(databasePath, 1);
  const overflow = new Overflow(databasePath);
  const readHere = async (operation: string, args: unknown[]): Promise<unknown> =>
    db.transaction(() => invoke(reads, db, { operation, args }));
  const pooled = (pool: ReaderPool): Proxied<typeof reads> =>
    proxy(reads, (operation, args) => pool.use((channel) => channel.call(operation, args)));

  return {
    read: proxy(reads, readHere),
    shared: proxy(reads, (operation, args) => overflow.take()?.call(operation, args) ?? readHere(operation, args)),
    scan: pooled(scans),
    bulk: pooled(bulks),
    write: proxy(writes, (operation, args) => writer.call(operation, args)),
    commits,
    consistently: (work) =>
      scans.use(async (channel) => {
        const pinned = proxy(reads, (operation, args) => channel.call(operation, args));
        await channel.call("hold");
        return work({ read: pinned, shared: pinned, scan: pinned }).finally(() => channel.call("release"));
      }),
    checkpoint: async () => void (await writer.call("checkpoint")),
    backUp: async (path) => {
      const channel = new Channel("reader-worker", databasePath);
      await channel.call("backUp", [path]).finally(() => channel.close());
    },
    close: async () => {
      await Promise.all([scans.close(), bulks.close(), overflow.close()]);
      db.close();
      await writer.call("close");
      await writer.close();
    },
  };
}

function proxy<Operations extends object>(
  operations: Operations,
  send: (operation: string, args: unknown[]) => Promise<unknown>,
): Proxied<Operations> {
  const entries = Object.keys(operations).map((operation) => [
    operation,
    (...args: unknown[]) => send(operation, args),
  ]);
  return Object.fromEntries(entries) as Proxied<Operations>;
}
