import { apply, changeSet, type Effect, without } from "../../model/commands.ts";
import { ApiError } from "../../model/errors.ts";
import type { MailboxRole } from "../../model/mailbox.ts";
import type { MessageRecord } from "../../model/records.ts";
import type { Database } from "../../store/database.ts";
import { visibleMailboxes } from "../../store/mailboxes.ts";

export type GmailRules = {
  /** Archived mail that has a label is not listed in the archive. It can be moved out of it all the same, as an undo. */
  isArchived(record: MessageRecord, mailboxId: string): boolean;
  /** The effect as Gmail will carry it out, so that what shows at once is what will be. */
  effectOn(record: MessageRecord, effect: Effect): Effect;
};

/** For an account whose traits have `gmailLabels`. */
export function gmailRules(db: Database, accountId: string): GmailRules {
  const mailboxes = visibleMailboxes(db, accountId);
  const idsOf = (...roles: MailboxRole[]): string[] =>
    roles.flatMap((role) => mailboxes.find((mailbox) => mailbox.role === role)?.id ?? []);
  const [archive, trash, bins] = [idsOf("archive"), idsOf("trash"), idsOf("trash", "junk")];
  const unarchived = [...idsOf("inbox"), ...bins];
  const isIn = (ids: readonly string[], others: readonly string[]): boolean => ids.some((id) => others.includes(id));

  return {
    isArchived: ({ mailboxIds }, mailboxId) => archive.includes(mailboxId) && !isIn(mailboxIds, unarchived),
    effectOn(record, effect) {
      const { id, mailboxIds } = record;
      if (effect.kind === "destroy") {
        // It goes by way of Trash, and a push that is cut there must go on.
        const isLast = apply(record, effect).mailboxIds.length === 0;
        return isLast ? { ...effect, from: changeSet(effect.from, trash, []) } : effect;
      }
      if (effect.kind !== "move" && effect.kind !== "mailboxes") return effect;
      const [add, remove] = effect.kind === "move" ? [[effect.to], effect.from] : [effect.add, effect.remove];
      const bin = bins.find((binId) => add.includes(binId));
      if (bin !== undefined) return { kind: "move", from: mailboxIds, to: bin };
      const after = changeSet(mailboxIds, add, remove);
      if (after.length > 1 && isIn(after, bins)) {
        const message = "Gmail shows mail in Trash or Spam under no label. Move the message out instead.";
        throw new ApiError("conflict", message, { messageId: id });
      }
      // Mail leaves the archive by gaining a label.
      const isLabelled =
        without(after, archive).length > 0 && isIn([...after, ...without(remove, mailboxIds)], archive);
      return isLabelled
        ? { kind: "mailboxes", add: without(add, archive), remove: changeSet(without(remove, add), archive, []) }
        : effect;
    },
  };
}
