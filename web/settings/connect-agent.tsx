import { type ReactNode, useState } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { client } from "../app/daemon.ts";
import { mailboxById } from "../app/mailboxes.ts";
import { FormDialog } from "../ui/ask.tsx";
import { Checkbox, Select, TextField } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { MailboxOptions } from "./mail-fields.tsx";
import { AccountSelect, changed, commaList, useFields } from "./parts.tsx";
import { showSecrets } from "./secrets.tsx";

type Action = Schemas["TokenState"]["actions"][number];

/** `manage` is left out: it is for the owner, who can give it on the command line. */
const ACTIONS: [Action, string][] = [
  ["read", "Read and search"],
  ["draft", "Write drafts"],
  ["tag", "Tag, flag, mark read"],
  ["move", "Move and archive"],
  ["delete", "Delete"],
  ["send", "Send"],
];
const LIFETIMES = {
  "1": "After a day",
  "7": "After a week",
  "30": "After 30 days",
  "365": "After a year",
  never: "Never",
};

export function ConnectAgent({ close }: { close: () => void }): ReactNode {
  const [actions, setActions] = useState<Action[]>(["read", "draft"]);
  const [values, field] = useFields({ name: "", accountId: "", mailboxId: "", query: "", recipients: "", days: "30" });
  const { name, accountId, mailboxId, query, days } = values;
  const maySend = actions.includes("send");
  const recipients = commaList(values.recipients);
  const submit = async (): Promise<void> => {
    const body = {
      name,
      actions,
      accountId: mailboxById(mailboxId)?.accountId ?? (accountId || undefined),
      mailboxId: mailboxId || undefined,
      query: query.trim() || undefined,
      recipients: maySend && recipients.length > 0 ? recipients : undefined,
      expiresAt: days === "never" ? undefined : new Date(Date.now() + Number(days) * 86_400_000).toISOString(),
    };
    const { token } = await changed(client.post("/v1/tokens", { body }));
    const letterd = { type: "http", url: `${location.origin}/mcp`, headers: { Authorization: `Bearer ${token}` } };
    showSecrets(
      `${name} can connect`,
      "Paste the configuration into the agent’s MCP settings, or give a script the token.",
      {
        "MCP configuration": JSON.stringify({ mcpServers: { letterd } }, null, 2),
        Token: token,
      },
    );
  };
  return (
    <FormDialog title="Connect an agent" action="Make the token" submit={submit} close={close}>
      <div className="pair">
        <TextField label="Name" placeholder="My assistant" required {...field("name")} />
        <Select label="Access ends" {...field("days")}>
          {Object.entries(LIFETIMES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </div>
      <fieldset className="pair">
        <legend>What it may do</legend>
        {ACTIONS.map(([action, label]) => (
          <Checkbox
            key={action}
            label={label}
            value={actions.includes(action)}
            onChange={(isOn) => setActions(isOn ? [...actions, action] : actions.filter((other) => other !== action))}
          />
        ))}
      </fieldset>
      {maySend && <TextField label="Only to" placeholder="kim@example.org, @example.com" {...field("recipients")} />}
      {maySend && recipients.length === 0 && (
        <Notice tone="warning">
          A message could talk the agent into sending your mail to anyone. Limit whom it may write to.
        </Notice>
      )}
      <fieldset className="pair">
        <legend>What it may see</legend>
        <AccountSelect
          value={accountId}
          onChange={(id) => {
            field("accountId").onChange(id);
            field("mailboxId").onChange("");
          }}
        />
        <Select label="Mailbox" {...field("mailboxId")}>
          <option value="">All mailboxes</option>
          <MailboxOptions accountId={accountId} />
        </Select>
      </fieldset>
      <TextField
        label="Only mail that matches"
        placeholder="Optional, such as newer:30d -tag:private"
        spellCheck={false}
        {...field("query")}
      />
    </FormDialog>
  );
}
