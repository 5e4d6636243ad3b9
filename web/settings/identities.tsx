import { AtSign, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { addressText } from "../../src/model/mail-address.ts";
import { client } from "../app/daemon.ts";
import { FormDialog } from "../ui/ask.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { confirm, showDialog } from "../ui/dialog.tsx";
import { TextArea, TextField } from "../ui/field.tsx";
import { Row, Section } from "../ui/layout.tsx";
import { Badge } from "../ui/notice.tsx";
import { attempt, changed, Listing, useFields, useSetting } from "./parts.tsx";

type Identity = Schemas["Identity"];

const ALL = "/v1/accounts/{accountId}/identities";
const ONE = "/v1/accounts/{accountId}/identities/{identityId}";

export function Identities({ accountId }: { accountId: string }): ReactNode {
  const query = useSetting(`identities ${accountId}`, () => client.get(ALL, { path: { accountId } }));
  const edit = (identity?: Identity): Promise<void> =>
    showDialog((close) => <EditIdentity accountId={accountId} identity={identity} close={close} />);
  const remove = async ({ id: identityId, email }: Identity): Promise<void> => {
    if (
      await confirm({
        title: `Remove ${email}?`,
        text: "Mail that was sent from it stays.",
        action: "Remove",
        danger: true,
      })
    )
      attempt(client.delete(ONE, { path: { accountId, identityId } }));
  };
  return (
    <Section
      title="Identities"
      lead="The names and addresses that you write as."
      actions={
        <Button icon={Plus} onClick={() => edit()}>
          Add an identity
        </Button>
      }
    >
      <Listing query={query} empty={{ icon: AtSign, title: "No identities" }}>
        {(identity, index) => (
          <Row
            key={identity.id}
            title={addressText(identity)}
            detail={identity.signature?.replace(/\s+/g, " ").slice(0, 120) ?? "No signature"}
            actions={
              <>
                {index === 0 ? (
                  <Badge>Default</Badge>
                ) : (
                  <IconButton icon={Trash2} label={`Remove ${identity.email}`} onClick={() => remove(identity)} />
                )}
                <Button aria-label={`Edit ${identity.email}`} onClick={() => edit(identity)}>
                  Edit
                </Button>
              </>
            }
          />
        )}
      </Listing>
    </Section>
  );
}

function EditIdentity({
  accountId,
  identity,
  close,
}: {
  accountId: string;
  identity?: Identity;
  close: () => void;
}): ReactNode {
  const [{ name, email, signature }, field] = useFields({
    name: identity?.name ?? "",
    email: identity?.email ?? "",
    signature: identity?.signature ?? "",
  });
  const body = { email, name: name.trim() || null, signature: signature.trimEnd() || null };
  const submit = (): Promise<unknown> =>
    changed(
      identity
        ? client.patch(ONE, { path: { accountId, identityId: identity.id }, body })
        : client.post(ALL, { path: { accountId }, body }),
    );
  return (
    <FormDialog title={identity ? "Edit the identity" : "Add an identity"} action="Save" submit={submit} close={close}>
      <TextField label="Your name" {...field("name")} />
      <TextField
        label="Address"
        hint="Your provider decides whether you may send as it."
        inputMode="email"
        required
        {...field("email")}
      />
      <TextArea label="Signature" {...field("signature")} />
    </FormDialog>
  );
}
