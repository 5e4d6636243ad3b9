import { domainToASCII, domainToUnicode } from "node:url";
import { coversRecipient } from "../../model/caveats.ts";
import type { Envelope } from "../../model/compose.ts";
import { ApiError } from "../../model/errors.ts";
import { forbidden, type Grant, requireAction } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { MessageRecord, StoredContent } from "../../model/records.ts";
import type { Database } from "../../store/database.ts";
import { getMessage, messagesOfConversation } from "../../store/messages.ts";
import type { Command, MutationRow, PushState } from "../../store/mutations.ts";
import { getSend, putSend, type SendRow, sendStatusOf } from "../../store/sends.ts";
import { getVersion } from "../../store/versions.ts";
import { acceptCommand, type Sender } from "../commands/accept.ts";
import { isVisible } from "../mail/assertions.ts";
import { refreshMessage } from "../mail/messages.ts";
import { inMailbox } from "../mail/shown-version.ts";
import { contentOf } from "../reads/content.ts";
import { isInScope, messageOpener, requireUnrevoked } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { ensureMailbox } from "./chores.ts";
import { type Composed, checkSources, openDraft } from "./drafts.ts";
import { addVersion } from "./versions.ts";

export type Reviewed = { readonly draftId: string; readonly bodyToken: string };

export type Outgoing = Composed & {
  readonly command: Command;
  readonly envelope: Envelope;
  readonly reviewed: Reviewed | null;
  readonly answers: string | null;
  readonly sendAt: number;
};

const UNTRIED = { phase: "waiting", stopped: false, deferrals: 0, tries: 0 } as const;
const MAX_REPLY_CANDIDATES = 50;

function openReviewed(db: Database, { grant, accountId }: Sender, { draftId, bodyToken }: Reviewed): MessageRecord {
  requireAction(grant, "send");
  const draft = openDraft(db, grant, accountId, draftId);
  if (draft.facts.bodyToken !== bodyToken)
    throw new ApiError("conflict", "The draft has changed since it was reviewed. Read it again for its bodyToken.");
  if (sendStatusOf(db, draftId) === "uncertain")
    throw new ApiError("conflict", "The draft may have been sent already. To send it regardless, retry that mutation.");
  return draft;
}

/** The content that the token stands for, and the messages that it may be an answer to, newest first. */
export function draftToSend(
  db: Database,
  sender: Sender,
  reviewed: Reviewed,
): { content: StoredContent; relatives: string[] } {
  const { id, conversationId } = openReviewed(db, sender, reviewed);
  const others = messagesOfConversation(db, conversationId).filter((other) => other.id !== id && isVisible(other));
  const relatives = others.slice(-MAX_REPLY_CANDIDATES).map((other) => other.id);
  const reachable = relatives.filter((other) => isInScope(db, sender.grant, sender.accountId, other));
  return { content: contentOf(db, id), relatives: reachable.reverse() };
}

/** Stores the finished message. Until a recipient has it, it shows as a draft. */
export function acceptSend(tx: Transaction, sender: Sender, outgoing: Outgoing): MutationState {
  const { grant, accountId } = sender;
  const { message, envelope, reviewed, answers, sendAt } = outgoing;
  requireAction(grant, "send");
  const take = (_: unknown, { position }: MutationRow): string => {
    const draft = reviewed && openReviewed(tx.db, sender, reviewed);
    checkSources(tx.db, sender, outgoing);
    authorizeSend(grant, envelope.recipients, sendAt);
    const [draftsId, sentId] = [ensureMailbox(tx, accountId, "drafts"), ensureMailbox(tx, accountId, "sent")];
    const { key, draftId } = addVersion(tx, "command", draft, {
      accountId,
      message,
      draftsId,
      receivedAt: sendAt,
      holder: draft ? (getVersion(tx.db, draft.key)?.holder ?? null) : grant.holder,
      kept: draft ? null : inMailbox(draftsId, "$draft", "$seen"),
      sentLink: message.threadLinks[0] ?? null,
    });
    const progress = {
      ...UNTRIED,
      refusedAtRelease: [],
      remaining: envelope.recipients,
      refused: [],
      delivered: false,
      filing: null,
    };
    const { holder } = grant;
    putSend(tx.db, {
      ...envelope,
      ...progress,
      position,
      draftId,
      key,
      sentId,
      holder,
      sendAt,
      dueAt: sendAt,
      answers,
    });
    refreshMessage(tx, "command", draftId);
    return draftId;
  };
  return acceptCommand(tx, sender, { command: outgoing.command, request: outgoing.request, take });
}

function authorizeSend(grant: Grant, recipients: readonly string[], sendAt: number): void {
  if (sendAt > (grant.expiresAt ?? Infinity)) throw forbidden("The token expires before the message would be sent.");
  // Not saying which, since the token may not be allowed to read the draft.
  if (!recipients.every((email) => mayWriteTo(grant, email)))
    throw forbidden("The message has a recipient that the token may not send to.");
}

function mayWriteTo({ recipients: allowed }: Grant, email: string): boolean {
  if (allowed === null || allowed.includes(email.toLowerCase())) return true;
  const [local = "", domain = ""] = email.split("@");
  // Some servers relay a%b@c and b!a@c to the domain b (RFC 1123 5.2.16).
  if (/[%!]/.test(local)) return false;
  return [domainToASCII(domain), domainToUnicode(domain)].some((form) => coversRecipient(allowed, `${local}@${form}`));
}

/** Readies a send that did not go through for another round, on the caller's token. */
export function restartSend(tx: Transaction, grant: Grant, { position, accountId, status }: MutationRow): PushState {
  const send = getSend(tx.db, position);
  if (!send || !isVisible(getMessage(tx.db, send.draftId) ?? null))
    throw new ApiError("conflict", "The draft has been changed or deleted since, so this cannot be tried again.");
  const resumed: Partial<SendRow> = status === "uncertain" ? {} : { remaining: send.recipients, refused: [] };
  const next = { ...send, ...UNTRIED, refusedAtRelease: [], ...resumed, holder: grant.holder, dueAt: send.sendAt };
  if (!send.delivered) messageOpener(tx.db, grant, accountId)(send.draftId);
  requireUnrevoked(tx.db, grant);
  authorizeSend(grant, next.remaining, send.sendAt);
  putSend(tx.db, next);
  return send.delivered ? "underway" : "queued";
}
