import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Form, TextField } from "../ui/field.tsx";
import { Landing } from "../ui/layout.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { keepToken, linkError, token } from "./session.ts";

export function SignIn(): ReactNode {
  const [text, setText] = useState("");
  const signIn = useMutation({ mutationFn: keepToken, onSuccess: () => location.reload() });
  const error = signIn.error ?? linkError;
  return (
    <Landing
      title="Sign in to letterd"
      lead="Open the sign-in link that letterd printed in its terminal, or paste it here."
    >
      <Form onSubmit={() => signIn.mutate(text)}>
        {token && !signIn.error && <Notice tone="warning">This browser’s token has expired or was revoked.</Notice>}
        <TextField
          label="Sign-in link or token"
          hint={
            <>
              The token is also in the file <code>admin-token</code> in letterd’s data folder.
            </>
          }
          type="password"
          autoComplete="off"
          required
          autoFocus
          value={text}
          onChange={setText}
        />
        <ErrorNotice error={error} />
        <Button type="submit" variant="primary" busy={signIn.isPending}>
          Sign in
        </Button>
      </Form>
    </Landing>
  );
}
