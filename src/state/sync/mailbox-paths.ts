import { ApiError } from "../../model/errors.ts";
import type { Database } from "../../store/database.ts";
import { mailboxesOf } from "../../store/mailboxes.ts";

/** Turns a provider's mailbox paths into sorted ids. An unknown path fails the pass, and the next one begins with a survey. */
export function mailboxIdsResolver(db: Database, accountId: string): (paths: readonly string[]) => string[] {
  let ids: Map<string | undefined, string> | undefined;
  const resolve = (path: string): string => {
    ids ??= new Map(mailboxesOf(db, accountId).map((row) => [row.base?.path, row.id]));
    const id = ids.get(path);
    if (id === undefined) throw new ApiError("conflict", "The server's mailboxes changed during the sync.");
    return id;
  };
  return (paths) => paths.map(resolve).sort();
}
