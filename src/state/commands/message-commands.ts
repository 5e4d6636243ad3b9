import {
  apply,
  changeSet,
  type Effect,
  effectOf,
  type MessageCommand,
  NOWHERE,
  type Selection,
  without,
} from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import { forbidden, type Grant, requireAction } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { MessageRecord } from "../../model/records.ts";
import type { AccountRow } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { getMessage } from "../../store/messages.ts";
import { idsBeingSent } from "../../store/sends.ts";
import { isVisible } from "../mail/assertions.ts";
import { isBin } from "../mail/mailbox-state.ts";
import { isBinned } from "../mail/messages.ts";
import { requireActionOf } from "../outbox/authorize.ts";
import { openMailbox } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { acceptCommand, addTarget, type Sender } from "./accept.ts";
import { gmailRules } from "./gmail-effect.ts";
import { selectMessageIds } from "./selection.ts";

export function acceptMessageCommand(
  tx: Transaction,
  sender: Sender,
  command: MessageCommand,
  selection: Selection,
): MutationState {
  const { grant, accountId } = sender;
  requireActionOf(grant, command);
  const take = (account: AccountRow, { position }: { position: number }): string | null => {
    checkCommand(tx.db, grant, accountId, command);
    const fromMailboxId = "fromMailboxId" in command ? command.fromMailboxId : undefined;
    const gmail = account.traits.gmailLabels ? gmailRules(tx.db, accountId) : null;
    const leaving = command.kind === "keywords" ? null : idsBeingSent(tx.db, accountId);
    for (const id of selectMessageIds(tx.db, grant, accountId, selection, fromMailboxId)) {
      if (leaving?.has(id)) {
        // Archiving a conversation just after answering it leaves the answer alone.
        if (selection.messageId === undefined && selection.messageIds === undefined) continue;
        throw new ApiError("conflict", "The message is being sent. Cancel that first, or wait.", { messageId: id });
      }
      // Read only now: a sibling's change has moved the conversation's token on.
      const record = getMessage(tx.db, id);
      if (!record) continue;
      const isUndo = command.kind === "move" && gmail?.isArchived(record, fromMailboxId ?? "");
      if (!isUndo) checkTarget(account, command, record);
      const intended = intendedEffect(command, record);
      const effect = gmail?.effectOn(record, intended) ?? intended;
      authorizeEffect(tx, grant, record, effect);
      addTarget(tx, position, record, effect);
    }
    return selection.messageId ?? null;
  };
  return acceptCommand(tx, sender, { command, request: selection, take });
}

/** A destroy that leaves the message in another mailbox must not end it, should another client take it out of that. */
function intendedEffect(command: MessageCommand, record: MessageRecord): Effect {
  const effect = effectOf(command, record);
  return effect.kind === "destroy" && isVisible(apply(record, effect))
    ? { kind: "mailboxes", add: [], remove: effect.from }
    : effect;
}

/** Taking mail out of every mailbox but Trash or Junk is as much a deletion as moving it there. */
export function authorizeEffect(tx: Transaction, grant: Grant, record: MessageRecord, effect: Effect): void {
  if (effect.kind !== "move" && effect.kind !== "mailboxes") return;
  if (!isBinned(tx, record) && isBinned(tx, apply(record, effect)))
    requireAction(grant, "delete", "Leaving mail only in Trash or Junk");
}

export function checkCommand(db: Database, grant: Grant, accountId: string, command: MessageCommand): void {
  const effect = effectOf(command, NOWHERE);
  if ("add" in effect) {
    if (effect.add.length + effect.remove.length === 0)
      throw new ApiError("invalid_request", 'Give "add", "remove" or both.');
    const both = effect.add.find((value) => effect.remove.includes(value));
    if (both !== undefined)
      throw new ApiError("invalid_request", `${JSON.stringify(both)} is in both "add" and "remove".`);
  }
  if (effect.kind === "keywords") {
    if ([...effect.add, ...effect.remove].some((keyword) => keyword === "$draft" || keyword.startsWith("\\"))) {
      throw forbidden(
        "Tagging cannot change $draft or a backslash flag. The standard flags are $seen, $flagged and $answered.",
      );
    }
    return;
  }
  const destinations = "to" in effect ? [effect.to] : "add" in effect ? effect.add : [];
  const sources = "from" in effect ? effect.from : "remove" in effect ? effect.remove : [];
  for (const id of sources) openMailbox(db, accountId, id);
  for (const id of destinations) {
    if (isBin(openDestination(db, accountId, id).role)) requireAction(grant, "delete", "Moving mail to Trash or Junk");
  }
}

export function openDestination(db: Database, accountId: string, mailboxId: string): ReturnType<typeof openMailbox> {
  const mailbox = openMailbox(db, accountId, mailboxId);
  if (!mailbox.holdsMail) throw new ApiError("conflict", "That folder can hold only other folders, not mail.");
  return mailbox;
}

function checkTarget(account: AccountRow, command: MessageCommand, { id, mailboxIds }: MessageRecord): void {
  const conflict = (message: string): ApiError => new ApiError("conflict", message, { messageId: id });
  if (command.kind === "keywords") return;
  if (command.kind === "mailboxes") {
    if (without(changeSet(mailboxIds, command.add ?? [], []), command.remove ?? []).length > 0) return;
    throw conflict("A message cannot leave its last mailbox. Move or destroy it instead.");
  }
  if (command.fromMailboxId === undefined) {
    if (mailboxIds.length > 1 && !account.traits.labels)
      throw conflict('The message has copies in several folders. Name one as "fromMailboxId".');
  } else if (!mailboxIds.includes(command.fromMailboxId)) throw conflict('The message is not in "fromMailboxId".');
}
