/**
 * The writer's side of pushing a mutation.
 *
 * - A mutation is marked in doubt before anything goes to the server. While it is, nothing is planned until the base
 *   has been read again, so a cut or a crash never makes a step happen twice.
 * - One loop per account both pushes and observes, so no observation is older than a settlement.
 */

import type { ApiErrorBody } from "../../model/error-body.ts";
import { OWNER } from "../../model/grant.ts";
import type { CopyAddress, Outcome } from "../../model/remote.ts";
import { collectionsOf } from "../../store/collections.ts";
import { deleteCopy, getCopy, putCopy } from "../../store/copies.ts";
import { idOfMessage } from "../../store/messages.ts";
import { getTarget, putTarget, targetsInState } from "../../store/mutation-targets.ts";
import { getMutation, type MutationRow, putMutation } from "../../store/mutations.ts";
import { isMailboxCommand } from "../mail/mailbox-state.ts";
import { refreshMessage } from "../mail/messages.ts";
import { openAccount } from "../scope.ts";
import { mailboxIdsResolver } from "../sync/mailbox-paths.ts";
import type { Transaction } from "../transaction.ts";
import { type MailboxPush, planMailbox } from "./plan-mailbox.ts";
import { type MessagePush, noteMiss, type PlannedKeys, planMessages } from "./plan-messages.ts";
import { abandon, confirmTarget, failTarget, settle, settleByTargets } from "./settle.ts";

export type PushStep = MessagePush | MailboxPush | { readonly kind: "settled" } | { readonly kind: "look" };

/** `looked` says that the base has been read since the last step. */
export function planPush(tx: Transaction, position: number, looked: boolean): PushStep {
  const mutation = getMutation(tx.db, position);
  if (mutation?.status !== "pending") return { kind: "settled" };
  // A path is all that names a mailbox to the server, and another client may have given it to a different one.
  if (!looked && (mutation.push === "in_doubt" || isMailboxCommand(mutation.command))) return { kind: "look" };
  const step = isMailboxCommand(mutation.command)
    ? mailboxStep(tx, mutation, planMailbox(tx, mutation, mutation.command))
    : messageStep(tx, mutation);
  if (step.kind !== "settled" && step.kind !== "look") putMutation(tx.db, { ...mutation, push: "in_doubt" });
  return step;
}

function messageStep(tx: Transaction, mutation: MutationRow): PushStep {
  for (const target of targetsInState(tx.db, mutation.position, "answered")) {
    if (target.error) failTarget(tx, target, target.error);
    else confirmTarget(tx, target);
  }
  while (hasPendingTargets(tx, mutation)) {
    const push = planMessages(tx, mutation);
    if (push === "look") return { kind: "look" };
    if (push.plans.length > 0) return push;
  }
  settleByTargets(tx, mutation);
  return { kind: "settled" };
}

function mailboxStep(tx: Transaction, mutation: MutationRow, push: MailboxPush | ApiErrorBody | null): PushStep {
  if (push !== null && "kind" in push) return push;
  concludePush(tx, mutation.position, push);
  return { kind: "settled" };
}

/** Settles the mutation as a whole, once the base shows what the server made of it. */
export function concludePush(tx: Transaction, position: number, error: ApiErrorBody | null): void {
  const mutation = getMutation(tx.db, position);
  if (mutation?.status !== "pending") return;
  if (error) {
    abandon(tx, mutation, "failed", error);
    return;
  }
  for (const target of targetsInState(tx.db, position, "pending")) confirmTarget(tx, target);
  settle(tx, mutation, "confirmed", null);
}

/** Folds what the server did into the base. */
export function recordOutcomes(
  tx: Transaction,
  position: number,
  outcomes: readonly Outcome[],
  keys: PlannedKeys,
): void {
  const mutation = getMutation(tx.db, position);
  if (mutation?.status !== "pending") return;
  const fold = copyFolder(tx, mutation.accountId);
  let isFirm = outcomes.every(({ kind }) => kind === "done");
  for (const outcome of outcomes) {
    const messageId = idOfMessage(tx.db, keys.get(outcome.messageId) ?? -1) ?? outcome.messageId;
    const target = getTarget(tx.db, position, messageId);
    if (target?.state !== "pending") continue;
    if (outcome.kind === "done" && fold({ ...outcome, messageId })) {
      confirmTarget(tx, target);
      continue;
    }
    isFirm = false;
    if (outcome.kind === "stale") noteMiss(tx, target);
    else putTarget(tx.db, { ...target, state: "answered", error: outcome.kind === "refused" ? outcome.error : null });
  }
  if (!isFirm) return;
  if (hasPendingTargets(tx, mutation)) putMutation(tx.db, { ...mutation, push: "underway" });
  else settleByTargets(tx, mutation);
}

/** Gives false for a new copy in a folder that has another message's id: later commands would hit that message. */
function copyFolder(tx: Transaction, accountId: string): (outcome: Extract<Outcome, { kind: "done" }>) => boolean {
  const { labels } = openAccount(tx.db, OWNER, accountId).traits;
  const collectionIds = new Map(collectionsOf(tx.db, accountId).map(({ id, path }) => [path, id]));
  const mailboxIdsOf = mailboxIdsResolver(tx.db, accountId);
  const ownerOf = ({ collection, remoteId }: CopyAddress): string | null | undefined =>
    getCopy(tx.db, collectionIds.get(collection) ?? 0, remoteId)?.messageId;
  return ({ messageId, stored, removed }) => {
    if (!labels && stored.some((copy) => (ownerOf(copy) ?? messageId) !== messageId)) return false;
    for (const { collection, remoteId } of removed)
      deleteCopy(tx.db, { collectionId: collectionIds.get(collection) ?? 0, remoteId });
    for (const { collection, remoteId, keywords, mailboxPaths } of stored) {
      const collectionId = collectionIds.get(collection);
      // The account leaves that folder out, so the copy is none of ours.
      if (collectionId === undefined) continue;
      const mailboxIds = mailboxIdsOf(mailboxPaths);
      const formerOwner = ownerOf({ collection, remoteId }) ?? messageId;
      putCopy(tx.db, {
        collectionId,
        remoteId,
        rank: 0,
        state: "present",
        messageId,
        keywords,
        mailboxIds,
        arrivesAfter: null,
      });
      // The server knew an appended message for one that it had, which must not show twice.
      if (formerOwner !== messageId) refreshMessage(tx, "command", formerOwner);
    }
    return true;
  };
}

function hasPendingTargets(tx: Transaction, { position }: MutationRow): boolean {
  return targetsInState(tx.db, position, "pending", 1).length > 0;
}
