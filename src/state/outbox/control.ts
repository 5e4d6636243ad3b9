/** Listing, cancelling and retrying mutations. */
import type { MessageCommand } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import type { Grant } from "../../model/grant.ts";
import { DEFAULT_PAGE_SIZE } from "../../model/limits.ts";
import type { MutationState, MutationStatus } from "../../model/mutation.ts";
import type { CursorList } from "../../model/page.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { getMessage } from "../../store/messages.ts";
import { putTarget, targetsInState } from "../../store/mutation-targets.ts";
import { type Command, type MutationRow, mutationsBefore, repositionMutation } from "../../store/mutations.ts";
import { getSend } from "../../store/sends.ts";
import { markApplied } from "../commands/accept.ts";
import { checkMailboxCommand } from "../commands/mailbox-commands.ts";
import { authorizeEffect, checkCommand, openDestination } from "../commands/message-commands.ts";
import { isVisible } from "../mail/assertions.ts";
import { isMailboxCommand } from "../mail/mailbox-state.ts";
import { refreshMessage } from "../mail/messages.ts";
import { decodePositionCursor, takePage } from "../reads/cursor.ts";
import { messageOpener, openAccount } from "../scope.ts";
import { restartSend } from "../sending/accept-send.ts";
import { endUnsent } from "../sending/conclude.ts";
import { checkDraftRetry } from "../sending/drafts.ts";
import type { Transaction } from "../transaction.ts";
import { openMutation, requireActionOf, seesMutation } from "./authorize.ts";
import { abandon, mutationState } from "./settle.ts";

export type MutationsRequest = {
  readonly status?: MutationStatus;
  readonly kind?: string;
  readonly limit?: number;
  readonly cursor?: string;
};

export function listMutations(
  db: Database,
  grant: Grant,
  accountId: string,
  request: MutationsRequest,
): CursorList<MutationState> {
  openAccount(db, grant, accountId);
  const rows = mutationsBefore(db, accountId, decodePositionCursor(request.cursor), request.status ?? null);
  const { items, last } = takePage(
    rows,
    request.limit ?? DEFAULT_PAGE_SIZE,
    (row) => row.kind === (request.kind ?? row.kind) && seesMutation(grant, row),
  );
  return { items: items.map(mutationState), nextCursor: last ? String(last.position) : null, seq: headSeq(db) };
}

export function readMutation(db: Database, grant: Grant, accountId: string, clientMutationId: string): MutationState {
  return mutationState(openMutation(db, grant, accountId, clientMutationId));
}

export function cancelMutation(
  tx: Transaction,
  grant: Grant,
  accountId: string,
  clientMutationId: string,
): MutationState {
  const mutation = openMutation(tx.db, grant, accountId, clientMutationId);
  if (mutation.status === "cancelled") return mutationState(mutation);
  if (mutation.status !== "pending") throw new ApiError("conflict", `The mutation has settled as ${mutation.status}.`);
  if (mutation.push !== "queued")
    throw new ApiError("conflict", "The mutation has gone to the server, so it can no longer be cancelled.");
  const send = getSend(tx.db, mutation.position);
  return send ? endUnsent(tx, mutation, send, "cancelled", null) : abandon(tx, mutation, "cancelled", null);
}

/** Queues again what did not go through. The caller needs all that sending the command anew would need. */
export function retryMutation(
  tx: Transaction,
  grant: Grant,
  accountId: string,
  clientMutationId: string,
): MutationState {
  const old = openMutation(tx.db, grant, accountId, clientMutationId);
  if (old.status === "pending" || old.status === "confirmed")
    throw new ApiError("conflict", `The mutation is ${old.status}.`);
  checkRetry(tx, grant, old);
  const push = old.kind === "send" ? restartSend(tx, grant, old) : "queued";
  const position = tx.nextNumber();
  repositionMutation(tx.db, old.position, position);
  for (const target of targetsInState(tx.db, position, "failed")) {
    putTarget(tx.db, { ...target, state: "pending", misses: 0, error: null });
    refreshMessage(tx, "command", target.messageId);
  }
  if (isMailboxCommand(old.command) && old.entityId !== null) tx.touchMailbox(old.entityId);
  return markApplied(tx, {
    ...old,
    position,
    status: "pending",
    push,
    settledSeq: null,
    error: null,
    failures: [],
  });
}

function checkRetry(tx: Transaction, grant: Grant, mutation: MutationRow): void {
  const { position, accountId, command } = mutation;
  requireActionOf(grant, command);
  if (command.kind.startsWith("draft.")) checkDraftRetry(tx.db, grant, mutation);
  if (isMailboxCommand(command)) checkMailboxCommand(tx.db, openAccount(tx.db, grant, accountId), command);
  else if (isMessageCommand(command)) checkCommand(tx.db, grant, accountId, command);
  const open = messageOpener(tx.db, grant, accountId);
  for (const { messageId, effect } of targetsInState(tx.db, position, "failed")) {
    if (effect.kind === "append") for (const id of effect.mailboxIds) openDestination(tx.db, accountId, id);
    else if (isVisible(getMessage(tx.db, messageId) ?? null)) authorizeEffect(tx, grant, open(messageId), effect);
  }
}

function isMessageCommand(command: Command): command is MessageCommand {
  return ["keywords", "move", "mailboxes", "destroy"].includes(command.kind);
}
