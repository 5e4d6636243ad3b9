import { Bot, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../src/client/index.ts";
import { client } from "../app/daemon.ts";
import { mailboxById, mailboxName } from "../app/mailboxes.ts";
import { Button } from "../ui/button.tsx";
import { confirm, showDialog } from "../ui/dialog.tsx";
import { fullDate } from "../ui/format.ts";
import { Row, Section } from "../ui/layout.tsx";
import { Badge } from "../ui/notice.tsx";
import { ConnectAgent } from "./connect-agent.tsx";
import { accountName, attempt, Listing, useSetting } from "./parts.tsx";

type Token = Schemas["TokenState"];

export function useTokens(): ReturnType<typeof useSetting<{ items: Token[] }>> {
  return useSetting("tokens", () => client.get("/v1/tokens"));
}

export function reachOf({ actions, accountId, mailboxId, messageId, query, recipients, expiresAt }: Token): string {
  const mailbox = mailboxById(mailboxId ?? "");
  return [
    actions.length > 0 ? `May ${actions.join(", ")}` : "May do nothing",
    accountId ? accountName(accountId) : "all accounts",
    mailboxId && `only ${mailbox ? mailboxName(mailbox) : "a deleted folder"}`,
    messageId && "only one message",
    query && `only mail matching ${query}`,
    recipients && `sends only to ${recipients.join(", ") || "nobody"}`,
    expiresAt && `until ${fullDate(expiresAt)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

async function revoke({ id, name }: Token): Promise<void> {
  const text =
    "Its token stops working at once, along with any made from it. Mail that it has not sent yet is cancelled.";
  if (await confirm({ title: `Revoke “${name}”?`, text, action: "Revoke", danger: true }))
    attempt(client.delete("/v1/tokens/{id}", { path: { id } }));
}

export function Agents(): ReactNode {
  const connect = (
    <Button icon={Plus} onClick={() => showDialog((close) => <ConnectAgent close={close} />)}>
      Connect an agent
    </Button>
  );
  return (
    <Section
      title="Agents and scripts"
      lead="Each has a token of its own. letterd holds it to what you allow, whatever a message tells it."
      actions={connect}
    >
      <Listing
        query={useTokens()}
        empty={{
          icon: Bot,
          title: "Nothing is connected",
          lead: "Give an AI agent or a script as much of your mail as it needs, and no more.",
        }}
      >
        {(token) => (
          <Row
            key={token.id}
            title={
              <>
                {token.name}{" "}
                {token.expiresAt && Date.parse(token.expiresAt) < Date.now() && <Badge tone="warning">Expired</Badge>}
              </>
            }
            detail={reachOf(token)}
            actions={
              <>
                <Link href={`/agents/${token.id}`} className="button plain" aria-label={`Activity of ${token.name}`}>
                  Activity
                </Link>
                <Button variant="danger" aria-label={`Revoke ${token.name}`} onClick={() => revoke(token)}>
                  Revoke
                </Button>
              </>
            }
          />
        )}
      </Listing>
    </Section>
  );
}
