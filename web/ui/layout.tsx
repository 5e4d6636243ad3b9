import "./layout.css";
import { LoaderCircle, type LucideIcon, Menu } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Store } from "../app/store.ts";
import { IconButton } from "./button.tsx";

/** On a narrow screen the sidebar is a drawer. */
export const isDrawerOpen = new Store(false);

export function DrawerButton(): ReactNode {
  return <IconButton className="drawer-button" icon={Menu} label="Mailboxes" onClick={() => isDrawerOpen.set(true)} />;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title.includes("letterd") ? title : `${title} · letterd`;
  }, [title]);
}

type Titled = { title: string; lead?: ReactNode; actions?: ReactNode; children?: ReactNode };

/** A whole screen beside the sidebar. `tabs` are links; the one with `aria-current` is marked. */
export function Page({ title, actions, tabs, children }: Omit<Titled, "lead"> & { tabs?: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <div className="page">
      <header className="bar">
        <DrawerButton />
        <h1 className="grow truncate">{title}</h1>
        {actions}
      </header>
      {tabs && (
        <nav className="tabs" aria-label={title}>
          {tabs}
        </nav>
      )}
      <div className="page-scroller">
        <div className="page-content">{children}</div>
      </div>
    </div>
  );
}

export function Section({ title, lead, actions, children }: Titled): ReactNode {
  return (
    <section className="stack">
      <div className="cluster">
        <div className="section-heading">
          <h2>{title}</h2>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="cluster">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className="rows">{children}</ul>;
}

type RowProps = { title: ReactNode; detail?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Row({ title, detail, actions, children }: RowProps): ReactNode {
  return (
    <li>
      <div className="cluster">
        <div className="section-heading">
          <div className="row-title">{title}</div>
          {detail && <div className="muted">{detail}</div>}
        </div>
        {actions && <div className="cluster">{actions}</div>}
      </div>
      {children}
    </li>
  );
}

/** A screen of its own, before there is any mail to show. */
export function Landing({ title, lead, children }: Omit<Titled, "actions">): ReactNode {
  useTitle(title);
  return (
    <main className="landing">
      <div className="landing-card stack">
        <img src="/icon.svg" alt="" width={44} height={44} />
        <div>
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}

export function Empty({
  icon: Icon,
  title,
  lead,
  actions,
}: Omit<Titled, "children"> & { icon: LucideIcon }): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {lead && <p className="muted">{lead}</p>}
      {actions && <div className="cluster">{actions}</div>}
    </div>
  );
}

/** It fades in late, so a quick answer shows no flicker. */
export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <div className="loading muted" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}
