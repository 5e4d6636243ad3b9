/**
 * The first start on a backup. The daemon that made it went on, so all that was open then may have been done,
 * cancelled or revoked since, and none of it may happen again by itself.
 */
import type { ApiErrorBody } from "../model/error-body.ts";
import { allAccounts } from "../store/accounts.ts";
import { deleteEventsThrough } from "../store/events.ts";
import { deleteMeta, getMeta, setMeta } from "../store/meta.ts";
import { CHORE_HOLDER, getMutation, type MutationRow, mutationsBefore, putMutation } from "../store/mutations.ts";
import { getSend, putSend } from "../store/sends.ts";
import { tokenRoot } from "./access/tokens.ts";
import { abandon } from "./outbox/settle.ts";
import type { Transaction } from "./transaction.ts";

const RESTORED: ApiErrorBody = {
  code: "conflict",
  message: "This was pending when the backup was taken, so it may or may not have been carried out.",
  details: { reason: "restored" },
};

export function finishRestore(tx: Transaction): void {
  if (getMeta(tx.db, "backupTakenAt") === null) return;
  deleteMeta(tx.db, "backupTakenAt");
  setMeta(tx.db, "restoredAt", tx.now);
  deleteEventsThrough(tx.db, tx.seq);
  setMeta(tx.db, "logFloor", tx.seq);
  for (const { id } of allAccounts(tx.db)) {
    // Newest first, so that each is rolled back before those that it builds on.
    for (const { position } of [...mutationsBefore(tx.db, id, Number.MAX_SAFE_INTEGER, "pending")]) {
      const mutation = getMutation(tx.db, position);
      if (mutation?.status === "pending") doubt(tx, mutation);
    }
  }
  tokenRoot(tx, true);
}

function doubt(tx: Transaction, mutation: MutationRow): void {
  const send = getSend(tx.db, mutation.position);
  // Chores only store drafts and Sent copies. In doubt, they read the server first and do what is left.
  if (send || mutation.holder === CHORE_HOLDER) putMutation(tx.db, { ...mutation, push: "in_doubt" });
  else abandon(tx, mutation, "uncertain", RESTORED);
  // As after a lost answer: it is never submitted, and is confirmed if Sent has it and uncertain if not.
  if (send?.phase === "waiting" || send?.phase === "released" || send?.phase === "doubted") {
    putMutation(tx.db, { ...mutation, push: "in_doubt", error: RESTORED });
    putSend(tx.db, { ...send, phase: "doubted", dueAt: tx.now, tries: 0, refusedAtRelease: [] });
  }
}
