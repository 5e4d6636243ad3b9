import { closeSync, openSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { ApiError } from "../model/errors.ts";
import type { Database } from "./database.ts";

/**
 * Copies one committed state to a new file, without the pages of deleted rows. The copy carries a mark, so that a
 * daemon knows it for a backup however it was put in place. Not inside a transaction.
 */
export function writeBackup(db: Database, path: string): void {
  const takenAt = JSON.stringify(Date.now());
  closeSync(openSync(path, "wx", 0o600));
  db.run("VACUUM INTO ?", path);
  withFile(path, {}, (copy) => copy.prepare("INSERT INTO meta (name, value) VALUES ('backupTakenAt', ?)").run(takenAt));
}

/** Gives the time at which it was taken, and refuses anything but a whole backup. */
export function checkBackup(path: string): number {
  try {
    return withFile(path, { readonly: true }, (backup) => {
      const takenAt = backup.prepare("SELECT value FROM meta WHERE name = 'backupTakenAt'").pluck().get();
      if (takenAt === undefined) throw new Error("it was not made by letterd backup");
      const verdict = backup.pragma("integrity_check(1)", { simple: true });
      if (verdict !== "ok") throw new Error(String(verdict));
      return Number(takenAt);
    });
  } catch (error) {
    throw new ApiError("invalid_request", `The file is not a whole letterd backup (${(error as Error).message}).`);
  }
}

function withFile<Result>(path: string, options: Sqlite.Options, work: (file: Sqlite.Database) => Result): Result {
  const file = new Sqlite(path, options);
  try {
    return work(file);
  } finally {
    file.close();
  }
}
