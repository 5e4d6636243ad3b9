import "./shell.css";
import { CloudOff, KeyRound } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { useCommands } from "../commands/bindings.ts";
import { showPalette, showShortcuts } from "../commands/palette.tsx";
import { writeTo } from "../compose/start.ts";
import { Sidebar } from "../sidebar/sidebar.tsx";
import { undoLast } from "../triage/undo.ts";
import { isDrawerOpen } from "../ui/layout.tsx";
import { Notice } from "../ui/notice.tsx";
import { replica, useIsOffline, useReplica } from "./daemon.ts";
import type { Role } from "./mailboxes.ts";
import { pathOf } from "./place.ts";
import { prefer } from "./preferences.ts";
import { signOut } from "./session.ts";
import { useStore } from "./store.ts";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const isOpen = useStore(isDrawerOpen);
  useCommands({
    compose: () => writeTo(),
    undo: undoLast,
    palette: showPalette,
    help: showShortcuts,
    goInbox: () => navigate("/inbox"),
    goUnread: () => navigate("/unread"),
    goFlagged: () => navigate("/flagged"),
    goSent: () => goToRole("sent"),
    goDrafts: () => goToRole("drafts"),
    goArchive: () => goToRole("archive"),
    goOutbox: () => navigate("/outbox"),
    goSettings: () => navigate("/settings"),
    addAccount: () => navigate("/add-account"),
    switchTheme: () => prefer({ theme: isDark() ? "light" : "dark" }),
    systemTheme: () => prefer({ theme: "system" }),
    signOut,
  });
  useEffect(guardPage, []);
  return (
    <div className="shell" data-drawer={isOpen || undefined}>
      <Sidebar />
      {isOpen && (
        <button
          type="button"
          className="scrim"
          aria-label="Close the mailboxes"
          onClick={() => isDrawerOpen.set(false)}
        />
      )}
      <main>
        <Banners />
        {children}
      </main>
    </div>
  );
}

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
}

/** With several accounts, a search shows all their mailboxes of that role. */
function goToRole(role: Role): void {
  const [only, another] = replica.getSnapshot().mailboxes.filter((mailbox) => mailbox.role === role);
  navigate(pathOf(only && !another ? { kind: "mailbox", id: only.id } : { kind: "search", q: `in:${role}` }));
}

/** Leaving would lose the commands that the daemon has not got yet, and a stray dropped file would replace the app. */
function guardPage(): () => void {
  const listening = new AbortController();
  const hasUnsent = (): boolean => replica.getSnapshot().pending.some(({ state }) => state === null);
  addEventListener("beforeunload", (event) => hasUnsent() && event.preventDefault(), listening);
  for (const type of ["dragover", "drop"] as const)
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(), listening);
  return () => listening.abort();
}

function Banners(): ReactNode {
  const isOffline = useIsOffline();
  const lockedOut = useReplica("accounts").filter(({ status }) => status.state === "auth_failed");
  if (isOffline)
    return (
      <Notice tone="warning" icon={CloudOff}>
        letterd is not answering. Your changes and drafts will be saved when it is back.
      </Notice>
    );
  return lockedOut.map(({ id, name }) => (
    <Notice
      key={id}
      tone="warning"
      icon={KeyRound}
      actions={
        <Link className="button plain" href={`/reconnect/${id}`}>
          Sign in
        </Link>
      }
    >
      {name} needs you to sign in again. Until then its mail is not synced.
    </Notice>
  ));
}
