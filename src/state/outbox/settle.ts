import type { ApiErrorBody } from "../../model/error-body.ts";
import type { MutationState, MutationStatus } from "../../model/mutation.ts";
import {
  deleteTarget,
  putTarget,
  type TargetRow,
  targetsInState,
  targetsOfMessage,
} from "../../store/mutation-targets.ts";
import { CHORE_HOLDER, getMutation, type MutationRow, putMutation } from "../../store/mutations.ts";
import { deleteSendOfDraft, type SendRow, sendOfDraft } from "../../store/sends.ts";
import { isMailboxCommand } from "../mail/mailbox-state.ts";
import { refreshMessage } from "../mail/messages.ts";
import { publish } from "../publish.ts";
import type { Transaction } from "../transaction.ts";
import { replaceVersions } from "./replace-versions.ts";

const MAX_LISTED_FAILURES = 1000;

const DEPENDENCY_FAILED: ApiErrorBody = {
  code: "conflict",
  message: "An earlier command on this message did not go through, so this one, which removes mail, was not sent.",
};

export function mutationState(row: MutationRow): MutationState {
  const { clientMutationId, kind, entityId, appliedSeq, settledSeq, error, failures, status } = row;
  const scheduled = row.command.kind === "send" && { sendAt: row.command.sendAt };
  return { clientMutationId, kind, entityId, appliedSeq, settledSeq, error, failures, status, ...scheduled };
}

/** The base now shows the effect, so it need no longer be applied on top. */
export function confirmTarget(tx: Transaction, target: TargetRow): void {
  deleteTarget(tx.db, target);
  replaceVersions(tx, target);
  refreshMessage(tx, "command", target.messageId);
}

/** Rolls the effect back, and with it every later one that would remove a copy on the strength of it. */
export function failTarget(tx: Transaction, target: TargetRow, error: ApiErrorBody | null): void {
  putTarget(tx.db, { ...target, state: "failed", error });
  const dependents = target.effect.kind === "keywords" ? [] : targetsOfMessage(tx.db, target.messageId);
  for (const later of dependents) {
    const removes =
      later.effect.kind === "destroy" || (later.effect.kind === "mailboxes" && later.effect.remove.length > 0);
    if (removes && later.position > target.position && later.state === "pending") {
      putTarget(tx.db, { ...later, state: "failed", error: DEPENDENCY_FAILED });
    }
  }
  refreshMessage(tx, "command", target.messageId);
}

/** Settles a mutation whose targets have all been confirmed or rolled back. */
export function settleByTargets(tx: Transaction, mutation: MutationRow): void {
  const failed = targetsInState(tx.db, mutation.position, "failed", MAX_LISTED_FAILURES);
  const failures = failed.flatMap(({ messageId, error }) => (error ? [{ target: messageId, error }] : []));
  settle(tx, { ...mutation, failures }, failures.length === 0 ? "confirmed" : "failed", failures[0]?.error ?? null);
}

/** Rolls back all that is still open, and settles. */
export function abandon(
  tx: Transaction,
  mutation: MutationRow,
  status: "failed" | "cancelled" | "uncertain",
  error: ApiErrorBody | null,
): MutationState {
  for (const state of ["pending", "answered"] as const) {
    for (const target of targetsInState(tx.db, mutation.position, state)) failTarget(tx, target, error);
  }
  return settle(tx, mutation, status, error);
}

/** The settlement is the mutation's last event: any rollback has been stated before it. */
export function settle(
  tx: Transaction,
  mutation: MutationRow,
  status: MutationStatus,
  error: ApiErrorBody | null,
): MutationState {
  putMutation(tx.db, { ...mutation, status });
  if (isMailboxCommand(mutation.command) && mutation.entityId !== null) tx.touchMailbox(mutation.entityId);
  const settled = { ...mutation, status, error, settledSeq: publish(tx) + 1 };
  putMutation(tx.db, settled, tx.now);
  const state = mutationState(settled);
  if (mutation.holder === CHORE_HOLDER) followChore(tx, settled);
  else tx.emit("mutation.settled", mutation.accountId, mutation.holder, state);
  return state;
}

/** A send waits for its Sent copy, but has gone whatever becomes of that. */
function followChore(tx: Transaction, { position, entityId, error }: MutationRow): void {
  const send = sendOfDraft(tx.db, entityId ?? "");
  if (send?.filing !== position || send.phase !== "filing" || getMutation(tx.db, send.position)?.status !== "pending")
    return;
  const unfiled = error && {
    ...error,
    message: `It was sent, but the server's folders could not be updated. ${error.message}`,
  };
  confirmSend(tx, send, unfiled ? [{ target: send.draftId, error: unfiled }] : []);
}

export function confirmSend(tx: Transaction, send: SendRow, faults: MutationState["failures"] = []): void {
  const mutation = getMutation(tx.db, send.position);
  deleteSendOfDraft(tx.db, send.draftId);
  refreshMessage(tx, "command", send.draftId);
  if (mutation) settle(tx, { ...mutation, failures: [...send.refused, ...faults] }, "confirmed", null);
}
