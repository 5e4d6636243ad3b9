import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { hasCode } from "../../src/model/errors.ts";
import { client } from "../app/daemon.ts";
import { linked } from "../thread/text-body.tsx";
import { Button } from "../ui/button.tsx";
import { Checkbox, Form, Select, TextArea, TextField } from "../ui/field.tsx";
import { Landing } from "../ui/layout.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { OAuthSignIn } from "./oauth.tsx";
import { ServerFields, type ServerText, serverOf, textOf } from "./server-fields.tsx";

type Props = { email: string; found: Schemas["Discovery"] | null; onBack: () => void; onAdded: () => Promise<void> };

type Method = "password" | "oauth" | "jmap-password" | "jmap-token";

const METHODS: Record<Method, string> = {
  password: "IMAP, with a password",
  oauth: "IMAP, with OAuth",
  "jmap-password": "JMAP, with a password",
  "jmap-token": "JMAP, with an API token",
};

export function Connect({ email, found, onBack, onAdded }: Props): ReactNode {
  const domain = email.replace(/.*@/, "");
  const [method, setMethod] = useState<Method>(found?.signIn[0] === "oauth" ? "oauth" : "password");
  const [isEditing, setEditing] = useState(!found);
  const [imap, setImap] = useState<ServerText>(textOf(found?.imap ?? { host: "", port: 993, security: "tls" }));
  const [smtp, setSmtp] = useState<ServerText>(textOf(found?.smtp ?? { host: "", port: 465, security: "tls" }));
  const [sessionUrl, setSessionUrl] = useState(`https://${domain}/.well-known/jmap`);
  const [username, setUsername] = useState(found?.username ?? email);
  const [secret, setSecret] = useState("");
  // The other hosts that a JMAP server has named, and whether the user lets the secret go to each.
  const [hosts, setHosts] = useState<Record<string, boolean>>({});
  const isJmap = method.startsWith("jmap");
  // Asked for once a server's certificate has been refused.
  const [pem, setPem] = useState<string>();
  const certificate = pem?.trim() || undefined;
  const servers = {
    imap: { ...serverOf(imap), certificate },
    smtp: smtp.host.trim() ? { ...serverOf(smtp), certificate } : undefined,
  };

  const provider = (): Schemas["ProviderConfig"] => {
    const auth = { username, password: secret };
    const trustedDomains = Object.keys(hosts).filter((host) => hosts[host]);
    if (isJmap)
      return {
        kind: "jmap",
        sessionUrl,
        trustedDomains,
        auth: method === "jmap-token" ? { token: secret.trim() } : auth,
      };
    const smtpAuth = found?.smtpUsername ? { ...auth, username: found.smtpUsername } : undefined;
    return { kind: "imap", imap: servers.imap, smtp: servers.smtp && { ...servers.smtp, auth: smtpAuth }, auth };
  };
  const adding = useMutation({
    mutationFn: () => client.post("/v1/accounts", { body: { email, provider: provider() } }).then(onAdded),
    onError(error) {
      if (hasCode(error, "provider_error") && error.details?.reason === "untrusted_origin")
        setHosts({ ...hosts, [String(error.details.host)]: false });
      if (hasCode(error, "provider_error") && error.details?.reason === "certificate") setPem(pem ?? "");
      if (!hasCode(error, "provider_auth_failed")) setEditing(true);
    },
  });

  const settings = isEditing ? (
    <>
      <Select label="Connect by" value={method} onChange={setMethod}>
        {Object.entries(METHODS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      {isJmap ? (
        <TextField label="Session URL" type="url" required value={sessionUrl} onChange={setSessionUrl} />
      ) : (
        <>
          <ServerFields name="IMAP" isRequired server={imap} onChange={setImap} />
          <ServerFields name="SMTP" server={smtp} onChange={setSmtp} />
        </>
      )}
      {method !== "jmap-token" && (
        <TextField label="User name" required autoComplete="username" value={username} onChange={setUsername} />
      )}
    </>
  ) : (
    <div className="found">
      <dl className="grow">
        <dt>Incoming</dt>
        <dd>{imap.host}</dd>
        <dt>Outgoing</dt>
        <dd>{smtp.host || "None found"}</dd>
      </dl>
      <Button variant="quiet" onClick={() => setEditing(true)}>
        Change
      </Button>
    </div>
  );
  const notes = (
    <>
      {!found && <Notice>No settings were found for {domain}. Your provider’s help pages will have them.</Notice>}
      {found?.note && <Notice>{linked(found.note)}</Notice>}
      {(found?.source === "mx" || found?.source === "srv") && (
        <Notice tone="warning">
          These servers were found through DNS, which can be forged. Check that they are your provider’s.
        </Notice>
      )}
    </>
  );
  const secretName =
    method === "jmap-token" ? "API token" : found?.signIn.includes("app-password") ? "App password" : "Password";

  return (
    <Landing title={found ? `Sign in to ${found.name}` : "Your mail servers"} lead={email}>
      {notes}
      {method === "oauth" ? (
        <OAuthSignIn
          target={{ account: { email, username, ...servers } }}
          preset={found?.oauthServer ?? null}
          onDone={onAdded}
        >
          {settings}
        </OAuthSignIn>
      ) : (
        <Form onSubmit={adding.mutate}>
          {settings}
          <TextField
            label={secretName}
            type="password"
            required
            autoFocus={!!found}
            autoComplete="current-password"
            value={secret}
            onChange={setSecret}
          />
          <ErrorNotice error={adding.error} />
          {!isJmap && pem !== undefined && (
            <TextArea
              label="Certificate to trust"
              hint="For a server that signs its own: the PEM text, from whoever runs it."
              spellCheck={false}
              value={pem}
              onChange={setPem}
            />
          )}
          {isJmap &&
            Object.entries(hosts).map(([host, isTrusted]) => (
              <Checkbox
                key={host}
                label={`Trust ${host}`}
                hint={`Your ${secretName} will be sent there too.`}
                value={isTrusted}
                onChange={(value) => setHosts({ ...hosts, [host]: value })}
              />
            ))}
          <Button type="submit" variant="primary" busy={adding.isPending}>
            {adding.isPending ? "Signing in" : "Add the account"}
          </Button>
        </Form>
      )}
      <div className="cluster landing-links">
        <Button variant="quiet" onClick={onBack}>
          Back
        </Button>
        {!isEditing && found && found.signIn.includes("oauth") && found.signIn.length > 1 && (
          <Button variant="quiet" onClick={() => setMethod(method === "oauth" ? "password" : "oauth")}>
            {method === "oauth" ? "Use a password" : "Use OAuth"}
          </Button>
        )}
      </div>
    </Landing>
  );
}
