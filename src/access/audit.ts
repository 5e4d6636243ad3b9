import type { Grant } from "../model/grant.ts";
import type { Log } from "../model/log.ts";
import type { AuditEntry } from "../model/token.ts";
import type { AuditRecord, State } from "../state/index.ts";

export type AuditedRequest = Omit<AuditEntry, "at" | "tokenId" | "narrowed">;

const FLUSH_MS = 1000;
const FLUSH_RECORDS = 2000;
const DOWNLOADS_PER_ENTRY = 100;

/** Writes the audit log in batches, so that a read costs no sync to disk. A crash loses its last second at most. */
export class Audit {
  readonly #state: State;
  readonly #log: Log;
  #records: AuditRecord[] = [];
  #timer: NodeJS.Timeout | undefined;
  #written: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(state: State, log: Log) {
    this.#state = state;
    this.#log = log;
  }

  record({ holder, tokenId }: Grant, request: AuditedRequest): void {
    if (this.#isClosed) return;
    const entry = { at: new Date().toISOString(), tokenId, narrowed: /~[^/]*\/$/.test(holder), ...request };
    const last = this.#records.at(-1);
    if (last?.holder === holder && continuesDownloads(last.entry, entry)) {
      last.entry.moreMessageIds ??= [];
      last.entry.moreMessageIds.push(entry.resource.messageId as string);
    } else if (this.#records.push({ holder, entry }) >= FLUSH_RECORDS) void this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), FLUSH_MS).unref();
  }

  /** A request that the stop cut short may end later, when there is no store to write to. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.flush();
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#records.length > 0) {
      const written = this.#state.write.recordAudit(this.#records.splice(0));
      this.#written = written.catch((error: unknown) => this.#log.error({ err: error }, "cannot write the audit log"));
    }
    return this.#written;
  }
}

/** With an entry for each message, an export would push all else that its token did out of the log. */
function continuesDownloads(last: AuditEntry, next: AuditEntry): boolean {
  return (
    [last, next].every(({ operationId, status }) => operationId === "getRawMessage" && status === 200) &&
    last.resource.accountId === next.resource.accountId &&
    1 + (last.moreMessageIds?.length ?? 0) < DOWNLOADS_PER_ENTRY
  );
}
