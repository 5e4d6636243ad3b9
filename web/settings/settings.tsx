import "./settings.css";
import type { ReactNode } from "react";
import { Link, Redirect, Route, Switch, useLocation } from "wouter";
import { Page } from "../ui/layout.tsx";
import { Account } from "./account.tsx";
import { Accounts } from "./accounts.tsx";
import { Agents } from "./agents.tsx";
import { Audit } from "./audit.tsx";
import { Browser } from "./browser.tsx";
import { Rules } from "./rules.tsx";
import { Webhooks } from "./webhooks.tsx";

const TABS = {
  "/accounts": "Accounts",
  "/rules": "Rules",
  "/webhooks": "Webhooks",
  "/agents": "Agents",
  "/browser": "Browser",
};

/** Mounted at /settings as a nested route, so links here are relative to that, and `~/inbox` leads out. */
export function Settings(): ReactNode {
  const [location] = useLocation();
  const tabs = Object.entries(TABS).map(([href, name]) => (
    <Link key={href} href={href} aria-current={location.startsWith(href) ? "page" : undefined}>
      {name}
    </Link>
  ));
  return (
    <Page title="Settings" tabs={tabs}>
      <Switch>
        <Route path="/accounts" component={Accounts} />
        <Route path="/accounts/:id">{({ id }) => <Account accountId={id} />}</Route>
        <Route path="/rules" component={Rules} />
        <Route path="/webhooks" component={Webhooks} />
        <Route path="/agents" component={Agents} />
        <Route path="/agents/:id">{({ id }) => <Audit tokenId={id} />}</Route>
        <Route path="/browser" component={Browser} />
        <Redirect to="/accounts" replace />
      </Switch>
    </Page>
  );
}
