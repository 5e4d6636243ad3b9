/**
 * Gmail's folders are views of labels. Each message is stored in exactly one of All Mail, Trash and Spam, so those are
 * the collections, and X-GM-LABELS gives the mailboxes of a message in All Mail. One that has no label is shown in the
 * archive mailbox, whose path is All Mail's.
 */
import { createHash } from "node:crypto";
import type { ListResponse } from "imapflow";
import { excludedPaths } from "../../../model/excluded-folders.ts";
import type { MailboxRole } from "../../../model/mailbox.ts";
import type { RemoteMailbox, Survey } from "../../../model/remote.ts";
import type { Session } from "../connection.ts";
import { hasAttribute } from "../folders.ts";
import { survey } from "../survey.ts";

export type Label = {
  /** As X-GM-LABELS spells it. */
  readonly name: string;
  readonly path: string;
  /** Changes when the label is renamed, made anew, or left out of the sync. */
  readonly key: string;
  readonly isEmpty: boolean;
};

export type Layout = {
  readonly allMail: string;
  readonly trash: string | undefined;
  /** Trash first, then Spam. Either may be hidden from IMAP. */
  readonly bins: readonly string[];
  readonly labels: ReadonlyMap<string, Label>;
  readonly excluded: ReadonlySet<string>;
};

const SYSTEM_LABELS: Partial<Record<MailboxRole, string>> = { inbox: "\\Inbox", sent: "\\Sent", drafts: "\\Draft" };

/** Google locks an account out of IMAP at 2,500 MB a day. The rest is left for new mail, attachments and other clients. */
const DAILY_MEGABYTES = 2000;

export function isGmail({ client }: Session): boolean {
  return client.capabilities.has("X-GM-EXT-1");
}

/** There is no layout while All Mail is hidden from IMAP. Each label is then synced as a folder. */
export function surveyGmail(
  session: Session,
  folders: readonly ListResponse[],
  excludeFolders: readonly string[],
): { survey: Survey; layout?: Layout } {
  const allMail = folders.find((folder) => hasAttribute(folder, "\\All"))?.path;
  // A label's name never gives it a role, and its UIDVALIDITY is its id.
  const marked = folders.map((folder) => ({
    ...folder,
    ...(folder.path !== "INBOX" && { specialUse: undefined }),
    ...(folder.path === allMail && { flags: new Set(["\\Archive"]) }),
  }));
  const plain = survey(session, marked, 0n);
  const mailboxes = withoutSystemLevel(plain.mailboxes);
  const traits = { ...plain.traits, filesSentCopy: true, dailyMegabytes: DAILY_MEGABYTES };
  if (allMail === undefined) return { survey: { ...plain, traits, mailboxes } };

  const pathsWith = (role: MailboxRole): string[] =>
    mailboxes.filter((box) => box.role === role).map(({ path }) => path);
  const bins = [...pathsWith("trash"), ...pathsWith("junk")];
  const excluded = excludedPaths(excludeFolders, mailboxes);
  const statuses = new Map(folders.map(({ path, status }) => [path, status || undefined]));
  const labels = mailboxes
    .filter(({ path, holdsMail }) => holdsMail && path !== allMail && !bins.includes(path))
    .map(({ path, role, identity }): Label => {
      const key = [identity, excluded.has(path), path].join(" ");
      return { name: (role && SYSTEM_LABELS[role]) ?? path, path, key, isEmpty: statuses.get(path)?.messages === 0 };
    });
  // Renaming or deleting a label need not move the MODSEQ of its messages.
  const everyVersion = createHash("sha256").update(JSON.stringify(plain.collections)).digest("base64url");
  const collections = [allMail, ...bins].flatMap((path) => plain.collections.filter((each) => each.path === path));
  return {
    layout: {
      allMail,
      trash: pathsWith("trash")[0],
      bins,
      labels: new Map(labels.map((label) => [label.name, label])),
      excluded,
    },
    survey: {
      traits: { ...traits, labels: true, gmailLabels: true },
      mailboxes,
      collections: collections.map((collection) =>
        collection.path === allMail && collection.version !== null
          ? { path: allMail, version: `${collection.version} ${everyVersion}`, versionCoversKeywords: false }
          : collection,
      ),
    },
  };
}

/** Gmail's own pages have no `[Gmail]` level. */
function withoutSystemLevel(mailboxes: readonly RemoteMailbox[]): RemoteMailbox[] {
  const lifted = mailboxes.map((mailbox) =>
    mailbox.role ? { ...mailbox, parentPath: null, ...(mailbox.role === "archive" && { name: "Archive" }) } : mailbox,
  );
  const parents = new Set(lifted.map(({ parentPath }) => parentPath));
  return lifted.filter(({ path, holdsMail }) => holdsMail || parents.has(path));
}

/** Sorted, and empty if the account leaves the message out. Starred, Important and hidden labels are no mailboxes. */
export function mailboxPathsIn(layout: Layout, collection: string, labels: Iterable<string>): string[] {
  if (collection !== layout.allMail) return [collection];
  const paths = [...labels].flatMap((name) => layout.labels.get(spelled(name))?.path ?? []);
  return (paths.length > 0 ? paths : [collection]).filter((path) => !layout.excluded.has(path)).sort();
}

/** The labels that file a message somewhere which the account does not show. They do not count on a draft. */
export function unseenLabels(layout: Layout, labels: Iterable<string>): string[] {
  const names = [...labels].map(spelled);
  if (names.includes("\\Draft")) return [];
  return names.filter((name) => {
    const path = layout.labels.get(name)?.path;
    return path === undefined ? !name.startsWith("\\") || name === "\\Sent" : layout.excluded.has(path);
  });
}

/** Google's documents spell it \Drafts, and its server \Draft. */
function spelled(label: string): string {
  return label === "\\Drafts" ? "\\Draft" : label;
}
