import { closeSync, openSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { migrate } from "./migrations.ts";

export type SqlValue = string | number | Uint8Array | null;

const STATEMENT_CACHE_SIZE = 500;
/** A dropped statement is freed when V8 collects it, and V8, blind to its size, is in no hurry for one that it has kept. */
const LONGEST_CACHED_STATEMENT = 1500;
const PAGE_BYTES = 8192;
const CHECKPOINT_BYTES = 64 * 1024 * 1024;

/** One connection, with its prepared statements kept by their text. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<SqlValue[]>>();

  private constructor(sqlite: Sqlite.Database) {
    this.#sqlite = sqlite;
    sqlite.pragma("temp_store = MEMORY");
  }

  /** Creates or migrates the file. There must be one writer only. */
  static openWriter(path: string): Database {
    // SQLite gives the WAL and shared-memory files the mode of this one.
    closeSync(openSync(path, "a", 0o600));
    const sqlite = new Sqlite(path);
    // Typical mail is over half of a 4 KiB page, and would leave a fifth of its pages empty.
    sqlite.pragma(`page_size = ${PAGE_BYTES}`);
    sqlite.pragma("auto_vacuum = INCREMENTAL");
    sqlite.pragma("journal_mode = WAL");
    sqlite.pragma("synchronous = FULL");
    sqlite.pragma("secure_delete = FAST");
    sqlite.pragma("cache_size = -32000");
    sqlite.pragma(`wal_autocheckpoint = ${CHECKPOINT_BYTES / PAGE_BYTES}`);
    // Writing over the log is cheaper than growing it again after each checkpoint.
    sqlite.pragma(`journal_size_limit = ${2 * CHECKPOINT_BYTES}`);
    migrate(sqlite);
    return new Database(sqlite);
  }

  static openReader(path: string): Database {
    return new Database(new Sqlite(path, { readonly: true }));
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#prepare(sql).run(...values).changes;
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepare(sql)
      .pluck(false)
      .get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepare(sql)
      .pluck(false)
      .all(...values) as Row[];
  }

  /** Rows as arrays, which the driver makes much faster than objects. */
  tuples<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepare(sql)
      .raw()
      .all(...values) as Row[];
  }

  /** The connection cannot write until the iteration has ended. */
  iterate<Row>(sql: string, ...values: SqlValue[]): IterableIterator<Row> {
    return this.#prepare(sql)
      .pluck(false)
      .iterate(...values) as IterableIterator<Row>;
  }

  iterateTuples<Row extends unknown[]>(sql: string, ...values: SqlValue[]): IterableIterator<Row> {
    return this.#prepare(sql)
      .raw()
      .iterate(...values) as IterableIterator<Row>;
  }

  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    return this.#prepare(sql)
      .pluck()
      .get(...values) as Value | undefined;
  }

  column<Value>(sql: string, ...values: SqlValue[]): Value[] {
    return this.#prepare(sql)
      .pluck()
      .all(...values) as Value[];
  }

  /** Runs `work` on one state, and undoes it if it throws. Inside another transaction this is a savepoint. */
  transaction<Result>(work: () => Result): Result {
    const nested = this.inTransaction;
    // SQLite waits for the write lock only at a transaction's start. Later it fails at once, and readers take that lock too.
    this.run(nested ? "SAVEPOINT work" : this.#sqlite.readonly ? "BEGIN" : "BEGIN IMMEDIATE");
    try {
      const result = work();
      this.run(nested ? "RELEASE work" : "COMMIT");
      return result;
    } catch (error) {
      // After a full disk or an I/O error SQLite may have rolled everything back already.
      if (this.inTransaction) this.#sqlite.exec(nested ? "ROLLBACK TO work; RELEASE work" : "ROLLBACK");
      throw error;
    }
  }

  get inTransaction(): boolean {
    return this.#sqlite.inTransaction;
  }

  /** Until `releaseSnapshot`, every read sees the same state. */
  holdSnapshot(): void {
    this.run("BEGIN");
  }

  releaseSnapshot(): void {
    if (this.inTransaction) this.run("COMMIT");
  }

  /** Hands up to `pages` free pages back to the file system, and returns how many remain. */
  shrink(pages: number): number {
    this.#sqlite.pragma(`incremental_vacuum(${pages})`);
    return this.#sqlite.pragma("freelist_count", { simple: true }) as number;
  }

  /** Empties the write-ahead log. Returns false if a read still needed it after `waitMs`, which is no error to SQLite. */
  checkpoint(waitMs: number): boolean {
    const usualWait = this.#sqlite.pragma("busy_timeout", { simple: true });
    this.#sqlite.pragma(`busy_timeout = ${waitMs}`);
    try {
      return this.#sqlite.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
    } finally {
      this.#sqlite.pragma(`busy_timeout = ${usualWait}`);
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepare(sql: string): Sqlite.Statement<SqlValue[]> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      // Searches make statements of endless shapes.
      if (this.#statements.size >= STATEMENT_CACHE_SIZE) this.#statements.clear();
      statement = this.#sqlite.prepare<SqlValue[]>(sql);
      if (sql.length <= LONGEST_CACHED_STATEMENT) this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** Ids hold no spaces, so a set of them is stored as one space-separated text. */
export function splitIds(ids: string): string[] {
  return ids === "" ? [] : ids.split(" ");
}

export function fromJson<Value>(json: string | null | undefined): Value | null {
  return json == null ? null : (JSON.parse(json) as Value);
}

export function toJson(value: unknown): string | null {
  return value == null ? null : JSON.stringify(value);
}
