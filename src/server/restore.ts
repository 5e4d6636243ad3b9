import { createReadStream, createWriteStream, mkdirSync, renameSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { ApiError } from "../model/errors.ts";
import { checkBackup } from "../store/backup.ts";
import { DataDirectory } from "./data-directory.ts";

/** A write-ahead log that stayed beside another database would be replayed into it. */
const DATABASE_FILES = ["letterd.db", "letterd.db-wal", "letterd.db-shm"];

export type Restored = {
  readonly takenAt: string;
  /** The folder to which the former database was moved. */
  readonly replaced: string | null;
  readonly hasSecretKey: boolean;
};

/** Puts a backup in place. The rest happens at the daemon's next start, in one transaction. */
export async function restoreBackup(backup: string, dataDir: string, replace: boolean): Promise<Restored> {
  const directory = new DataDirectory(dataDir);
  try {
    const former = DATABASE_FILES.filter((name) => directory.has(name));
    if (former.length > 0 && !replace)
      throw new ApiError("conflict", `${dataDir} holds a database. Pass --replace to move that aside.`);
    const copy = directory.file("spool/restored.db");
    await pipeline(createReadStream(backup), createWriteStream(copy, { mode: 0o600, flush: true }));
    const takenAt = new Date(checkBackup(copy)).toISOString();
    const aside = `replaced-${new Date().toISOString().replaceAll(":", "-")}`;
    if (former.length > 0) mkdirSync(directory.file(aside), { mode: 0o700 });
    for (const name of former) renameSync(directory.file(name), directory.file(`${aside}/${name}`));
    renameSync(copy, directory.file("letterd.db"));
    return {
      takenAt,
      replaced: former.length > 0 ? directory.file(aside) : null,
      hasSecretKey: directory.has("secret-key"),
    };
  } finally {
    directory.remove("spool");
    directory.release();
  }
}
