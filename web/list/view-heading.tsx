import { BookmarkPlus, FolderPlus, MailOpen, Pencil, RefreshCw, SquareCheck, SquarePen, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { client, useReplica } from "../app/daemon.ts";
import { mailboxName } from "../app/mailboxes.ts";
import type { View } from "../app/place.ts";
import { runCommand, useCommands } from "../commands/bindings.ts";
import { CommandButton } from "../commands/controls.tsx";
import { createMailbox } from "../triage/carry-out.ts";
import { ask } from "../ui/ask.tsx";
import { Button } from "../ui/button.tsx";
import { useTitle } from "../ui/layout.tsx";
import { Menu } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import * as actions from "./view-actions.ts";

export function ViewHeading({ view }: { view: View }): ReactNode {
  const accounts = useReplica("accounts");
  const mailboxes = useReplica("mailboxes");
  const mailbox = mailboxes.find(({ id }) => view.kind === "mailbox" && id === view.id);
  const smart = useReplica("smartMailboxes").find(({ id }) => view.kind === "smart" && id === view.id);
  const saved = smart?.builtIn ? undefined : smart;
  const folder = mailbox?.role ? undefined : mailbox;
  const isInbox = smart?.id === "inbox";
  const title = mailbox ? mailboxName(mailbox) : isInbox && accounts.length === 1 ? "Inbox" : (smart?.name ?? "Search");
  const unread = mailboxes
    .filter((other) => other === mailbox || (isInbox && other.role === "inbox"))
    .reduce((sum, { unreadMessages }) => sum + (unreadMessages ?? 0), 0);
  const owners = accounts.filter(({ id }) => id === (mailbox?.accountId ?? id));
  const [owner] = owners.length === 1 ? owners : [];
  useTitle(unread > 0 ? `${title} (${unread})` : title);
  useCommands({
    markAllRead: () => actions.markAllRead(view, title),
    saveSearch: view.kind === "search" && (() => actions.saveSearch(view.q)),
  });

  const sync = async (): Promise<void> => {
    const syncing = owners.filter(({ status }) => status.state !== "disabled");
    await Promise.all(
      syncing.map(({ id }) => client.post("/v1/accounts/{accountId}/sync", { path: { accountId: id } })),
    );
    toast("Your mail is up to date.");
  };
  const addFolder = (accountId: string): Promise<void> =>
    ask({
      title: "New folder",
      action: "Create",
      fields: { Name: "" },
      submit: (name) => createMailbox(accountId, name, folder?.id),
    });

  return (
    <div className="list-heading">
      <h1 className="truncate">{title}</h1>
      <span className="grow truncate muted">
        {[accounts.length > 1 && owner?.name, unread > 0 && `${unread.toLocaleString()} unread`]
          .filter(Boolean)
          .join(" · ")}
      </span>
      {view.kind === "search" && (
        <Button variant="quiet" icon={BookmarkPlus} onClick={() => runCommand("saveSearch")}>
          Save search
        </Button>
      )}
      <CommandButton command="compose" icon={SquarePen} className="drawer-button" />
      <Menu
        label={`More for ${title}`}
        items={[
          { label: "Select all", icon: SquareCheck, run: () => runCommand("selectAll") },
          { label: "Mark all as read", icon: MailOpen, run: () => runCommand("markAllRead") },
          { label: "Check for mail", icon: RefreshCw, run: sync },
          owner && {
            label: folder ? "New folder inside" : "New folder",
            icon: FolderPlus,
            run: () => addFolder(owner.id),
          },
          folder && { label: "Rename folder", icon: Pencil, run: () => actions.renameMailbox(folder) },
          folder?.totalMessages === 0 && {
            label: "Delete folder",
            icon: Trash2,
            run: () => actions.deleteMailbox(folder),
          },
          (mailbox?.role === "trash" || mailbox?.role === "junk") && {
            label: `Empty ${title}`,
            icon: Trash2,
            run: () => actions.emptyMailbox(mailbox),
          },
          saved && { label: "Edit saved search", icon: Pencil, run: () => actions.editSavedSearch(saved) },
          saved && { label: "Delete saved search", icon: Trash2, run: () => actions.deleteSavedSearch(saved) },
        ]}
      />
    </div>
  );
}
