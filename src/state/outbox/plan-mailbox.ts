import type { MailboxCommand } from "../../model/commands.ts";
import type { ApiErrorBody } from "../../model/error-body.ts";
import { targetsInState } from "../../store/mutation-targets.ts";
import type { MutationRow } from "../../store/mutations.ts";
import { hasChildren } from "../commands/mailbox-commands.ts";
import { placeAfter } from "../mail/mailbox-state.ts";
import type { Transaction } from "../transaction.ts";

export type MailboxPush =
  | { readonly kind: "mailbox.create"; readonly name: string; readonly parentPath: string | null }
  | {
      readonly kind: "mailbox.rename";
      readonly path: string;
      readonly name: string;
      readonly parentPath: string | null;
    }
  | { readonly kind: "mailbox.delete"; readonly path: string; readonly withMessages: boolean };

/** What the server must do; null if it is so already; or why it cannot be done. */
export function planMailbox(
  tx: Transaction,
  mutation: MutationRow,
  command: MailboxCommand,
): MailboxPush | ApiErrorBody | null {
  const { base = null, state = null } = tx.mailbox(mutation.entityId ?? "") ?? {};
  if (command.kind === "mailbox.delete") {
    if (!base) return null;
    // The mailbox shows again if mail has arrived in it, or a move out of it was rolled back.
    const regained = state !== null || targetsInState(tx.db, mutation.position, "failed", 1).length > 0;
    if (regained || hasChildren(tx.db, mutation.accountId, command.mailboxId)) {
      return {
        code: "conflict",
        message: "The mailbox holds mail or folders that it did not show when it was deleted.",
      };
    }
    return { kind: command.kind, path: base.path, withMessages: command.deleteMessages ?? false };
  }
  const place = placeAfter(base, command);
  if (!place) return { code: "not_found", message: "The mailbox does not exist on the server." };
  if (base?.name === place.name && base.parentId === place.parentId) return null;
  const parentPath = place.parentId === null ? null : tx.mailbox(place.parentId)?.base?.path;
  if (parentPath === undefined)
    return { code: "not_found", message: "The parent mailbox does not exist on the server." };
  const destination = { name: place.name, parentPath };
  return base
    ? { kind: "mailbox.rename", path: base.path, ...destination }
    : { kind: "mailbox.create", ...destination };
}
