import "./sidebar.css";
import { useQuery } from "@tanstack/react-query";
import {
  ChevronDown,
  CircleDot,
  Clock,
  Flag,
  Inbox,
  Keyboard,
  type LucideIcon,
  Plus,
  Search,
  Settings,
  SquarePen,
  Tag,
} from "lucide-react";
import { type CSSProperties, memo, type ReactNode } from "react";
import { navigate, usePathname } from "wouter/use-browser-location";
import type { Schemas } from "../../src/client/index.ts";
import { client, useReplica } from "../app/daemon.ts";
import { mailboxIcon, mailboxName, mailboxTree } from "../app/mailboxes.ts";
import { pathOf, usePlace } from "../app/place.ts";
import { LIVE } from "../app/queries.ts";
import { useTags } from "../app/use-tags.ts";
import { runCommand } from "../commands/bindings.ts";
import { CommandButton } from "../commands/controls.tsx";
import { useKeptDrafts } from "../compose/sessions.ts";
import { tagQuery } from "../list/search-text.ts";
import { useOutbox } from "../outbox/use-outbox.ts";
import { Button } from "../ui/button.tsx";
import { isDrawerOpen } from "../ui/layout.tsx";
import { AccountStatus } from "./account-status.tsx";

const BUILT_IN_ICONS: Record<string, LucideIcon> = { inbox: Inbox, unread: CircleDot, flagged: Flag };

export function Sidebar(): ReactNode {
  const place = usePlace();
  const pathname = usePathname();
  const here = place ? pathOf(place.view) : pathname;
  const accounts = useReplica("accounts");
  const smartMailboxes = useReplica("smartMailboxes");
  const { data: counts } = useQuery({
    ...LIVE,
    queryKey: ["unread-counts"],
    queryFn: () => client.get("/v1/smart-mailboxes"),
  });
  const inboxUnread = useReplica("mailboxes").reduce(
    (sum, { role, unreadMessages }) => sum + (role === "inbox" ? (unreadMessages ?? 0) : 0),
    0,
  );
  const outbox = useOutbox();
  const kept = useKeptDrafts();
  const tags = useTags();
  const isAlone = accounts.length === 1;
  const item = (href: string): { href: string; isCurrent: boolean } => ({ href, isCurrent: href === here });

  return (
    <nav className="sidebar" aria-label="Mailboxes">
      <div className="sidebar-top">
        <img src="/icon.svg" alt="" width={24} height={24} />
        <b className="grow">letterd</b>
        <Button
          variant="primary"
          icon={SquarePen}
          onClick={() => {
            isDrawerOpen.set(false);
            void runCommand("compose");
          }}
        >
          Write
        </Button>
      </div>
      <div className="sidebar-scroller">
        {smartMailboxes.map(({ id, name }) => (
          <Item
            key={id}
            {...item(pathOf({ kind: "smart", id }))}
            icon={BUILT_IN_ICONS[id] ?? Search}
            name={id === "inbox" && isAlone ? "Inbox" : name}
            count={id === "inbox" ? inboxUnread : counts?.items.find((counted) => counted.id === id)?.unreadMessages}
          />
        ))}
        <Item
          {...item("/outbox")}
          icon={Clock}
          name="Outbox"
          count={outbox.length + kept.length}
          isUrgent={outbox.some(({ status }) => status !== "pending")}
        />
        {accounts.map((account) => (
          <Account key={account.id} account={account} here={here} isAlone={isAlone} />
        ))}
        {tags.length > 0 && (
          <Group name="Tags">
            {tags.map((tag) => (
              <Item key={tag} {...item(pathOf({ kind: "search", q: tagQuery(tag) }))} icon={Tag} name={tag} />
            ))}
          </Group>
        )}
      </div>
      <div className="sidebar-foot">
        <Item href="/settings" isCurrent={pathname.startsWith("/settings")} icon={Settings} name="Settings" />
        <CommandButton command="addAccount" icon={Plus} />
        <CommandButton command="help" icon={Keyboard} />
      </div>
    </nav>
  );
}

const Account = memo(function Account({
  account,
  here,
  isAlone,
}: {
  account: Schemas["AccountState"];
  here: string;
  isAlone: boolean;
}): ReactNode {
  // A lone account's inbox is the one at the top.
  const mailboxes = mailboxTree(useReplica("mailboxes"), account.id).flatMap((mailbox, _, all) =>
    isAlone && mailbox.role === "inbox" && !all.some(({ parentId, role }) => parentId === mailbox.id && !role)
      ? []
      : mailbox,
  );
  return (
    <Group name={account.name} status={<AccountStatus account={account} />}>
      {mailboxes.map((mailbox) => {
        const { id, role, depth, holdsMail, totalMessages, unreadMessages } = mailbox;
        const href = pathOf({ kind: "mailbox", id });
        const count = role === "drafts" ? totalMessages : role === "trash" || role === "sent" ? 0 : unreadMessages;
        return (
          <Item
            key={id}
            href={holdsMail ? href : undefined}
            isCurrent={href === here}
            icon={mailboxIcon(mailbox)}
            name={mailboxName(mailbox)}
            count={count}
            depth={depth}
          />
        );
      })}
    </Group>
  );
});

function Group({ name, status, children }: { name: string; status?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <details open className="sidebar-group">
      <summary>
        <span className="truncate">{name}</span>
        <ChevronDown />
      </summary>
      {status}
      {children}
    </details>
  );
}

type ItemProps = {
  href: string | undefined;
  isCurrent: boolean;
  icon: LucideIcon;
  name: string;
  count?: number | null;
  depth?: number;
  isUrgent?: boolean;
};

const Item = memo(function Item({
  href,
  isCurrent,
  icon: Icon,
  name,
  count,
  depth = 0,
  isUrgent,
}: ItemProps): ReactNode {
  const style = { "--depth": Math.min(depth, 5) } as CSSProperties;
  const content = (
    <>
      <Icon />
      <span className="grow truncate">{name}</span>
      {!!count && (
        <span className="count" data-tone={isUrgent ? "danger" : undefined}>
          {count.toLocaleString()}
        </span>
      )}
    </>
  );
  if (!href)
    return (
      <div className="sidebar-item" style={style}>
        {content}
      </div>
    );
  // The router's own link renders again at every step in the app, and there may be hundreds of these.
  return (
    <a
      href={href}
      className="sidebar-item"
      style={style}
      aria-current={isCurrent ? "page" : undefined}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        isDrawerOpen.set(false);
        navigate(href);
      }}
    >
      {content}
    </a>
  );
});
