import { changeSet } from "../../model/commands.ts";
import { ApiError, notFound } from "../../model/errors.ts";
import { excludedPaths } from "../../model/excluded-folders.ts";
import { forbidden, type Grant, isMailScoped, OWNER, requireAction } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { IndexedMessage, MessageRecord, StoredContent } from "../../model/records.ts";
import { conversationOfLink } from "../../store/conversations.ts";
import type { Database } from "../../store/database.ts";
import { getMessage, messagesOfConversation } from "../../store/messages.ts";
import { targetsInState } from "../../store/mutation-targets.ts";
import type { MutationRow } from "../../store/mutations.ts";
import { deleteSendOfDraft, sendStatusOf } from "../../store/sends.ts";
import { versionsOf } from "../../store/versions.ts";
import { acceptCommand, queueEffect, type Sender } from "../commands/accept.ts";
import { isVisible } from "../mail/assertions.ts";
import { requireActionOf } from "../outbox/authorize.ts";
import { forgetFailedSaves } from "../outbox/replace-versions.ts";
import { contentOf } from "../reads/content.ts";
import { isInScope, messageOpener, openAccount, ownVersion } from "../scope.ts";
import { knownMailboxes } from "../sync/survey.ts";
import type { Transaction } from "../transaction.ts";
import { ensureMailbox, findMailbox } from "./chores.ts";
import { addVersion } from "./versions.ts";

export type Composed = {
  /** Stands for the request's body. */
  readonly request: unknown;
  readonly message: IndexedMessage;
  /** The stored messages that it took parts or threading from. */
  readonly sources: readonly string[];
};

/** A message in Drafts that is not on its way out. */
export function openDraft(db: Database, grant: Grant, accountId: string, id: string): MessageRecord {
  const draft = messageOpener(db, grant, accountId)(id);
  const isIn = (role: "drafts" | "sent"): boolean =>
    draft.mailboxIds.includes(findMailbox(db, accountId, role)?.id ?? "");
  if (sendStatusOf(db, id) === "pending")
    throw new ApiError("conflict", "The draft is being sent. Cancel that first, if there is still time.");
  if (isIn("sent")) throw new ApiError("conflict", "The message has been sent.");
  if (!isIn("drafts")) throw notFound("message in Drafts");
  return draft;
}

function openToChange(db: Database, grant: Grant, accountId: string, id: string): MessageRecord {
  requireAction(grant, "draft");
  openAccount(db, grant, accountId);
  if (!ownVersion(db, grant, id)) requireAction(grant, "delete", "Changing a draft that this token did not write");
  return openDraft(db, grant, accountId, id);
}

export function draftToChange(db: Database, grant: Grant, accountId: string, id: string): StoredContent {
  return contentOf(db, openToChange(db, grant, accountId, id).id);
}

/** Composing took time, in which they may have left the token's scope. */
export function checkSources(db: Database, { grant, accountId }: Sender, { sources, message }: Composed): void {
  const open = messageOpener(db, grant, accountId);
  for (const id of sources) open(id);
  if (isMailScoped(grant)) checkReferences(db, grant, accountId, message);
}

/**
 * References join conversations for good, which would change hidden mail and could bring it under a `thread:` caveat.
 * An unknown id is refused like a hidden one, so that the answer does not tell them apart.
 */
function checkReferences(db: Database, grant: Grant, accountId: string, { threadLinks }: IndexedMessage): void {
  // The first link is the message's own new id.
  const joined = new Set(threadLinks.slice(1).map((link) => conversationOfLink(db, accountId, link)));
  const isWithinReach = (conversationId: string | undefined): boolean =>
    conversationId !== undefined &&
    messagesOfConversation(db, conversationId).findLast(
      (message) => isVisible(message) && isInScope(db, grant, accountId, message.id),
    ) !== undefined;
  if (joined.size > 1 || ![...joined].every(isWithinReach))
    throw forbidden("This token's References and In-Reply-To can name only one conversation, with mail in its scope.");
}

/** Creates a draft, or replaces the content of `draftId`. */
export function acceptDraft(
  tx: Transaction,
  sender: Sender,
  draftId: string | null,
  composed: Composed,
): MutationState {
  const { grant, accountId } = sender;
  const command = { kind: draftId === null ? "draft.create" : "draft.update" } as const;
  requireActionOf(grant, command);
  openAccount(tx.db, grant, accountId);
  // Before the save takes its place in the queue, so that a missing folder is created first.
  const draftsId = ensureMailbox(tx, accountId, "drafts");
  const take = (_: unknown, { position }: MutationRow): string => {
    const draft = draftId === null ? null : openToChange(tx.db, grant, accountId, draftId);
    checkSources(tx.db, sender, composed);
    if (isLeftOut(tx, accountId, draftsId))
      throw new ApiError("conflict", 'The account leaves its Drafts folder out. Take it off "excludeFolders".');
    const version = addVersion(tx, "command", draft, {
      accountId,
      message: composed.message,
      holder: grant.holder,
      draftsId,
    });
    deleteSendOfDraft(tx.db, version.draftId);
    const keywords = changeSet(draft?.keywords ?? [], ["$draft", "$seen"], []);
    queueEffect(tx, position, version.messageId, { kind: "append", mailboxIds: [draftsId], keywords });
    return version.draftId;
  };
  return acceptCommand(tx, sender, { command, request: composed.request, take });
}

/** Copies in such a folder are never seen, so they could not be replaced. */
export function isLeftOut(tx: Transaction, accountId: string, mailboxId: string): boolean {
  const { excludeFolders = [] } = openAccount(tx.db, OWNER, accountId).scope;
  const path = tx.mailbox(mailboxId)?.base?.path;
  return path !== undefined && excludedPaths(excludeFolders, knownMailboxes(tx.db, accountId)).has(path);
}

export function acceptDraftRemoval(tx: Transaction, sender: Sender, draftId: string): MutationState {
  const { grant, accountId } = sender;
  const command = { kind: "draft.delete" } as const;
  requireActionOf(grant, command);
  const take = (_: unknown, { position }: MutationRow): string => {
    openToChange(tx.db, grant, accountId, draftId);
    const effect = { kind: "destroy", from: [ensureMailbox(tx, accountId, "drafts")] } as const;
    deleteSendOfDraft(tx.db, draftId);
    for (const id of new Set([draftId, ...versionsOf(tx.db, draftId).map(({ messageId }) => messageId)])) {
      forgetFailedSaves(tx, id);
      queueEffect(tx, position, id, effect);
    }
    return draftId;
  };
  return acceptCommand(tx, sender, { command, request: draftId, take });
}

/** A save that is tried again must not undo what was written, deleted or sent since. */
export function checkDraftRetry(
  db: Database,
  grant: Grant,
  { accountId, entityId, kind, position }: MutationRow,
): void {
  const draftId = entityId ?? "";
  if (isVisible(getMessage(db, draftId) ?? null)) openToChange(db, grant, accountId, draftId);
  const failed = targetsInState(db, position, "failed").map(({ messageId }) => messageId);
  const newest = versionsOf(db, draftId)[0]?.messageId ?? draftId;
  if (!failed.includes(kind === "draft.delete" ? draftId : newest))
    throw new ApiError("conflict", "The draft has changed since, so this cannot be tried again.");
}
