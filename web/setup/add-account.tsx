import "./setup.css";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import type { Schemas } from "../../src/client/index.ts";
import { hasCode } from "../../src/model/errors.ts";
import { client, replica, useReplica } from "../app/daemon.ts";
import { Button } from "../ui/button.tsx";
import { Form, TextField } from "../ui/field.tsx";
import { Landing } from "../ui/layout.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Connect } from "./connect.tsx";

/** Once the replica has the account, since an app without accounts leads back here. */
async function enter(): Promise<void> {
  await replica.reach((await client.get("/v1/accounts")).seq);
  navigate("/inbox", { replace: true });
}

export function AddAccount(): ReactNode {
  const [isFirst] = useState(useReplica("accounts").length === 0);
  const [email, setEmail] = useState("");
  const discovery = useMutation({
    mutationFn: (): Promise<Schemas["Discovery"] | null> =>
      client
        .post("/v1/discover", { body: { email } })
        .catch((error: unknown) => (hasCode(error, "not_found") ? null : Promise.reject(error))),
  });
  const sample = useMutation({ mutationFn: () => client.post("/v1/sample-account").then(enter) });

  if (discovery.isSuccess)
    return <Connect email={email} found={discovery.data} onBack={discovery.reset} onAdded={enter} />;
  return (
    <Landing
      title={isFirst ? "Welcome to letterd" : "Add an account"}
      lead="Add your mail account. Its mail stays on its server, and letterd keeps a copy on this machine."
    >
      <Form onSubmit={discovery.mutate}>
        <TextField
          label="Email address"
          type="email"
          placeholder="you@example.org"
          autoComplete="email"
          required
          autoFocus
          value={email}
          onChange={setEmail}
        />
        <ErrorNotice error={discovery.error ?? sample.error} />
        <Button type="submit" variant="primary" busy={discovery.isPending}>
          {discovery.isPending ? "Looking for your servers" : "Continue"}
        </Button>
      </Form>
      {isFirst ? (
        <>
          <p className="divider">or</p>
          <Button busy={sample.isPending} onClick={() => sample.mutate()}>
            Try it with sample mail
          </Button>
        </>
      ) : (
        <Link href="/inbox" className="button quiet">
          Cancel
        </Link>
      )}
    </Landing>
  );
}
