import { notFound } from "../../model/errors.ts";
import { controlsMutation } from "../../model/event-access.ts";
import { type Action, allows, type Grant, requireAction } from "../../model/grant.ts";
import type { Database } from "../../store/database.ts";
import { CHORE_HOLDER, type Command, type MutationRow, mutationsByClientId } from "../../store/mutations.ts";
import { openAccount } from "../scope.ts";

const ACTION_OF_COMMAND: Record<Command["kind"], Action> = {
  keywords: "tag",
  move: "move",
  mailboxes: "move",
  destroy: "delete",
  append: "manage",
  "draft.create": "draft",
  "draft.update": "draft",
  "draft.delete": "draft",
  send: "send",
  store: "manage",
  "mailbox.create": "manage",
  "mailbox.rename": "manage",
  "mailbox.delete": "manage",
};

export function requireActionOf(grant: Grant, command: Command): void {
  requireAction(grant, ACTION_OF_COMMAND[command.kind], "This command");
  if (command.kind === "mailbox.delete" && command.deleteMessages)
    requireAction(grant, "delete", "Deleting a mailbox with its mail");
}

export function seesMutation(grant: Grant, { holder, command }: MutationRow): boolean {
  if (holder === CHORE_HOLDER) return false;
  return controlsMutation(grant, holder) && (allows(grant, ACTION_OF_COMMAND[command.kind]) || allows(grant, "manage"));
}

/** The caller's own mutation of that id, else the newest that it may see. */
export function openMutation(db: Database, grant: Grant, accountId: string, clientMutationId: string): MutationRow {
  openAccount(db, grant, accountId);
  const visible = mutationsByClientId(db, accountId, clientMutationId).filter((mutation) =>
    seesMutation(grant, mutation),
  );
  const mutation = visible.find(({ holder }) => holder === grant.holder) ?? visible[0];
  if (!mutation) throw notFound("mutation");
  return mutation;
}
