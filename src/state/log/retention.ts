import { deleteEventsThrough, oldestEvents, seqBeforeNewest } from "../../store/events.ts";
import { setMeta } from "../../store/meta.ts";
import { targetsInState } from "../../store/mutation-targets.ts";
import { deleteMutation, mutationsSettledBefore } from "../../store/mutations.ts";
import { getSend } from "../../store/sends.ts";
import { deleteTombstonesBefore } from "../../store/tombstones.ts";
import { refreshMessage } from "../mail/messages.ts";
import { settings } from "../settings.ts";
import type { Transaction } from "../transaction.ts";

const CHUNK = 5000;
const DAY_MS = 86_400_000;
/** A client may repeat a command, and a message may come back, long after the log has moved on. */
const MEMORY_MS = 30 * DAY_MS;

/** Drops one chunk of the events past their age or count. Returns whether more remain. */
export function trimLog(tx: Transaction): boolean {
  const { eventRetentionCount, eventRetentionDays } = settings(tx.db);
  const surplusThrough = seqBeforeNewest(tx.db, eventRetentionCount);
  let floor = 0;
  let count = 0;
  for (const { seq, occurredAt } of oldestEvents(tx.db, CHUNK)) {
    if (seq > surplusThrough && occurredAt >= tx.now - eventRetentionDays * DAY_MS) break;
    floor = seq;
    count += 1;
  }
  if (count === 0) return false;
  deleteEventsThrough(tx.db, floor);
  setMeta(tx.db, "logFloor", floor);
  return count === CHUNK;
}

/** Drops one chunk of old mutations and tombstones. Returns whether more remain. */
export function forgetOldCommands(tx: Transaction): boolean {
  deleteTombstonesBefore(tx.db, tx.now - MEMORY_MS);
  const positions = mutationsSettledBefore(tx.db, tx.now - MEMORY_MS, CHUNK);
  for (const position of positions) {
    const failed = targetsInState(tx.db, position, "failed");
    const send = getSend(tx.db, position);
    deleteMutation(tx.db, position);
    // The content of a refused append or send was kept for a retry.
    if (send) refreshMessage(tx, "command", send.draftId);
    for (const { messageId } of failed) refreshMessage(tx, "command", messageId);
  }
  return positions.length === CHUNK;
}
