import type { ReactNode } from "react";
import { useReplica } from "../app/daemon.ts";
import { Page, Row, Rows } from "../ui/layout.tsx";

/** Mounted at /settings as a nested route, so links here are relative to that, and `~/inbox` leads out. */
export function Settings(): ReactNode {
  const accounts = useReplica("accounts");
  return (
    <Page title="Settings">
      <Rows>
        {accounts.map(({ id, name, email }) => (
          <Row key={id} title={name} detail={email} />
        ))}
      </Rows>
    </Page>
  );
}
