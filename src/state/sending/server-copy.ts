import type { Placement } from "../../model/commands.ts";
import type { IndexedMessage } from "../../model/records.ts";
import type { FetchedCopy } from "../../model/remote.ts";
import { type CopyRow, putCopy } from "../../store/copies.ts";
import { getMessage, messagesByKeys } from "../../store/messages.ts";
import { putTarget, targetsOfMessage } from "../../store/mutation-targets.ts";
import { type Version, versionSentAs, versionsOf } from "../../store/versions.ts";
import type { Transaction } from "../transaction.ts";
import { queueChore } from "./chores.ts";
import { addVersion } from "./versions.ts";

/**
 * Gmail, Microsoft and some others put their own copy of sent mail in Sent, with other bytes and sometimes late. It is
 * known by the Message-ID that this daemon made up. It takes over the sent message's id, and our copy, if that has been
 * stored, is removed. Returns whether the copy was such a one.
 */
export function adoptServerCopy(
  tx: Transaction,
  accountId: string,
  copy: CopyRow & Placement,
  { serverId, receivedAt }: FetchedCopy,
  message: IndexedMessage,
): boolean {
  const sentId = copy.mailboxIds.find((id) => tx.mailbox(id)?.base?.role === "sent");
  if (sentId === undefined) return false;
  const sentAs = (link: number | undefined): Version | undefined =>
    link === undefined ? undefined : versionSentAs(tx.db, link);
  const ours = sentAs(message.threadLinks[0]) ?? sentAs(message.submittedLink);
  if (!ours || versionsOf(tx.db, ours.draftId)[0]?.key !== ours.key) return false;
  const [sent] = messagesByKeys(tx.db, [ours.key]);
  const shown = getMessage(tx.db, ours.draftId);
  if (!shown || sent?.accountId !== accountId || sent.facts.subject !== message.facts.subject) return false;

  const { holder, draftsId } = ours;
  const theirs = addVersion(tx, "remote", shown, { accountId, message, holder, draftsId, receivedAt, serverId });
  putCopy(tx.db, { ...copy, messageId: theirs.messageId, state: "present" });
  for (const target of targetsOfMessage(tx.db, ours.messageId)) {
    const files = target.effect.kind === "append" && target.effect.mailboxIds.includes(sentId);
    if (files && target.state === "pending") putTarget(tx.db, { ...target, state: "answered" });
  }
  const effect = { kind: "destroy", from: [sentId] } as const;
  queueChore(tx, accountId, { command: { kind: "destroy" }, draftId: null, messageId: ours.messageId, effect });
  return true;
}
