import { apply, type Effect, NOWHERE, normalizeKeyword } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import { forbidden } from "../../model/grant.ts";
import type { AppendResult } from "../../model/mutation.ts";
import type { IndexedMessage } from "../../model/records.ts";
import { findSameMessage, getMessage } from "../../store/messages.ts";
import { getTarget, putTarget } from "../../store/mutation-targets.ts";
import { createMessage, placeMessage } from "../mail/messages.ts";
import { requireActionOf } from "../outbox/authorize.ts";
import type { Transaction } from "../transaction.ts";
import { acceptCommand, type Sender } from "./accept.ts";
import { openDestination } from "./message-commands.ts";

export type Appended = {
  readonly message: IndexedMessage;
  readonly mailboxIds: readonly string[];
  readonly keywords: readonly string[];
  /** Null for the present moment. */
  readonly receivedAt: number | null;
};

/** A message that the account has already is not stored again: it only gains the mailboxes that it lacks. */
export function acceptAppend(tx: Transaction, sender: Sender, batch: readonly Appended[]): AppendResult {
  const command = { kind: "append" } as const;
  requireActionOf(sender.grant, command);
  const request = batch.map(({ message, ...placement }) => ({ ...placement, fingerprint: message.fingerprint }));
  let messages: AppendResult["messages"] = [];
  const mutation = acceptCommand(tx, sender, {
    command,
    request,
    take: ({ id: accountId }, { position }) => {
      for (const id of new Set(batch.flatMap(({ mailboxIds }) => mailboxIds))) {
        if (id !== (sender.grant.mailboxId ?? id)) throw forbidden();
        openDestination(tx.db, accountId, id);
      }
      messages = batch.map((appended) => appendMessage(tx, accountId, position, appended));
      return messages.length === 1 ? (messages[0]?.id ?? null) : null;
    },
  });
  return { ...mutation, messages };
}

function appendMessage(
  tx: Transaction,
  accountId: string,
  position: number,
  { message, receivedAt, ...wanted }: Appended,
): AppendResult["messages"][number] {
  const keywords = wanted.keywords.map(normalizeKeyword);
  if (keywords.some((keyword) => keyword.startsWith("\\"))) {
    throw new ApiError(
      "invalid_request",
      "A keyword cannot start with a backslash. Write $seen, $flagged, $answered or $draft.",
    );
  }
  const idOf = (fingerprint?: string): string | undefined =>
    fingerprint && findSameMessage(tx.db, accountId, null, fingerprint);
  const known = getMessage(tx.db, idOf(message.fingerprint) ?? idOf(message.skeletonFingerprint) ?? "");
  if (known && wanted.mailboxIds.every((id) => known.mailboxIds.includes(id))) return { id: known.id, isNew: false };

  const id = known?.id ?? tx.newId("m");
  // The batch may hold the message twice, in different mailboxes.
  const earlier = known && getTarget(tx.db, position, id)?.effect;
  const placement = apply(earlier ? apply(NOWHERE, earlier) : NOWHERE, {
    kind: "append",
    mailboxIds: wanted.mailboxIds,
    keywords,
  });
  const effect: Effect = { kind: "append", ...placement };
  putTarget(tx.db, { position, messageId: id, effect, state: "pending", misses: 0, error: null });
  if (known) placeMessage(tx, "command", known, apply(known, effect));
  else
    createMessage(tx, "command", {
      id,
      accountId,
      message,
      placement,
      receivedAt: receivedAt ?? tx.now,
      rank: null,
      serverId: null,
    });
  return { id, isNew: !known };
}
