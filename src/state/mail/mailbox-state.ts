import { isDeepStrictEqual } from "node:util";
import type { MailboxCommand } from "../../model/commands.ts";
import type { MailboxRole, MailboxState } from "../../model/mailbox.ts";
import { setScopeVersion } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { type MailboxRow, setMailboxState } from "../../store/mailboxes.ts";
import { type Command, mutationsOfEntity } from "../../store/mutations.ts";
import type { Transaction } from "../transaction.ts";

export type MailboxPlace = { readonly name: string; readonly parentId: string | null };

export function isBin(role: MailboxRole | null | undefined): boolean {
  return role === "trash" || role === "junk";
}

export function isMailboxCommand(command: Command): command is MailboxCommand {
  return command.kind.startsWith("mailbox.");
}

export function pendingMailboxCommands(db: Database, mailboxId: string): MailboxCommand[] {
  const pending = mutationsOfEntity(db, mailboxId).filter((mutation) => mutation.status === "pending");
  return pending.map((mutation) => mutation.command).filter(isMailboxCommand);
}

/** Null is a mailbox that does not exist. */
export function placeAfter(place: MailboxPlace | null, command: MailboxCommand): MailboxPlace | null {
  switch (command.kind) {
    case "mailbox.create":
      return place ?? { name: command.name, parentId: command.parentId ?? null };
    case "mailbox.rename":
      return (
        place && {
          name: command.name ?? place.name,
          parentId: command.parentId === undefined ? place.parentId : command.parentId,
        }
      );
    case "mailbox.delete":
      return null;
  }
}

/** The base with pending commands applied. A mailbox stays while it shows mail, so no message names an unknown one. */
function mailboxState(db: Database, row: MailboxRow, added: { total: number; unread: number }): MailboxState | null {
  const totalMessages = (row.state?.totalMessages ?? 0) + added.total;
  const intended = pendingMailboxCommands(db, row.id).reduce<MailboxPlace | null>(placeAfter, row.base);
  const place = intended ?? (totalMessages > 0 ? (row.base ?? row.state ?? { name: row.id, parentId: null }) : null);
  return (
    place && {
      id: row.id,
      accountId: row.accountId,
      name: place.name,
      parentId: place.parentId,
      totalMessages,
      unreadMessages: (row.state?.unreadMessages ?? 0) + added.unread,
      role: row.base?.role ?? null,
      holdsMail: row.base?.holdsMail ?? true,
    }
  );
}

export function publishMailbox(tx: Transaction, id: string, added: { total: number; unread: number }): void {
  const row = tx.mailbox(id);
  if (!row) return;
  const after = mailboxState(tx.db, row, added);
  if (isDeepStrictEqual(row.state, after)) return;
  setMailboxState(tx.db, id, after);
  tx.reloadMailbox(id);
  const seq = tx.emit("mailbox.changed", row.accountId, id, { id, before: row.state, after });
  setScopeVersion(tx.db, row.accountId, "mailbox", seq);
}

/** The names from the top down to the mailbox, with `/` between them. */
export function displayPath(mailbox: MailboxPlace, lookUp: (id: string) => MailboxPlace | null | undefined): string {
  const names = [mailbox.name];
  const visited = new Set<string>();
  for (let id = mailbox.parentId; id !== null && !visited.has(id); ) {
    visited.add(id);
    const parent = lookUp(id);
    if (parent) names.unshift(parent.name);
    id = parent?.parentId ?? null;
  }
  return names.join("/");
}
