import type { ReactNode } from "react";
import { Redirect, Route, Switch } from "wouter";
import { hasCode } from "../../src/model/errors.ts";
import { Settings } from "../settings/settings.tsx";
import { Dialogs } from "../ui/dialog.tsx";
import { Landing, Loading } from "../ui/layout.tsx";
import { Toasts } from "../ui/toast.tsx";
import { useReplica } from "./daemon.ts";
import { SignIn } from "./sign-in.tsx";

export function App(): ReactNode {
  const status = useReplica("status");
  const isLoaded = useReplica("smartMailboxes").length > 0;
  if (status.state === "stopped" && hasCode(status.error, "unauthorized")) return <SignIn />;
  if (!isLoaded)
    return (
      <Landing title="letterd">
        <Loading />
      </Landing>
    );
  return (
    <>
      <main style={{ height: "100dvh", display: "flex" }}>
        <Switch>
          <Route path="/settings" nest>
            <Settings />
          </Route>
          <Redirect to="/settings" />
        </Switch>
      </main>
      <Dialogs />
      <Toasts />
    </>
  );
}
