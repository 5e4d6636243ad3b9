import { apply } from "../../model/commands.ts";
import { copiesOfMessage } from "../../store/copies.ts";
import { deleteTarget, putTarget, type TargetRow, targetsOfMessage } from "../../store/mutation-targets.ts";
import { getMutation } from "../../store/mutations.ts";
import { setKept, type Version, versionOfMessage, versionsOf } from "../../store/versions.ts";
import type { Transaction } from "../transaction.ts";

/**
 * Follows a confirmed effect on a draft's version. Only now that the server has the new version does the same mutation
 * go on to remove the older ones from Drafts, so no refusal or crash leaves the server without any.
 */
export function replaceVersions(tx: Transaction, { position, messageId, effect }: TargetRow): void {
  const version = versionOfMessage(tx.db, messageId);
  if (!version) return;
  if (effect.kind !== "append") {
    const kept = version.kept && apply(version.kept, effect);
    setKept(tx.db, version.key, kept?.mailboxIds.length ? kept : null);
    return;
  }
  const { mailboxIds } = effect;
  if (version.kept?.mailboxIds.every((id) => mailboxIds.includes(id))) setKept(tx.db, version.key, null);
  if (getMutation(tx.db, position)?.kind === "append") return;

  const older = versionsOf(tx.db, version.draftId).filter((other) => other.position < version.position);
  for (const old of older) {
    setKept(tx.db, old.key, null);
    forgetFailedSaves(tx, old.messageId);
  }
  // A send that failed at first has itself been stored as a draft.
  const replaced = mailboxIds.includes(version.draftsId) ? older : [version, ...older];
  for (const old of replaced.filter((candidate) => isStoredIn(tx, candidate, candidate.draftsId))) {
    const removal = { kind: "destroy", from: [old.draftsId] } as const;
    putTarget(tx.db, { position, messageId: old.messageId, effect: removal, state: "pending", misses: 0, error: null });
  }
}

export function isStoredIn(tx: Transaction, { messageId }: Version, mailboxId: string): boolean {
  return copiesOfMessage(tx.db, messageId).some(({ mailboxIds }) => mailboxIds?.includes(mailboxId));
}

/** Lets go of content that was kept for a retry. */
export function forgetFailedSaves(tx: Transaction, messageId: string): void {
  for (const target of targetsOfMessage(tx.db, messageId))
    if (target.state === "failed" && target.effect.kind === "append") deleteTarget(tx.db, target);
}
