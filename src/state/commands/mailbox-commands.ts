import type { MailboxCommand } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import type { MailboxState } from "../../model/mailbox.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { AccountRow } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { insertMailbox, visibleMailboxes } from "../../store/mailboxes.ts";
import { getMessage } from "../../store/messages.ts";
import { type MailboxPlace, placeAfter } from "../mail/mailbox-state.ts";
import { requireActionOf } from "../outbox/authorize.ts";
import { openMailbox } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { acceptCommand, addTarget, type Sender } from "./accept.ts";
import { matchingMessages } from "./selection.ts";

export function acceptMailboxCommand(tx: Transaction, sender: Sender, typed: MailboxCommand): MutationState {
  requireActionOf(sender.grant, typed);
  // Servers store names in this form (RFC 9051 5.1), and the mailbox is recognized there by its name.
  const command =
    "name" in typed && typed.name !== undefined ? { ...typed, name: typed.name.trim().normalize("NFC") } : typed;
  const take = (account: AccountRow, { position }: { position: number }): string => {
    checkMailboxCommand(tx.db, account, command);
    const id = command.kind === "mailbox.create" ? tx.newId("b") : command.mailboxId;
    if (command.kind === "mailbox.create") insertMailbox(tx.db, id, account.id);
    if (command.kind === "mailbox.delete") {
      for (const message of matchingMessages(tx.db, { kind: "mailboxes", ids: [id] })) {
        addTarget(tx, position, getMessage(tx.db, message.id) ?? message, { kind: "destroy", from: [id] });
      }
    }
    tx.touchMailbox(id);
    return id;
  };
  return acceptCommand(tx, sender, { command, request: null, take });
}

export function checkMailboxCommand(db: Database, account: AccountRow, command: MailboxCommand): void {
  const mailbox = command.kind === "mailbox.create" ? null : openMailbox(db, account.id, command.mailboxId);
  if (mailbox?.role === "inbox") throw new ApiError("conflict", "The inbox cannot be renamed or deleted.");
  const place = placeAfter(mailbox, command);
  if (place) checkPlace(db, account, mailbox, place);
  if (!mailbox || command.kind !== "mailbox.delete") return;
  if (hasChildren(db, account.id, mailbox.id))
    throw new ApiError("conflict", "The mailbox has subfolders. Move or delete them first.");
  if (mailbox.totalMessages !== 0 && !command.deleteMessages) {
    throw new ApiError("conflict", "The mailbox holds mail. Pass deleteMessages=true to delete that too, for good.");
  }
}

export function hasChildren(db: Database, accountId: string, mailboxId: string): boolean {
  return visibleMailboxes(db, accountId).some(({ parentId }) => parentId === mailboxId);
}

function checkPlace(
  db: Database,
  account: AccountRow,
  mailbox: MailboxState | null,
  { name, parentId }: MailboxPlace,
): void {
  const { separator } = account.traits;
  if (separator !== null && name.includes(separator)) {
    throw new ApiError(
      "invalid_request",
      `This server allows no "${separator}" in a name, since it separates a mailbox from its parent.`,
      { separator },
    );
  }
  for (let id = parentId; id !== null; id = openMailbox(db, account.id, id).parentId) {
    if (id === mailbox?.id) throw new ApiError("conflict", "A mailbox cannot be put inside itself.");
  }
  const isNamesake = (other: MailboxState): boolean =>
    other.id !== mailbox?.id && other.parentId === parentId && other.name.toLowerCase() === name.toLowerCase();
  if (visibleMailboxes(db, account.id).some(isNamesake))
    throw new ApiError("conflict", "There is a mailbox of that name already.");
}
