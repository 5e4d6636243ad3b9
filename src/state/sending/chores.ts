/** Chores are mutations that the daemon gives itself. They are pushed like any other, and no client sees them. */

import type { Effect } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import { OWNER } from "../../model/grant.ts";
import type { MailboxState } from "../../model/mailbox.ts";
import type { Database } from "../../store/database.ts";
import { visibleMailboxes } from "../../store/mailboxes.ts";
import { deleteTarget, targetsOfMessage } from "../../store/mutation-targets.ts";
import { CHORE_HOLDER, type Command, type PushState, putMutation } from "../../store/mutations.ts";
import { keptVersions } from "../../store/versions.ts";
import { newMutation, queueEffect } from "../commands/accept.ts";
import { acceptMailboxCommand } from "../commands/mailbox-commands.ts";
import type { Transaction } from "../transaction.ts";

const USUAL_NAMES = { drafts: "Drafts", sent: "Sent" };
type Role = keyof typeof USUAL_NAMES;

type Chore = {
  readonly command: Command;
  readonly draftId: string | null;
  readonly messageId: string;
  readonly effect: Effect;
  readonly push?: PushState;
};

/** Returns its position. */
export function queueChore(tx: Transaction, accountId: string, chore: Chore): number {
  const mutation = newMutation(tx, { accountId, holder: CHORE_HOLDER, requestHash: "", command: chore.command });
  putMutation(tx.db, { ...mutation, entityId: chore.draftId, push: chore.push ?? "queued" });
  queueEffect(tx, mutation.position, chore.messageId, chore.effect);
  return mutation.position;
}

/** Offers the server once more the sent and unsent mail that it refused to store, as it does when it is full. */
export function retryStoring(tx: Transaction, accountId: string): void {
  for (const { draftId, messageId, kept } of keptVersions(tx.db, accountId)) {
    const appends = targetsOfMessage(tx.db, messageId).filter(({ effect }) => effect.kind === "append");
    if (!kept || appends.length === 0 || appends.some(({ state }) => state !== "failed")) continue;
    for (const target of appends) deleteTarget(tx.db, target);
    const effect = { kind: "append", ...kept } as const;
    queueChore(tx, accountId, { command: { kind: "store" }, draftId, messageId, effect, push: "in_doubt" });
  }
}

/** One that is still to be created has no role yet, and goes by its name. */
export function findMailbox(db: Database, accountId: string, role: Role): MailboxState | undefined {
  const mailboxes = visibleMailboxes(db, accountId);
  return (
    mailboxes.find((mailbox) => mailbox.role === role) ??
    mailboxes.find(({ name, parentId }) => parentId === null && name.toLowerCase() === role)
  );
}

export function ensureMailbox(tx: Transaction, accountId: string, role: Role): string {
  const found = findMailbox(tx.db, accountId, role);
  if (found) return found.id;
  if (visibleMailboxes(tx.db, accountId).length === 0)
    throw new ApiError("provider_unavailable", "The account's mailboxes have not been listed yet. Try again soon.");
  const sender = { grant: { ...OWNER, holder: CHORE_HOLDER }, accountId, clientMutationId: undefined };
  return acceptMailboxCommand(tx, sender, { kind: "mailbox.create", name: USUAL_NAMES[role] }).entityId ?? "";
}
