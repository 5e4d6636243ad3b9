import type { SettingsState } from "../model/settings.ts";
import { type Database, fromJson } from "./database.ts";

type Meta = {
  settings: Partial<SettingsState>;
  /** The last number that went into an id or a version. */
  lastNumber: number;
  /** Events up to this seq have been dropped. */
  logFloor: number;
  tokenSalt: string;
  /** Only in a backup on which no daemon has started. */
  backupTakenAt: number;
  restoredAt: number;
};

export function getMeta<Name extends keyof Meta>(db: Database, name: Name): Meta[Name] | null {
  return fromJson(db.value<string>("SELECT value FROM meta WHERE name = ?", name));
}

export function setMeta<Name extends keyof Meta>(db: Database, name: Name, value: Meta[Name]): void {
  db.run("INSERT OR REPLACE INTO meta (name, value) VALUES (?, ?)", name, JSON.stringify(value));
}

export function deleteMeta(db: Database, name: keyof Meta): void {
  db.run("DELETE FROM meta WHERE name = ?", name);
}
