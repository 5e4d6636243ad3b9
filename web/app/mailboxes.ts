import { Archive, File, Folder, Inbox, type LucideIcon, OctagonAlert, Send, Trash2 } from "lucide-react";
import type { Schemas } from "../../src/client/index.ts";
import { groupBy } from "../../src/model/collections.ts";
import { replica } from "./daemon.ts";

export type Mailbox = Schemas["MailboxState"];
export type Role = NonNullable<Mailbox["role"]>;

const ROLE_ICONS = { inbox: Inbox, drafts: File, sent: Send, archive: Archive, junk: OctagonAlert, trash: Trash2 };
const NAMES = new Intl.Collator(undefined, { numeric: true });
const ROLES = Object.keys(ROLE_ICONS);

export function mailboxIcon({ role }: Mailbox): LucideIcon {
  return role ? ROLE_ICONS[role] : Folder;
}

export function mailboxName({ role, name }: Mailbox): string {
  return role === "inbox" ? "Inbox" : name;
}

export function mailboxById(id: string): Mailbox | undefined {
  return replica.getSnapshot().mailboxes.find((mailbox) => mailbox.id === id);
}

/** An account's mailboxes as a person expects them: those with a role first, and each folder after its parent. */
export function mailboxTree(all: readonly Mailbox[], accountId: string): (Mailbox & { path: string; depth: number })[] {
  const rank = ({ role }: Mailbox): number => (role ? ROLES.indexOf(role) : ROLES.length);
  const sorted = all
    .filter((mailbox) => mailbox.accountId === accountId)
    .sort((left, right) => rank(left) - rank(right) || NAMES.compare(left.name, right.name));
  const children = groupBy(sorted, ({ role, parentId }) => (role ? null : parentId));
  const below = (parentId: string | null, prefix: string, depth: number): ReturnType<typeof mailboxTree> =>
    (children.get(parentId) ?? []).flatMap((mailbox) => {
      const path = prefix + mailboxName(mailbox);
      const inner = below(mailbox.id, `${path}/`, depth + 1);
      return mailbox.holdsMail || inner.length > 0 ? [{ ...mailbox, path, depth }, ...inner] : [];
    });
  return below(null, "", 0);
}
