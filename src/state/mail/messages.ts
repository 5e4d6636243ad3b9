/**
 * A message's life in the visible state.
 *
 * - What shows is the base (the union of its copies) with its pending effects applied in order.
 * - Its row stays while it has a copy, or is the only home of content that was appended here.
 */
import { apply, type Placement } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import type { IndexedMessage, MessageRecord } from "../../model/records.ts";
import { putContent } from "../../store/contents.ts";
import { copiesOfMessage } from "../../store/copies.ts";
import { getMessage, insertMessage } from "../../store/messages.ts";
import { targetsOfMessage } from "../../store/mutation-targets.ts";
import { freeKey, receivedAtOf } from "../../store/sort-key.ts";
import { versionOfMessage } from "../../store/versions.ts";
import type { Transaction } from "../transaction.ts";
import { assertChange } from "./assertions.ts";
import { baseOf, isBinned, placeMessage, retireMessage } from "./placement.ts";
import { refreshVersions } from "./shown-version.ts";
import { joinConversation } from "./threading.ts";

export { baseOf, eraseMessage, isBinned, placeMessage } from "./placement.ts";

export type NewMessage = {
  readonly id: string;
  readonly accountId: string;
  readonly message: IndexedMessage;
  readonly placement: Placement;
  /** Null where the server gave none that makes sense. */
  readonly receivedAt: number | null;
  /** See `freeKey`. */
  readonly rank: number | null;
  readonly serverId: string | null;
};

export function createMessage(tx: Transaction, cause: Cause, input: NewMessage): MessageRecord {
  return assertChange(tx, cause, null, storeMessage(tx, cause, input));
}

/** Writes its rows, and states nothing of it. */
export function storeMessage(tx: Transaction, cause: Cause, input: NewMessage): MessageRecord {
  const { id, accountId, message, placement } = input;
  const { facts } = message;
  const key = freeKey(tx.db, input.receivedAt ?? (facts.sentAt === null ? 0 : Date.parse(facts.sentAt)), input.rank);
  const conversationId = joinConversation(tx, accountId, message.threadLinks, cause);
  const record = {
    key,
    id,
    accountId,
    conversationId,
    conversationVersion: 0,
    receivedAt: receivedAtOf(key),
    ...placement,
    facts,
  };
  insertMessage(tx.db, record, isBinned(tx, placement), message, input.serverId);
  putContent(tx.db, key, message);
  tx.unindexed.set(key, message.search);
  return record;
}

/** Derives the visible placement anew, after a change to the message's copies or pending effects. */
export function refreshMessage(tx: Transaction, cause: Cause, id: string): void {
  const version = versionOfMessage(tx.db, id);
  if (version) {
    refreshVersions(tx, cause, version.draftId);
    return;
  }
  const record = getMessage(tx.db, id);
  if (!record) return;
  const copies = copiesOfMessage(tx.db, id);
  const targets = targetsOfMessage(tx.db, id);
  const effects = targets.filter((target) => target.state !== "failed").map((target) => target.effect);
  const placed = placeMessage(tx, cause, record, effects.reduce(apply, baseOf(copies)));
  if (copies.length > 0 || targets.some((target) => target.effect.kind === "append")) return;
  retireMessage(tx, placed);
}
