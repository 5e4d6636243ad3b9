import { Component, type ReactNode } from "react";
import { Redirect, Route, Switch } from "wouter";
import { hasCode } from "../../src/model/errors.ts";
import { Outbox } from "../outbox/outbox.tsx";
import { Settings } from "../settings/settings.tsx";
import { AddAccount } from "../setup/add-account.tsx";
import { Reconnect } from "../setup/reconnect.tsx";
import { Button } from "../ui/button.tsx";
import { Dialogs } from "../ui/dialog.tsx";
import { Landing, Loading } from "../ui/layout.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Toasts } from "../ui/toast.tsx";
import { useReplica } from "./daemon.ts";
import { MailScreen } from "./mail-screen.tsx";
import { usePlace } from "./place.ts";
import { signOut } from "./session.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";

export class App extends Component<object, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error) {
      return (
        <Landing title="Something went wrong" lead="Your mail and drafts are safe.">
          <ErrorNotice error={this.state.error} />
          <a href="/" className="button primary">
            Open letterd again
          </a>
        </Landing>
      );
    }
    return (
      <>
        <Screens />
        <Dialogs />
        <Toasts />
      </>
    );
  }
}

function Screens(): ReactNode {
  const status = useReplica("status");
  const hasAccounts = useReplica("accounts").length > 0;
  // The built-in ones come with the first snapshot.
  const isLoaded = useReplica("smartMailboxes").length > 0;
  const place = usePlace();
  if (status.state === "stopped" && hasCode(status.error, "unauthorized")) return <SignIn />;
  if (status.state === "stopped" || (status.state === "live" && !isLoaded)) {
    return (
      <Landing title="letterd cannot show your mail">
        <ErrorNotice
          error={status.state === "stopped" ? status.error : "The app needs a token that can read whole accounts."}
        />
        <Button onClick={signOut}>Sign in with another token</Button>
      </Landing>
    );
  }
  if (!isLoaded) return <Loading>{status.state === "offline" ? "Waiting for letterd to answer…" : "Loading…"}</Loading>;
  return (
    <Switch>
      <Route path="/add-account" component={AddAccount} />
      {!hasAccounts && (
        <Route path={/^\/(?!settings)/}>
          <Redirect to="/add-account" replace />
        </Route>
      )}
      <Route path="/reconnect/:accountId">{({ accountId }) => <Reconnect accountId={accountId} />}</Route>
      <Route>
        <Shell>
          {place ? (
            <MailScreen place={place} />
          ) : (
            <Switch>
              <Route path="/outbox" component={Outbox} />
              <Route path="/settings" nest component={Settings} />
              <Redirect to="/inbox" replace />
            </Switch>
          )}
        </Shell>
      </Route>
    </Switch>
  );
}
