import type { RemoteMailbox } from "../../model/remote.ts";
import { CARRIER, type Members } from "./flags.ts";

/** The part of the server's mail that the account syncs. */
export type Scope = {
  readonly since: string | null;
  /** As of the last survey. */
  readonly mailboxes: readonly RemoteMailbox[];
  readonly excludedIds: ReadonlySet<string>;
};

export type Placed = {
  readonly id: string;
  readonly mailboxIds: Members;
  readonly keywords: Members;
  readonly receivedAt: string;
};
export const PLACEMENT = ["mailboxIds", "keywords", "receivedAt"];

/** A state string tells of changes on the server, and nothing of mail that a changed scope takes in or leaves out. */
export function scopeKey({ since, excludedIds }: Scope): string {
  return [since, ...[...excludedIds].sort()].join(" ");
}

/** RFC 8621 4.4.1. */
export function filterOf({ since, excludedIds }: Scope): object {
  return {
    ...(since !== null && { after: `${since}T00:00:00Z` }),
    ...(excludedIds.size > 0 && { inMailboxOtherThan: [...excludedIds] }),
  };
}

/** The sorted mailboxes in which the account shows a message. None means that it is left out. */
export function shownIn({ since, excludedIds }: Scope, { mailboxIds, keywords, receivedAt }: Placed): string[] {
  if (keywords[CARRIER] || (since !== null && Date.parse(receivedAt) < Date.parse(since))) return [];
  return Object.keys(mailboxIds)
    .filter((id) => !excludedIds.has(id))
    .sort();
}
