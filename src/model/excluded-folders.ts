import type { RemoteMailbox } from "./remote.ts";

/** The paths of the mailboxes that `excludeFolders` names, and of all below them. */
export function excludedPaths(excludeFolders: readonly string[], mailboxes: readonly RemoteMailbox[]): Set<string> {
  const spelled = (text: string): string => `${text.normalize("NFC").toLowerCase()}/`;
  const prefixes = excludeFolders.map(spelled);
  const byPath = new Map<string | null, RemoteMailbox>(mailboxes.map((mailbox) => [mailbox.path, mailbox]));
  const fullName = (mailbox: RemoteMailbox | undefined): string =>
    mailbox ? fullName(byPath.get(mailbox.parentPath)) + spelled(mailbox.name) : "";
  const excluded = mailboxes.filter((mailbox) => prefixes.some((prefix) => fullName(mailbox).startsWith(prefix)));
  return new Set(excluded.map(({ path }) => path));
}
