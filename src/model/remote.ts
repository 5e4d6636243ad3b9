/**
 * The server's state in terms that hold for every protocol. Providers speak these to the mail state.
 *
 * A *collection* is what one cursor tracks: an IMAP folder, or a whole JMAP account. A *copy* is one stored instance
 * of a message in a collection. Where mailboxes are folders, a copy is in its collection's mailbox and a message may
 * have several copies; where they are labels, one copy is in several mailboxes.
 */
import type { ApiErrorBody } from "./error-body.ts";
import type { MailboxRole } from "./mailbox.ts";

export type RemoteMailbox = {
  /** How the provider addresses it. */
  readonly path: string;
  /** Something that survives a rename, where the server has it. */
  readonly identity: string | null;
  readonly name: string;
  readonly parentPath: string | null;
  readonly role: MailboxRole | null;
  readonly holdsMail: boolean;
};

export type RemoteCollection = {
  /** Equal to a mailbox's path if the collection is that folder. */
  readonly path: string;
  /** Differs from last time if messages came or went; null if the server would not say. */
  readonly version: string | null;
  readonly versionCoversKeywords: boolean;
};

export type ServerTraits = {
  readonly labels: boolean;
  /** A character that no mailbox name may hold. */
  readonly separator: string | null;
  /** Submitting a message is known to put a copy of it in Sent. */
  readonly filesSentCopy?: boolean;
  /** As on Gmail: the archive holds the mail that has no label, and mail in Trash or Junk is in no other mailbox. */
  readonly gmailLabels?: boolean;
  /** How much old mail may be downloaded in a day without the server locking the account. */
  readonly dailyMegabytes?: number;
};

export type Survey = {
  readonly traits: ServerTraits;
  /** Parents come before their children. */
  readonly mailboxes: readonly RemoteMailbox[];
  readonly collections: readonly RemoteCollection[];
};

export type ObservedCopy = {
  /** Unique in the collection, and never given to another copy. */
  readonly remoteId: string;
  /** Higher is newer. */
  readonly rank: number;
  /** Sorted. Absent where the listing did not include them. */
  readonly keywords?: readonly string[];
  /** Absent where the copy is simply in its collection's mailbox, or the listing did not include them. */
  readonly mailboxPaths?: readonly string[];
};

export type Changes = {
  readonly cursor: string | null;
  /** Copies that are new or may have changed. */
  readonly present: readonly ObservedCopy[];
  /** The ids that are gone, or "others" if `present` is the whole collection. */
  readonly removed: readonly string[] | "others";
  /** The answer had holes in it, so the collection must be asked again. */
  readonly partial?: boolean;
};

export type CopyAddress = { readonly collection: string; readonly remoteId: string };

export type RemoteCopy = CopyAddress & {
  readonly keywords: readonly string[];
  readonly mailboxPaths: readonly string[];
};

export type FetchedCopy = Omit<ObservedCopy, "rank"> & {
  readonly keywords: readonly string[];
  /** The server's own id for the message, the same in every collection. */
  readonly serverId: string | null;
  readonly receivedAt: number | null;
  /** Only its headers and structure were fetched. */
  readonly textless?: boolean;
};

/** What one message needs on the server. `add` and `remove` are keywords, or mailbox paths. */
export type MessagePlan = {
  readonly messageId: string;
  readonly copies: readonly RemoteCopy[];
  readonly add: readonly string[];
  readonly remove: readonly string[];
};

/** `add` holds the mailbox paths. */
export type AppendPlan = MessagePlan & { readonly keywords: readonly string[]; readonly receivedAt: number };

export type Outcome = { readonly messageId: string } & (
  | { readonly kind: "done"; readonly stored: readonly RemoteCopy[]; readonly removed: readonly CopyAddress[] }
  /** Done, but the server did not say where the message now is. */
  | { readonly kind: "unlocated" }
  /** The server's state is not what the plan assumed. Look, then plan again. */
  | { readonly kind: "stale" }
  | { readonly kind: "refused"; readonly error: ApiErrorBody }
);
