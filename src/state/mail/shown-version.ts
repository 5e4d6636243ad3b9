/**
 * Which version of a draft shows.
 *
 * - It is the newest that is stored or on its way to the server, and it bears the draft's id. The others are hidden.
 * - So the id moves from one row to another. Whatever outlasts a transaction must hold a version by its key.
 */
import { isDeepStrictEqual } from "node:util";
import { apply, NOWHERE, type Placement } from "../../model/commands.ts";
import type { Cause } from "../../model/events.ts";
import type { MessageRecord } from "../../model/records.ts";
import { advanceConversation } from "../../store/conversations.ts";
import { copiesOfMessage } from "../../store/copies.ts";
import { messagesByKeys, setPlacement } from "../../store/messages.ts";
import { targetsOfMessage } from "../../store/mutation-targets.ts";
import { sendOfDraft, sendStatusOf } from "../../store/sends.ts";
import { deleteVersion, exchangeMessageIds, type Version, versionsOf } from "../../store/versions.ts";
import type { Transaction } from "../transaction.ts";
import { assertChange, isVisible } from "./assertions.ts";
import { noteContacts } from "./contacts.ts";
import { baseOf, isBinned, placeMessage, retireMessage } from "./placement.ts";

type Standing = Version & {
  readonly placement: Placement;
  /** It is stored, or about to be. */
  readonly exists: boolean;
  /** A command under way, or a retry, may want it. */
  readonly isAwaited: boolean;
  readonly isContentNeeded: boolean;
};

export function inMailbox(mailboxId: string, ...keywords: string[]): Placement {
  return { mailboxIds: [mailboxId], keywords };
}

export function refreshVersions(tx: Transaction, cause: Cause, draftId: string): void {
  const sendKey = sendOfDraft(tx.db, draftId)?.key;
  let versions = versionsOf(tx.db, draftId).map((version) => standingOf(tx, version, sendKey));
  // Another mail program may delete the draft that a waiting send was made from.
  if (!versions.some(({ exists }) => exists) && sendStatusOf(tx.db, draftId) === "pending") {
    const asDraft = (version: Version): Version => ({
      ...version,
      kept: inMailbox(version.draftsId, "$draft", "$seen"),
    });
    versions = versions.map((version) =>
      version.key === sendKey ? standingOf(tx, asDraft(version), sendKey) : version,
    );
  }
  const bearer = versions.find(({ messageId }) => messageId === draftId);
  const shown =
    versions.find(({ exists }) => exists) ?? versions.find(({ isContentNeeded }) => isContentNeeded) ?? bearer;
  if (!shown || !bearer) return;
  if (shown === bearer) placeMessage(tx, cause, recordOf(tx, shown), shown.placement);
  else handOver(tx, cause, recordOf(tx, bearer), shown);

  for (const version of versions) {
    if (!version.isContentNeeded) retireMessage(tx, recordOf(tx, version));
    else if (version !== shown && !version.isAwaited && !version.placement.mailboxIds.includes(version.draftsId)) {
      // Someone has put this one in another mailbox, where it is a message in its own right.
      deleteVersion(tx.db, version.key);
      placeMessage(tx, cause, recordOf(tx, version), version.placement);
    }
  }
}

function standingOf(tx: Transaction, version: Version, sendKey: number | undefined): Standing {
  const copies = copiesOfMessage(tx.db, version.messageId);
  const targets = targetsOfMessage(tx.db, version.messageId);
  const effects = targets.filter(({ state }) => state !== "failed").map(({ effect }) => effect);
  const isHeld =
    version.kept !== null || version.key === sendKey || targets.some(({ effect }) => effect.kind === "append");
  return {
    ...version,
    placement: effects.reduce(apply, version.kept ?? baseOf(copies)),
    exists: copies.length > 0 || version.kept !== null || effects.some(({ kind }) => kind === "append"),
    isAwaited: isHeld || effects.length > 0,
    isContentNeeded: isHeld || copies.length > 0,
  };
}

/** To clients this is one message whose content has changed. */
function handOver(tx: Transaction, cause: Cause, before: MessageRecord, next: Standing): void {
  setPlacement(tx.db, before, NOWHERE, true);
  exchangeMessageIds(tx.db, before.id, next.messageId);
  const hidden = recordOf(tx, next);
  const after = { ...hidden, ...next.placement };
  setPlacement(tx.db, hidden, after, isBinned(tx, after));
  if (!isVisible(before) && !isVisible(after)) return;
  if (isVisible(before) && before.conversationId !== after.conversationId) {
    const unread = Number(!before.keywords.includes("$seen"));
    advanceConversation(tx.db, before.conversationId, tx.nextNumber(), { messageCount: -1, unreadCount: -unread });
    advanceConversation(tx.db, after.conversationId, tx.nextNumber(), { messageCount: 1, unreadCount: unread });
  }
  // `assertChange` takes the people to be the same on both sides.
  if (!isDeepStrictEqual(peopleOn(before), peopleOn(after))) {
    noteContacts(tx, before.mailboxIds, { ...before, ...NOWHERE });
    noteContacts(tx, [], { ...after, mailboxIds: before.mailboxIds });
  }
  assertChange(tx, cause, before, after);
}

function peopleOn({ facts: { from, to, cc } }: MessageRecord): unknown[] {
  return [from, to, cc];
}

function recordOf(tx: Transaction, { key }: Version): MessageRecord {
  const [record] = messagesByKeys(tx.db, [key]);
  if (!record) throw new Error("A version has no message row.");
  return record;
}
