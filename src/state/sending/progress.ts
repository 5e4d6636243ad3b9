/**
 * The writer's side of a send.
 *
 * - `released` is on disk before the server can deliver, and only the server's answer leads from there back to
 *   `waiting`. So nothing is submitted twice unless a user asks for it.
 * - Until then a cancel wins, because the release is refused.
 */

import type { ApiErrorBody } from "../../model/error-body.ts";
import { ApiError } from "../../model/errors.ts";
import { OWNER } from "../../model/grant.ts";
import type { StoredContent } from "../../model/records.ts";
import { getContent } from "../../store/contents.ts";
import { deleteTarget, targetsOfMessage } from "../../store/mutation-targets.ts";
import { getMutation, type MutationRow, putMutation } from "../../store/mutations.ts";
import {
  getSend,
  nextSends,
  putSend,
  type Refusals,
  type SendPhase,
  type SendRow,
  uncertainSends,
} from "../../store/sends.ts";
import { getVersion } from "../../store/versions.ts";
import { confirmSend } from "../outbox/settle.ts";
import { openAccount } from "../scope.ts";
import type { Transaction } from "../transaction.ts";
import { findMailbox } from "./chores.ts";
import { endUnsent, fileSentCopy, sentVersion, showAsSent, stopSend } from "./conclude.ts";

export type Attempt = Pick<SendRow, "from" | "remaining"> & {
  readonly content: StoredContent;
  readonly draftsPath: string | null;
  readonly sentPath: string | null;
};

/** With pauses that double from a second, about an hour. Being offline does not count. */
const MAX_DEFERRALS = 12;
const LONGEST_OFFLINE_PAUSE_MS = 30_000;
/** How often to search Sent, with pauses that double from a second, where the server is known to file a copy. */
const SEARCHES_FOR_OWN_COPY = 5;

const ANSWER_LOST: ApiErrorBody = {
  code: "provider_unavailable",
  message: "The server's answer was lost, so the message may or may not have been sent. A retry may send it twice.",
};

function pendingIn(tx: Transaction, position: number, ...phases: SendPhase[]): [MutationRow, SendRow] | null {
  const [mutation, send] = [getMutation(tx.db, position), getSend(tx.db, position)];
  return mutation?.status === "pending" && send && phases.includes(send.phase) ? [mutation, send] : null;
}

/** What to submit, if anything. */
export function beginAttempt(tx: Transaction, position: number): Attempt | null {
  const [mutation, send] = pendingIn(tx, position, "waiting") ?? [];
  if (!mutation || !send) return null;
  // The proof that an uncertain send went out may have come since.
  if (!send.delivered && sentVersion(tx, send)) {
    applyAnswer(tx, mutation, send, []);
    return null;
  }
  const content = getContent(tx.db, send.key);
  if (!content) throw new Error("The content of a send is missing.");
  const pathOf = (role: "drafts" | "sent"): string | null =>
    tx.mailbox(findMailbox(tx.db, mutation.accountId, role)?.id ?? "")?.base?.path ?? null;
  return {
    from: send.from,
    remaining: send.remaining,
    content,
    draftsPath: pathOf("drafts"),
    sentPath: pathOf("sent"),
  };
}

export function releaseSend(tx: Transaction, position: number, refusedAtRelease: Refusals): void {
  const [mutation, send] = pendingIn(tx, position, "waiting") ?? [];
  if (!mutation || !send) throw new ApiError("conflict", "The send was cancelled.");
  putMutation(tx.db, { ...mutation, push: "in_doubt", error: null });
  putSend(tx.db, { ...send, phase: "released", refusedAtRelease });
}

export function recordAnswer(tx: Transaction, position: number, refusals: Refusals): void {
  const [mutation, send] = pendingIn(tx, position, "waiting", "released") ?? [];
  if (mutation && send) applyAnswer(tx, mutation, send, refusals);
}

/** The attempt ended without an answer, or the daemon did. */
export function recordNoAnswer(tx: Transaction, position: number, error: ApiErrorBody = ANSWER_LOST): void {
  const [mutation, send] = pendingIn(tx, position, "waiting", "released") ?? [];
  if (!mutation || !send) return;
  if (send.phase === "released") putSend(tx.db, { ...send, phase: "doubted", dueAt: tx.now, tries: 0 });
  else if (error.code === "provider_unavailable") {
    const pause = Math.min(250 * 2 ** send.tries, LONGEST_OFFLINE_PAUSE_MS);
    putMutation(tx.db, { ...mutation, error });
    putSend(tx.db, { ...send, dueAt: tx.now + pause, tries: send.tries + 1 });
  } else {
    // Trying a rejected password for each queued message would get the account locked.
    const due = error.code === "provider_auth_failed" ? nextSends(tx.db, mutation.accountId, true, -1) : [];
    for (const each of [send, ...due.filter((other) => other.position !== position && other.sendAt <= tx.now)])
      recordAnswer(
        tx,
        each.position,
        each.remaining.map((target) => ({ target, error })),
      );
  }
}

function applyAnswer(tx: Transaction, mutation: MutationRow, before: SendRow, refusals: Refusals): void {
  const turnedDown = new Set(refusals.map(({ target }) => target));
  const reachedAny = before.remaining.some((recipient) => !turnedDown.has(recipient));
  // A server may take only so many recipients at a time (RFC 5321 4.5.3.1.8), so only fruitless tries count.
  const deferrals = reachedAny ? 0 : before.deferrals;
  const deferred = refusals.filter(({ error }) => deferrals < MAX_DEFERRALS && error.code === "provider_unavailable");
  const send: SendRow = {
    ...before,
    delivered: before.delivered || reachedAny,
    remaining: deferred.map(({ target }) => target),
    refused: [...before.refused, ...refusals.filter((refusal) => !deferred.includes(refusal))],
    tries: 0,
  };
  if (send.delivered && !before.delivered) showAsSent(tx, send);
  const [firstDeferred] = deferred;
  if (firstDeferred && send.stopped) stopSend(tx, mutation, send);
  else if (firstDeferred) {
    putMutation(tx.db, { ...mutation, push: send.delivered ? "underway" : "queued", error: firstDeferred.error });
    putSend(tx.db, {
      ...send,
      phase: "waiting",
      dueAt: tx.now + 1000 * 2 ** deferrals,
      deferrals: deferrals + 1,
    });
  } else if (send.delivered) {
    putMutation(tx.db, { ...mutation, push: "underway", error: null });
    putSend(tx.db, { ...send, phase: "accepted", dueAt: tx.now });
  } else endUnsent(tx, mutation, send, "failed", send.refused[0]?.error ?? null);
}

/** Moves on a send that has left. `searched` says that Sent has just been read. */
export function followUp(tx: Transaction, position: number, searched: boolean): void {
  const [mutation, send] = pendingIn(tx, position, "doubted", "accepted", "filing") ?? [];
  if (!mutation || !send) return;
  const found = sentVersion(tx, send) !== undefined;
  const { filesSentCopy } = openAccount(tx.db, OWNER, mutation.accountId).traits;
  const searches = filesSentCopy ? SEARCHES_FOR_OWN_COPY : send.phase === "doubted" ? 2 : 1;
  if (send.phase === "filing") confirmSend(tx, send);
  else if (!found && send.tries + 1 < searches)
    putSend(tx.db, { ...send, dueAt: tx.now + 1000 * 2 ** send.tries, tries: send.tries + 1 });
  else if (send.phase === "accepted") fileSentCopy(tx, mutation, send, searched);
  // A copy that an earlier attempt left there proves nothing about this one.
  else if (found && !send.delivered) applyAnswer(tx, mutation, send, send.refusedAtRelease);
  else endUnsent(tx, mutation, send, "uncertain", mutation.error ?? ANSWER_LOST);
}

/** Confirms those that have turned up in Sent after the search for them was given up. */
export function resolveUncertainSends(tx: Transaction, accountId: string): void {
  for (const send of uncertainSends(tx.db, accountId)) {
    const mutation = getMutation(tx.db, send.position);
    if (!mutation || send.delivered || !sentVersion(tx, send)) continue;
    // It is no longer to be stored as a draft.
    for (const target of targetsOfMessage(tx.db, getVersion(tx.db, send.key)?.messageId ?? "")) {
      if (target.effect.kind === "append" && target.state === "pending") deleteTarget(tx.db, target);
    }
    const gone = { ...send, refused: [...send.refused, ...send.refusedAtRelease], delivered: true };
    showAsSent(tx, gone);
    fileSentCopy(tx, mutation, gone, true);
    confirmSend(tx, gone);
  }
}
