/** How a send ends: with one copy in Sent, or as a draft. */
import type { ApiErrorBody } from "../../model/error-body.ts";
import { isWithin } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import { getAccount } from "../../store/accounts.ts";
import { getMessage } from "../../store/messages.ts";
import { targetsOfMessage } from "../../store/mutation-targets.ts";
import { getMutation, type MutationRow, putMutation } from "../../store/mutations.ts";
import { pendingSends, putSend, type SendRow } from "../../store/sends.ts";
import { getVersion, setKept, type Version, versionsOf } from "../../store/versions.ts";
import { isVisible } from "../mail/assertions.ts";
import { refreshMessage } from "../mail/messages.ts";
import { inMailbox } from "../mail/shown-version.ts";
import { isStoredIn } from "../outbox/replace-versions.ts";
import { confirmSend, settle } from "../outbox/settle.ts";
import type { Transaction } from "../transaction.ts";
import { queueChore } from "./chores.ts";
import { isLeftOut } from "./drafts.ts";

/** The settlement waits this long for the Sent copy, if the server is within reach. Otherwise the copy follows later. */
const FILING_MS = 15_000;

const REVOKED: ApiErrorBody = { code: "forbidden", message: "The token that sent it was revoked." };

/** The version that the server has in Sent. Those of the draft it was made from do not count. */
export function sentVersion(tx: Transaction, { draftId, key, sentId }: SendRow): Version | undefined {
  const versions = versionsOf(tx.db, draftId);
  const sinceSending = versions.slice(0, versions.findIndex((version) => version.key === key) + 1);
  return sinceSending.find((version) => isStoredIn(tx, version, sentId));
}

export function showAsSent(tx: Transaction, send: SendRow): void {
  setKept(tx.db, send.key, inMailbox(send.sentId, "$seen"));
  refreshMessage(tx, "command", send.draftId);
}

/** Queues what follows a delivery. Nothing that becomes of these chores changes the send's outcome. */
export function fileSentCopy(tx: Transaction, { accountId }: MutationRow, send: SendRow, searched: boolean): void {
  const version = sentVersion(tx, send) ?? getVersion(tx.db, send.key);
  if (send.filing !== null || !version) {
    confirmSend(tx, send);
    return;
  }
  if (send.answers !== null) {
    const effect = { kind: "keywords", add: ["$answered"], remove: [] } as const;
    queueChore(tx, accountId, { command: effect, draftId: null, messageId: send.answers, effect });
  }
  const filing = queueChore(tx, accountId, {
    command: { kind: "store" },
    draftId: send.draftId,
    messageId: version.messageId,
    effect: { kind: "append", ...inMailbox(send.sentId, "$seen") },
    push: searched ? "queued" : "in_doubt",
  });
  putSend(tx.db, { ...send, phase: "filing", dueAt: tx.now + (searched ? FILING_MS : 0), filing });
}

export function endUnsent(
  tx: Transaction,
  mutation: MutationRow,
  send: SendRow,
  status: "failed" | "cancelled" | "uncertain",
  error: ApiErrorBody | null,
): MutationState {
  putSend(tx.db, send);
  if (!send.delivered) keepAsDraft(tx, mutation, send);
  else if (send.filing === null) fileSentCopy(tx, mutation, send, false);
  return settle(tx, { ...mutation, failures: send.refused }, status, error);
}

/** The draft that it was made from if that is still there, else the message itself, whatever the server says to it. */
function keepAsDraft(tx: Transaction, { accountId }: MutationRow, { draftId, key, sendAt }: SendRow): void {
  const isBeingSaved = ({ messageId }: Version): boolean =>
    targetsOfMessage(tx.db, messageId).some(({ state, effect }) => state !== "failed" && effect.kind === "append");
  const versions = versionsOf(tx.db, draftId);
  // Only the one just before it: if saving that was refused, those that are still stored have an earlier text.
  const before = versions[versions.findIndex((version) => version.key === key) + 1];
  const isThere = before && (before.kept || isBeingSaved(before) || isStoredIn(tx, before, before.draftsId));
  // A JMAP server is given the message as a draft first. Once that may be there, it replaces the one it was made from.
  const mayBeStored = sendAt <= tx.now && getAccount(tx.db, accountId)?.kind === "jmap";
  const source = isThere && !mayBeStored ? before : undefined;
  const version = source ?? getVersion(tx.db, key);
  if (!version || (source && !isBeingSaved(source))) return;
  const shown = getMessage(tx.db, draftId) ?? null;
  const isMovedOut = isVisible(shown) && !shown?.mailboxIds.includes(version.draftsId);
  if (!source && isMovedOut && version.messageId !== draftId) return;
  const placement = inMailbox(version.draftsId, "$draft", "$seen");
  setKept(tx.db, version.key, placement);
  if (isBeingSaved(version) || isLeftOut(tx, accountId, version.draftsId)) refreshMessage(tx, "command", draftId);
  else {
    // In doubt, since a server that sends stored messages may still hold this one.
    const effect = { kind: "append", ...placement } as const;
    queueChore(tx, accountId, {
      command: { kind: "store" },
      draftId,
      messageId: version.messageId,
      effect,
      push: "in_doubt",
    });
  }
}

/** Gives up on the recipients that do not have it yet. */
export function stopSend(tx: Transaction, mutation: MutationRow, send: SendRow): void {
  if (!send.delivered) {
    endUnsent(tx, mutation, send, "cancelled", REVOKED);
    return;
  }
  const refused = [...send.refused, ...send.remaining.map((target) => ({ target, error: REVOKED }))];
  putMutation(tx.db, { ...mutation, push: "underway", error: null });
  putSend(tx.db, { ...send, refused, remaining: [], phase: "accepted", dueAt: tx.now, tries: 0 });
}

/** For tokens that have ended. */
export function cancelSendsWithin(tx: Transaction, holder: string): void {
  for (const send of pendingSends(tx.db)) {
    const mutation = getMutation(tx.db, send.position);
    if (!mutation || !isWithin(send.holder, holder)) continue;
    if (send.phase === "waiting") stopSend(tx, mutation, send);
    else putSend(tx.db, { ...send, stopped: true });
  }
}
