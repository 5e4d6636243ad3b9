/** A rule's actions as ordinary commands, which go through the outbox like anyone's. */
import type { RuleActions } from "../../model/automation.ts";
import { type Effect, effectOf, type MessageCommand, NOWHERE } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import { type Grant, requireAction } from "../../model/grant.ts";
import type { MailboxRole } from "../../model/mailbox.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { MessageRecord } from "../../model/records.ts";
import type { Database } from "../../store/database.ts";
import { visibleMailboxes } from "../../store/mailboxes.ts";
import { getMessage } from "../../store/messages.ts";
import type { RuleRow } from "../../store/rules.ts";
import { acceptCommand, addTarget } from "../commands/accept.ts";
import { checkCommand } from "../commands/message-commands.ts";
import { isBin } from "../mail/mailbox-state.ts";
import { requireActionOf } from "../outbox/authorize.ts";
import type { Transaction } from "../transaction.ts";

const ROLES: readonly string[] = ["inbox", "archive", "trash", "junk"] satisfies MailboxRole[];

export function isRole(moveTo: string): moveTo is MailboxRole {
  return ROLES.includes(moveTo);
}

export function checkActions(db: Database, grant: Grant, accountId: string | null, actions: RuleActions): void {
  const { moveTo } = actions;
  if (moveTo === undefined && !keywordCommand(actions))
    throw new ApiError(
      "invalid_request",
      'Give "actions" at least one of "addKeywords", "removeKeywords" and "moveTo".',
    );
  if (moveTo !== undefined) requireAction(grant, "move", "A rule that moves mail");
  if (moveTo !== undefined && isRole(moveTo) && isBin(moveTo))
    requireAction(grant, "delete", "Moving mail to Trash or Junk");
  // Without an account, a role has no mailbox to check yet.
  commandsOf(db, grant, accountId ?? "", accountId === null ? { ...actions, moveTo: undefined } : actions);
}

/** The checked commands. Nothing is written, so a refusal leaves the caller's transaction as it was. */
export function commandsOf(db: Database, grant: Grant, accountId: string, actions: RuleActions): MessageCommand[] {
  const { moveTo } = actions;
  const commands = [keywordCommand(actions) ?? []].flat();
  if (moveTo !== undefined) commands.push({ kind: "move", toMailboxId: destinationOf(db, accountId, moveTo) });
  for (const command of commands) {
    requireActionOf(grant, command);
    checkCommand(db, grant, accountId, command);
  }
  return commands;
}

export function issueCommand(
  tx: Transaction,
  { id, author }: RuleRow,
  accountId: string,
  command: MessageCommand,
  messageIds: readonly string[],
): MutationState {
  const sender = { grant: author, accountId, clientMutationId: `${id}-${tx.newId("u")}` };
  return acceptCommand(tx, sender, {
    command,
    request: null,
    take: (_, { position }) => {
      for (const messageId of messageIds) {
        const record = getMessage(tx.db, messageId);
        const effect = record && effectOn(tx, command, record);
        if (effect) addTarget(tx, position, record, effect);
      }
      return messageIds.length === 1 ? (messageIds[0] ?? null) : null;
    },
  });
}

/** A message leaves one mailbox, the inbox if it is there, and keeps its other labels or copies. */
function effectOn(tx: Transaction, command: MessageCommand, { mailboxIds }: MessageRecord): Effect | null {
  if (command.kind !== "move") return effectOf(command, NOWHERE);
  const to = command.toMailboxId;
  const inbox = mailboxIds.find((id) => tx.mailbox(id)?.base?.role === "inbox");
  const from = inbox ?? (mailboxIds.includes(to) ? to : mailboxIds[0]);
  return from === undefined || from === to ? null : { kind: "move", from: [from], to };
}

function keywordCommand({ addKeywords: add = [], removeKeywords: remove = [] }: RuleActions): MessageCommand | null {
  return add.length + remove.length > 0 ? { kind: "keywords", add, remove } : null;
}

function destinationOf(db: Database, accountId: string, moveTo: string): string {
  if (!isRole(moveTo)) return moveTo;
  const mailbox = visibleMailboxes(db, accountId).find(({ role }) => role === moveTo);
  if (!mailbox) throw new ApiError("not_found", `The account has no ${moveTo} mailbox.`, { accountId });
  return mailbox.id;
}
