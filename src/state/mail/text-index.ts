import { indexText } from "../../store/contents.ts";
import type { Transaction } from "../transaction.ts";

/** Late and in rising order: FTS5 writes out a segment at each statement savepoint, and whenever the rowid falls. */
export function flushIndex(tx: Transaction): void {
  for (const [key, text] of [...tx.unindexed].sort(([a], [b]) => a - b)) indexText(tx.db, key, text);
  tx.unindexed.clear();
}
