import { Pause, Play, Plus, Trash2, Webhook as WebhookIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { counted } from "../../src/model/amounts.ts";
import { client } from "../app/daemon.ts";
import { FormDialog } from "../ui/ask.tsx";
import { Button } from "../ui/button.tsx";
import { confirm, showDialog } from "../ui/dialog.tsx";
import { Select, TextField } from "../ui/field.tsx";
import { fullDate } from "../ui/format.ts";
import { Row, Section } from "../ui/layout.tsx";
import { Menu } from "../ui/menu.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { Matches } from "./mail-fields.tsx";
import { AccountSelect, attempt, changed, Listing, Suspended, useFields, useSetting } from "./parts.tsx";
import { showSecrets } from "./secrets.tsx";

type Webhook = Schemas["WebhookState"];
type Events = Pick<Webhook["filter"], "topic" | "cause">;

const EVENTS: Record<string, Events> = {
  "New mail": { cause: ["arrival"] },
  "Every change to a message": { topic: ["message.changed"] },
  "Commands and sends that have settled": { topic: ["mutation.settled"] },
  "Changes to accounts": { topic: ["account.changed"] },
  "Every event": {},
};

/** A filter that was made through the API may be none of the choices, and is then named by its fields. */
function nameOfEvents({ topic = [], cause = [] }: Events): string {
  const spell = (events: Events): string => [...(events.topic ?? []), ...(events.cause ?? [])].join(", ");
  const spelled = spell({ topic, cause });
  return Object.entries(EVENTS).find(([, events]) => spell(events) === spelled)?.[0] ?? spelled;
}

function edit(webhook?: Webhook): Promise<void> {
  return showDialog((close) => <EditWebhook webhook={webhook} close={close} />);
}

export function Webhooks(): ReactNode {
  const query = useSetting("webhooks", () => client.get("/v1/webhooks"));
  return (
    <Section
      title="Webhooks"
      lead="Signed events, posted to your own server in order and at least once."
      actions={
        <Button icon={Plus} onClick={() => edit()}>
          Add a webhook
        </Button>
      }
    >
      <Listing
        query={query}
        empty={{
          icon: WebhookIcon,
          title: "No webhooks yet",
          lead: "Let another program know when mail arrives or changes.",
        }}
      >
        {(webhook) => <WebhookRow key={webhook.id} webhook={webhook} />}
      </Listing>
    </Section>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }): ReactNode {
  const { id, name, url, filter, enabled, queued, lastDeliveredAt, failure } = webhook;
  const path = { id };
  const enable = (value: boolean): void =>
    attempt(client.patch("/v1/webhooks/{id}", { path, body: { enabled: value } }));
  const skip = async (): Promise<void> => {
    if (
      await confirm({
        title: "Skip this event?",
        text: "It will never be delivered, and those behind it will go.",
        action: "Skip",
        danger: true,
      })
    )
      attempt(client.post("/v1/webhooks/{id}/skip", { path }));
  };
  const remove = async (): Promise<void> => {
    if (
      await confirm({
        title: `Delete “${name}”?`,
        text: "The events that are waiting go with it.",
        action: "Delete",
        danger: true,
      })
    )
      attempt(client.delete("/v1/webhooks/{id}", { path }));
  };
  const facts = [
    nameOfEvents(filter),
    filter.query,
    queued > 0 && `${counted(queued, "event")} waiting`,
    lastDeliveredAt ? `Last delivered on ${fullDate(lastDeliveredAt)}` : "Nothing delivered yet",
  ];
  return (
    <Row
      title={
        <>
          {name} {!enabled && <Badge>Paused</Badge>}
        </>
      }
      detail={
        <>
          <p>
            <code>{url}</code>
          </p>
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </>
      }
      actions={
        <>
          <Button aria-label={`Edit ${name}`} onClick={() => edit(webhook)}>
            Edit
          </Button>
          <Menu
            label={`More for ${name}`}
            items={[
              { label: enabled ? "Pause" : "Resume", icon: enabled ? Pause : Play, run: () => enable(!enabled) },
              { label: "Delete", icon: Trash2, run: remove },
            ]}
          />
        </>
      }
    >
      <Suspended reason={webhook.suspended} onResume={() => enable(true)} />
      {failure && (
        <Notice
          tone="warning"
          actions={
            <>
              {enabled && (
                <Button onClick={() => attempt(client.post("/v1/webhooks/{id}/retry", { path }))}>Retry now</Button>
              )}
              <Button onClick={skip}>Skip this event</Button>
            </>
          }
        >
          {failure.message} Tried {counted(failure.attempts, "time")}
          {enabled && `; next on ${fullDate(failure.retryAt)}`}.
        </Notice>
      )}
    </Row>
  );
}

function EditWebhook({ webhook, close }: { webhook?: Webhook; close: () => void }): ReactNode {
  const { accountId = "", query = "", ...own } = webhook?.filter ?? { cause: ["arrival" as const] };
  const choices = { ...EVENTS, [nameOfEvents(own)]: own };
  const [values, field] = useFields({
    name: webhook?.name ?? "",
    url: webhook?.url ?? "",
    events: nameOfEvents(own),
    accountId,
    query,
  });
  const events = choices[values.events] ?? {};
  const isAboutMail = events.topic?.includes("message.changed") ?? true;
  const submit = async (): Promise<void> => {
    const filter = {
      ...events,
      accountId: values.accountId || undefined,
      query: (isAboutMail && values.query.trim()) || undefined,
    };
    const body = { name: values.name.trim() || undefined, url: values.url, filter };
    if (webhook) return void (await changed(client.patch("/v1/webhooks/{id}", { path: { id: webhook.id }, body })));
    const { secret } = await changed(client.post("/v1/webhooks", { body }));
    showSecrets("Webhook added", "Check each request with this secret and any Standard Webhooks library.", {
      "Signing secret": secret,
    });
  };
  return (
    <FormDialog title={webhook ? "Edit the webhook" : "Add a webhook"} action="Save" submit={submit} close={close}>
      <TextField
        label="URL"
        hint="HTTPS, or HTTP to this machine."
        type="url"
        placeholder="https://hooks.example.org/mail"
        required
        {...field("url")}
      />
      <div className="pair">
        <TextField label="Name" placeholder="Optional" {...field("name")} />
        <AccountSelect {...field("accountId")} />
      </div>
      <Select label="Events" {...field("events")}>
        {Object.keys(choices).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      {isAboutMail && (
        <TextField
          label="Only mail that matches"
          placeholder="Optional, such as has:attachment"
          spellCheck={false}
          {...field("query")}
        />
      )}
      {isAboutMail && <Matches q={values.query} accountId={values.accountId} />}
    </FormDialog>
  );
}
