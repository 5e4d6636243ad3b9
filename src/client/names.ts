/** Accounts and mailboxes by what people and agents call them. */
import type { Schemas } from "./http.ts";

type Account = Schemas["AccountState"];
type Mailbox = Schemas["MailboxState"];

export function sameName(one: string, other: string): boolean {
  const folded = (name: string): string => name.trim().normalize("NFC").toLowerCase();
  return folded(one) === folded(other);
}

/** By id, address or name. With no name, all of them. */
export function accountsNamed(accounts: readonly Account[], wanted: string | undefined): Account[] {
  return accounts.filter(
    ({ id, email, name }) => wanted === undefined || [id, email, name].some((text) => sameName(text, wanted)),
  );
}

/** Each mailbox's names from the top down, by id. */
export function pathsOf(mailboxes: readonly Mailbox[]): Map<string, string[]> {
  const byId = new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox]));
  const pathOf = (mailbox: Mailbox | undefined): string[] =>
    mailbox ? [...pathOf(byId.get(mailbox.parentId ?? "")), mailbox.name] : [];
  return new Map(mailboxes.map((mailbox) => [mailbox.id, pathOf(mailbox)]));
}

/** Each mailbox's path, such as `Work/Plans`, by id. */
export function pathTextsOf(mailboxes: readonly Mailbox[]): Map<string, string> {
  return new Map([...pathsOf(mailboxes)].map(([id, names]) => [id, names.join("/")]));
}

/** By id, then by path, then by role. */
export function mailboxNamed(mailboxes: readonly Mailbox[], wanted: string): Mailbox | undefined {
  const paths = pathTextsOf(mailboxes);
  return (
    mailboxes.find(({ id }) => [id, paths.get(id)].includes(wanted)) ??
    mailboxes.find(({ id }) => sameName(paths.get(id) ?? "", wanted)) ??
    mailboxes.find(({ role }) => role !== null && sameName(role, wanted))
  );
}
