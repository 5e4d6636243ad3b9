import type { ReactNode } from "react";
import { Link, Redirect } from "wouter";
import type { Schemas } from "../../src/client/index.ts";
import { client, useReplica } from "../app/daemon.ts";
import { ServerFields, serverOf, textOf } from "../setup/server-fields.tsx";
import { ask, FormDialog } from "../ui/ask.tsx";
import { Button } from "../ui/button.tsx";
import { confirm, showDialog } from "../ui/dialog.tsx";
import { TextArea, TextField } from "../ui/field.tsx";
import { Row, Rows, Section } from "../ui/layout.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { StatusBadge, summaryOf } from "./accounts.tsx";
import { Identities } from "./identities.tsx";
import { attempt, changed, useFields, useSetting } from "./parts.tsx";

type Settings = Schemas["AccountSettings"];
type Editing = { settings: Settings; save: (change: Schemas["AccountChange"]) => Promise<unknown>; close: () => void };

export function Account({ accountId }: { accountId: string }): ReactNode {
  const path = { accountId };
  const account = useReplica("accounts").find(({ id }) => id === accountId);
  const { data: settings, error } = useSetting(`account ${accountId}`, () =>
    client.get("/v1/accounts/{accountId}/settings", { path }),
  );
  if (!account) return <Redirect to="/accounts" replace />;
  const isLocal = account.provider.kind === "local";
  const save: Editing["save"] = (body) => changed(client.patch("/v1/accounts/{accountId}", { path, body }));
  const rename = (): Promise<void> =>
    ask({
      title: "Rename the account",
      action: "Rename",
      fields: { Name: account.name },
      submit: (name) => save({ name }),
    });
  const loss = isLocal
    ? "It has no server, so its mail will be gone for good."
    : "Its mail stays on its server. letterd’s copy, and anything not yet sent, is deleted.";
  const remove = async (): Promise<void> => {
    if (await confirm({ title: `Remove ${account.name}?`, text: loss, action: "Remove", danger: true }))
      attempt(client.delete("/v1/accounts/{accountId}", { path }));
  };

  return (
    <>
      <Section
        title={account.name}
        lead={summaryOf(account)}
        actions={
          <>
            <StatusBadge account={account} />
            <Button onClick={rename}>Rename</Button>
          </>
        }
      >
        {account.status.error && <Notice tone="warning">{account.status.error.message}</Notice>}
        <ErrorNotice error={error} />
        {settings && !isLocal && <Connection accountId={accountId} settings={settings} save={save} />}
      </Section>
      <Identities accountId={accountId} />
      <Section
        title="Remove this account"
        lead={loss}
        actions={
          <Button variant="danger" onClick={remove}>
            Remove…
          </Button>
        }
      />
    </>
  );
}

function Connection({ accountId, ...editing }: Omit<Editing, "close"> & { accountId: string }): ReactNode {
  const { enabled, provider, sync } = editing.settings;
  const { imap, smtp, sessionUrl, username, oauth } = provider;
  const servers =
    sessionUrl ?? `${imap?.host}:${imap?.port} · ${smtp ? `${smtp.host}:${smtp.port}` : "no server to send through"}`;
  const limits = [
    sync.since && `Since ${sync.since}`,
    sync.excludeFolders?.length && `Without ${sync.excludeFolders.join(", ")}`,
  ].filter(Boolean);
  return (
    <Rows>
      <Row
        title="Servers"
        detail={servers}
        actions={
          !oauth && (
            <Button
              aria-label="Change the servers"
              onClick={() => showDialog((close) => <EditServers {...editing} close={close} />)}
            >
              Change
            </Button>
          )
        }
      />
      <Row
        title="Sign-in"
        detail={username ? `${username}, with ${oauth ? "OAuth" : "a password"}` : "With an API token"}
        actions={
          <Link href={`~/reconnect/${accountId}`} className="button plain">
            Sign in again
          </Link>
        }
      />
      <Row
        title="Mail to sync"
        detail={limits.join(" · ") || "All of it"}
        actions={
          <Button
            aria-label="Change the mail to sync"
            onClick={() => showDialog((close) => <EditScope {...editing} close={close} />)}
          >
            Change
          </Button>
        }
      />
      <Row
        title="Syncing"
        detail={enabled ? "On" : "Paused. Changes and outgoing mail wait."}
        actions={
          <Button onClick={() => attempt(editing.save({ enabled: !enabled }))}>{enabled ? "Pause" : "Resume"}</Button>
        }
      />
    </Rows>
  );
}

function EditServers({ settings: { provider }, save, close }: Editing): ReactNode {
  const blank = { host: "", port: 465, security: "tls" } as const;
  const start = {
    imap: textOf(provider.imap ?? blank),
    smtp: textOf(provider.smtp ?? blank),
    sessionUrl: provider.sessionUrl ?? "",
    secret: "",
  };
  const [{ imap, smtp, sessionUrl, secret }, field] = useFields(start);
  const { username, kind } = provider;
  const submit = (): Promise<unknown> => {
    const auth = username ? { username, password: secret } : { token: secret.trim() };
    if (kind === "jmap") return save({ provider: { sessionUrl, auth } });
    // Left alone, the outgoing server keeps a sign-in of its own.
    const isSame = JSON.stringify(smtp) === JSON.stringify(start.smtp);
    return save({
      provider: { imap: serverOf(imap), auth, smtp: isSame ? undefined : smtp.host.trim() ? serverOf(smtp) : null },
    });
  };
  return (
    <FormDialog title="Servers" action="Save" submit={submit} close={close}>
      {kind === "jmap" ? (
        <TextField label="Session URL" type="url" required {...field("sessionUrl")} />
      ) : (
        <>
          <ServerFields name="IMAP" isRequired server={imap} onChange={field("imap").onChange} />
          <ServerFields name="SMTP" server={smtp} onChange={field("smtp").onChange} />
        </>
      )}
      <TextField
        label={username ? "Password" : "API token"}
        hint="The stored one is never sent to another server."
        type="password"
        required
        autoComplete="current-password"
        {...field("secret")}
      />
    </FormDialog>
  );
}

function EditScope({ settings: { sync }, save, close }: Editing): ReactNode {
  const [{ since, folders }, field] = useFields({
    since: sync.since ?? "",
    folders: sync.excludeFolders?.join("\n") ?? "",
  });
  const excludeFolders = folders
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return (
    <FormDialog
      title="Mail to sync"
      action="Save"
      submit={() => save({ sync: { since: since || undefined, excludeFolders } })}
      close={close}
    >
      <TextField label="Only mail since" hint="Leave it empty for all mail." type="date" {...field("since")} />
      <TextArea
        label="Folders to leave out"
        hint="One on each line, such as Lists/Old. Their mail stays on the server."
        {...field("folders")}
      />
    </FormDialog>
  );
}
