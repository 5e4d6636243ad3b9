import type { MessageRecord } from "../../model/records.ts";
import type { Transaction } from "../transaction.ts";

const MAX_CONTACTS_PER_MESSAGE = 20;

/**
 * Counts the people on a message whose mailboxes were `before`, for address completion. Junk counts for nothing, so a
 * forged name is not offered. Entering Sent counts as writing to them, and filing the message later does not undo it.
 */
export function noteContacts(
  tx: Transaction,
  before: readonly string[],
  { accountId, mailboxIds, facts }: MessageRecord,
): void {
  const rolesOf = (ids: readonly string[]): unknown[] => ids.map((id) => tx.mailbox(id)?.base?.role);
  const counts = (ids: readonly string[]): number => Number(rolesOf(ids).some((role) => role !== "junk"));
  const direction = counts(mailboxIds) - counts(before);
  const sent = rolesOf(mailboxIds).includes("sent") && !rolesOf(before).includes("sent");
  if (direction === 0 && !sent) return;
  const people = [facts.from, ...facts.to, ...facts.cc].slice(0, MAX_CONTACTS_PER_MESSAGE);
  for (const person of people) {
    if (!person?.email.includes("@")) continue;
    const address = person.email.toLowerCase();
    const change = tx.contacts.get(`${accountId} ${address}`) ?? {
      accountId,
      address,
      name: null,
      seen: 0,
      written: 0,
    };
    change.name ??= person.name;
    change.seen += direction;
    if (sent && person !== facts.from) change.written += 1;
    tx.contacts.set(`${accountId} ${address}`, change);
  }
}
