import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link, Redirect } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { client, useReplica } from "../app/daemon.ts";
import { Button } from "../ui/button.tsx";
import { Form, TextField } from "../ui/field.tsx";
import { Landing, Loading } from "../ui/layout.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { toast } from "../ui/toast.tsx";
import { OAuthSignIn } from "./oauth.tsx";

function done(): void {
  toast("Signed in.");
  navigate("/inbox", { replace: true });
}

export function Reconnect({ accountId }: { accountId: string }): ReactNode {
  const path = { accountId };
  const account = useReplica("accounts").find(({ id }) => id === accountId);
  const settings = useQuery({
    queryKey: ["connection", accountId],
    queryFn: () => client.get("/v1/accounts/{accountId}/settings", { path }),
    gcTime: 0,
  });
  const { username, oauth, imap, sessionUrl } = settings.data?.provider ?? {};
  const [secret, setSecret] = useState("");
  const change = useMutation({
    mutationFn: () =>
      client.patch("/v1/accounts/{accountId}", {
        path,
        body: { provider: { auth: username ? { username, password: secret } : { token: secret.trim() } } },
      }),
    onSuccess: done,
  });
  if (!account || account.provider.kind === "local") return <Redirect to="/inbox" replace />;
  return (
    <Landing title="Sign in again" lead={account.email}>
      {account.status.error && !change.error && <Notice tone="warning">{account.status.error.message}</Notice>}
      <ErrorNotice error={settings.error} />
      {settings.isPending && <Loading />}
      {oauth && (
        <OAuthSignIn target={path} preset={typeof oauth.server === "string" ? oauth.server : null} onDone={done} />
      )}
      {settings.isSuccess && !oauth && (
        <Form onSubmit={change.mutate}>
          <TextField
            label={username ? "Password" : "API token"}
            hint={`For ${imap?.host ?? sessionUrl}.`}
            type="password"
            required
            autoFocus
            autoComplete="current-password"
            value={secret}
            onChange={setSecret}
          />
          <ErrorNotice error={change.error} />
          <Button type="submit" variant="primary" busy={change.isPending}>
            Sign in
          </Button>
        </Form>
      )}
      <Link href="/inbox" className="button quiet">
        Not now
      </Link>
    </Landing>
  );
}
