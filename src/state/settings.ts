import { isDeepStrictEqual } from "node:util";
import type { SettingsState } from "../model/settings.ts";
import type { Database } from "../store/database.ts";
import { getMeta, setMeta } from "../store/meta.ts";
import type { Transaction } from "./transaction.ts";

const DEFAULTS: SettingsState = {
  pollSeconds: 30,
  heartbeatSeconds: 15,
  eventRetentionDays: 30,
  eventRetentionCount: 250_000,
  maxEventLag: 20_000,
};

export function settings(db: Database): SettingsState {
  return { ...DEFAULTS, ...getMeta(db, "settings") };
}

export function changeSettings(tx: Transaction, change: Partial<SettingsState>): SettingsState {
  const before = settings(tx.db);
  setMeta(tx.db, "settings", { ...getMeta(tx.db, "settings"), ...change });
  const after = settings(tx.db);
  if (!isDeepStrictEqual(before, after))
    tx.emit("settings.changed", null, "settings", { id: "settings", before, after });
  return after;
}
