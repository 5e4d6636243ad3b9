import type { RemoteMailbox } from "../../model/remote.ts";
import type { Database } from "../../store/database.ts";
import type { MailboxRow } from "../../store/mailboxes.ts";
import { type MailboxPlace, pendingMailboxCommands, placeAfter } from "../mail/mailbox-state.ts";

/**
 * The id for each of the server's mailboxes, by path. A known mailbox is recognized by its identity, else by its path,
 * else by its name and parent, which follows a renamed parent and finds what a command of ours has just made.
 */
export function matchMailboxes(
  db: Database,
  rows: readonly MailboxRow[],
  remotes: readonly RemoteMailbox[],
  newId: () => string,
): Map<string, string> {
  const ids = new Map<string, string>();
  const unmatched = new Set(rows.filter((row) => row.base !== null || row.state !== null));
  const claim = (remote: RemoteMailbox, row: MailboxRow | undefined): void => {
    if (row && !ids.has(remote.path) && unmatched.delete(row)) ids.set(remote.path, row.id);
  };

  const byIdentity = new Map(rows.map((row) => [row.base?.identity, row]));
  for (const remote of remotes) if (remote.identity !== null) claim(remote, byIdentity.get(remote.identity));
  const byPath = new Map(rows.map((row) => [row.base?.path, row]));
  for (const remote of remotes) claim(remote, byPath.get(remote.path));

  const byPlace = new Map(
    [...unmatched].flatMap((row) => expectedPlaces(db, row).map((place) => [placeKey(place), row] as const)),
  );
  for (const remote of remotes) {
    const parentId = remote.parentPath === null ? null : (ids.get(remote.parentPath) ?? null);
    claim(remote, byPlace.get(placeKey({ name: remote.name, parentId })));
    if (!ids.has(remote.path)) ids.set(remote.path, newId());
  }
  return ids;
}

/** Commands are pushed one at a time, so only the first pending one can have reached the server. */
function expectedPlaces(db: Database, row: MailboxRow): MailboxPlace[] {
  const [next] = pendingMailboxCommands(db, row.id);
  return [row.base ?? row.state, next && placeAfter(row.base, next)].filter((place) => place != null);
}

function placeKey({ name, parentId }: MailboxPlace): string {
  return `${parentId} ${name}`;
}
