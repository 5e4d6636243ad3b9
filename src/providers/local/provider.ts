import { changeSet } from "../../model/commands.ts";
import type { MailboxRole } from "../../model/mailbox.ts";
import type { MessagePlan, Outcome, RemoteCopy, RemoteMailbox } from "../../model/remote.ts";
import type { Provider, ProviderSetup } from "../provider.ts";

const COLLECTION = "*";

const STANDARD_MAILBOXES: Record<MailboxRole, string> = {
  inbox: "Inbox",
  sent: "Sent",
  drafts: "Drafts",
  archive: "Archive",
  junk: "Junk",
  trash: "Trash",
};

/** An account with no server: the store is its only home, so every command succeeds as planned. Mailboxes are labels. */
export function localProvider({ knownMailboxes }: ProviderSetup): Provider {
  const mailboxes = new Map(knownMailboxes.map((mailbox) => [mailbox.path, mailbox]));
  const add = (name: string, parentPath: string | null, role: MailboxRole | null): void => {
    const path = crypto.randomUUID();
    mailboxes.set(path, { path, identity: path, name, parentPath, role, holdsMail: true });
  };
  if (mailboxes.size === 0)
    for (const [role, name] of Object.entries(STANDARD_MAILBOXES)) add(name, null, role as MailboxRole);
  const subtree = (parentPath: string | null): RemoteMailbox[] =>
    [...mailboxes.values()]
      .filter((mailbox) => mailbox.parentPath === parentPath)
      .flatMap((mailbox) => [mailbox, ...subtree(mailbox.path)]);

  return {
    ready: async () => {},
    watch: async () => {},
    survey: async () => ({
      traits: { labels: true, separator: null },
      mailboxes: subtree(null),
      collections: [{ path: COLLECTION, version: "", versionCoversKeywords: true }],
    }),
    changes: async () => ({ cursor: "", present: [], removed: [] }),
    fetch: async () => {},
    download: async () => null,
    changeKeywords: async (plans) =>
      plans.map((plan) => outcomeOf(plan, { keywords: changeSet(copyOf(plan).keywords, plan.add, plan.remove) })),
    changeMailboxes: async (plans) => plans.map((plan) => outcomeOf(plan, { mailboxPaths: relabelled(plan) })),
    append: async (plans) =>
      plans.map((plan) =>
        outcomeOf(plan, {
          mailboxPaths: relabelled(plan),
          keywords: changeSet(copyOf(plan).keywords, plan.keywords, []),
        }),
      ),
    createMailbox: async (name, parentPath) => add(name, parentPath, null),
    renameMailbox: async (path, name, parentPath) => {
      const mailbox = mailboxes.get(path);
      if (mailbox) mailboxes.set(path, { ...mailbox, name, parentPath });
    },
    deleteMailbox: async (path) => void mailboxes.delete(path),
    close: () => {},
  };
}

function copyOf({ copies, messageId }: MessagePlan): RemoteCopy {
  return copies[0] ?? { collection: COLLECTION, remoteId: messageId, keywords: [], mailboxPaths: [] };
}

function relabelled(plan: MessagePlan): string[] {
  return changeSet(copyOf(plan).mailboxPaths, plan.add, plan.remove);
}

function outcomeOf(plan: MessagePlan, change: Partial<RemoteCopy>): Outcome {
  const copy = { ...copyOf(plan), ...change };
  const exists = copy.mailboxPaths.length > 0;
  return { messageId: plan.messageId, kind: "done", stored: exists ? [copy] : [], removed: exists ? [] : [copy] };
}
