import { useMutation, useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { isLoopbackHost } from "../../src/model/loopback.ts";
import { client } from "../app/daemon.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Form, Select, TextField } from "../ui/field.tsx";
import { Loading } from "../ui/layout.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

type Props = {
  target: Pick<Schemas["NewSignIn"], "account" | "accountId">;
  /** The provider, if it is known. An account that exists has its app already. */
  preset: "google" | "microsoft" | null;
  onDone: () => unknown;
  children?: ReactNode;
};

const CUSTOM_FIELDS = {
  issuer: "Issuer",
  authorizationUrl: "Authorization URL",
  tokenUrl: "Token URL",
  scope: "Scopes",
};
const POLL_MS = 700;

export function OAuthSignIn({ target, preset, onDone, children }: Props): ReactNode {
  const [server, setServer] = useState<NonNullable<Props["preset"]> | "custom">(preset ?? "custom");
  const [custom, setCustom] = useState({ issuer: "", authorizationUrl: "", tokenUrl: "", scope: "" });
  const [clientId, setClientId] = useState("");
  const [clientSecret, setClientSecret] = useState("");
  const [usesCode, setUsesCode] = useState(false);
  const callback = `${location.origin}/oauth/callback`;

  const start = useMutation({
    mutationFn() {
      const app = {
        server: server === "custom" ? custom : server,
        clientId: clientId.trim(),
        clientSecret: clientSecret.trim() || undefined,
      };
      const isDevice = usesCode && server === "microsoft";
      const way = isDevice
        ? ({ flow: "device" } as const)
        : isLoopbackHost(location.hostname)
          ? {}
          : { redirectUri: callback };
      return client.post("/v1/oauth/start", { body: { ...target, ...way, client: target.account && app } });
    },
  });
  const path = { signInId: start.data?.id ?? "" };
  const { data: signIn = start.data, error } = useQuery({
    queryKey: ["sign-in", path],
    queryFn: () => client.get("/v1/oauth/sign-ins/{signInId}", { path }),
    enabled: start.isSuccess,
    refetchInterval: ({ state }) => state.data?.status === "pending" && !state.error && POLL_MS,
    refetchIntervalInBackground: true,
  });
  const cancel = useMutation({
    mutationFn: () => client.post("/v1/oauth/sign-ins/{signInId}/cancel", { path }),
    onSettled: start.reset,
  });
  const finish = useEffectEvent(onDone);
  const hasSucceeded = signIn?.status === "succeeded";
  useEffect(() => void (hasSucceeded && finish()), [hasSucceeded]);

  if (signIn && signIn.status !== "failed" && !error) {
    return (
      <div className="stack">
        {signIn.userCode && (
          <p>
            Enter this code on the sign-in page: <b className="user-code">{signIn.userCode}</b>
          </p>
        )}
        <a className="button primary" href={signIn.url} target="_blank" rel="noopener noreferrer">
          Open the sign-in page <ExternalLink />
        </a>
        <Loading>Waiting for you to sign in…</Loading>
        <Button onClick={() => cancel.mutate()}>Cancel</Button>
      </div>
    );
  }
  return (
    <Form onSubmit={start.mutate}>
      {children}
      {target.account && (
        <>
          {!preset && (
            <Select label="Provider" value={server} onChange={setServer}>
              <option value="google">Google</option>
              <option value="microsoft">Microsoft</option>
              <option value="custom">Another</option>
            </Select>
          )}
          {server === "custom" &&
            (Object.keys(custom) as (keyof typeof custom)[]).map((name) => (
              <TextField
                key={name}
                label={CUSTOM_FIELDS[name]}
                required
                value={custom[name]}
                onChange={(value) => setCustom({ ...custom, [name]: value })}
              />
            ))}
          <TextField
            label="Client ID"
            hint={
              <>
                Of an app that you register with the provider, with the redirect address <code>{callback}</code>.
              </>
            }
            required
            value={clientId}
            onChange={setClientId}
          />
          <TextField
            label="Client secret"
            hint="If the app has one."
            type="password"
            autoComplete="off"
            value={clientSecret}
            onChange={setClientSecret}
          />
        </>
      )}
      {server === "microsoft" && (
        <Checkbox
          label="Sign in with a code"
          hint="For when letterd runs on another machine."
          value={usesCode}
          onChange={setUsesCode}
        />
      )}
      <ErrorNotice error={start.error ?? signIn?.error ?? error} />
      <Button type="submit" variant="primary" busy={start.isPending}>
        Continue
      </Button>
    </Form>
  );
}
