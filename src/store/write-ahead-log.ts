import { statSync } from "node:fs";
import type { Database } from "./database.ts";

/** Above the size that `journal_size_limit` leaves it at. */
const MAX_BYTES = 192 * 1024 * 1024;
/** Long enough for a search to end. No write gets through meanwhile, so a backup is not waited for. */
const WAIT_MS = 300;
const RETRY_MS = 2000;

/**
 * SQLite starts its log afresh only when no read is under way, and does not wait for that by itself. Searches that
 * overlap would let the log grow for as long as they go on. Call nothing here inside a transaction.
 */
export class WriteAheadLog {
  readonly #db: Database;
  readonly #path: string;
  #retry: NodeJS.Timeout | undefined;

  constructor(db: Database, databasePath: string) {
    this.#db = db;
    this.#path = `${databasePath}-wal`;
  }

  keepShort(maxBytes: number = MAX_BYTES): void {
    if (!this.#retry && (statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0) > maxBytes) this.empty();
  }

  /** Now, or else as soon as the reads that still need it have ended. */
  empty(): void {
    this.close();
    try {
      if (this.#db.checkpoint(WAIT_MS)) return;
    } catch {
      // As on a full disk, which the writes themselves report.
    }
    this.#retry = setTimeout(() => this.empty(), RETRY_MS);
  }

  close(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
  }
}
