import type { MessageRecord } from "../../model/records.ts";
import type { Transaction } from "../transaction.ts";

const MAX_CONTACTS_PER_MESSAGE = 20;

/** Counts the people on a message that has appeared (1) or gone (-1), for address completion. */
export function noteContacts(
  tx: Transaction,
  { accountId, mailboxIds, facts }: MessageRecord,
  direction: number,
): void {
  const sent = mailboxIds.some((id) => tx.mailbox(id)?.base?.role === "sent");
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
