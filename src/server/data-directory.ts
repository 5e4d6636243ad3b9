import { randomBytes } from "node:crypto";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { ApiError } from "../model/errors.ts";

const MIN_KEY_LENGTH = 32;

/** The folder that holds everything, for one daemon at a time and for its user alone. */
export class DataDirectory {
  readonly #path: string;
  readonly #lock: Sqlite.Database;

  constructor(path: string) {
    this.#path = path;
    mkdirSync(path, { recursive: true, mode: 0o700 });
    chmodSync(path, 0o700);
    this.#lock = this.#takeLock();
    this.remove("daemon.json");
    this.remove("spool");
    mkdirSync(this.file("spool"), { mode: 0o700 });
  }

  file(name: string): string {
    return join(this.#path, name);
  }

  has(name: string): boolean {
    return existsSync(this.file(name));
  }

  /** A reader sees the old content or the new, never a part. */
  write(name: string, content: string): void {
    writeFileSync(this.file(`${name}.new`), content, { mode: 0o600, flush: true });
    renameSync(this.file(`${name}.new`), this.file(name));
  }

  remove(name: string): void {
    rmSync(this.file(name), { recursive: true, force: true });
  }

  /** The key that secrets and tokens depend on: the given one, else that in a file made on first use. */
  masterKey(given: string | undefined): string {
    if (given === undefined && !this.has("secret-key"))
      this.write("secret-key", `${randomBytes(32).toString("base64url")}\n`);
    const key = (given ?? readFileSync(this.file("secret-key"), "utf8")).trim();
    if (key.length >= MIN_KEY_LENGTH) return key;
    throw new ApiError(
      "invalid_request",
      `${given === undefined ? this.file("secret-key") : "LETTERD_SECRET_KEY"} must have at least ${MIN_KEY_LENGTH} characters.`,
    );
  }

  release(): void {
    this.remove("daemon.json");
    this.#lock.close();
  }

  /** Node has no file locks and SQLite has. The system frees one when its process dies, so none is ever stale. */
  #takeLock(): Sqlite.Database {
    // Closing any handle on a file drops the process's locks on it, so an existing one is left unopened.
    if (!this.has("lock")) closeSync(openSync(this.file("lock"), "a", 0o600));
    const lock = new Sqlite(this.file("lock"), { timeout: 0 });
    try {
      return lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      lock.close();
      if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
      throw new ApiError(
        "conflict",
        `Another letterd is already running on ${this.#path}. Stop it, or pass another --data-dir.`,
      );
    }
  }
}
