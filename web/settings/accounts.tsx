import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Schemas } from "../../src/client/index.ts";
import { useReplica } from "../app/daemon.ts";
import { statusText } from "../sidebar/account-status.tsx";
import { Row, Rows, Section } from "../ui/layout.tsx";
import { Badge } from "../ui/notice.tsx";

const KINDS = { imap: "IMAP", jmap: "JMAP", local: "On this machine only" };

export function summaryOf({ email, provider }: Schemas["AccountState"]): string {
  return `${email} · ${KINDS[provider.kind]}`;
}

export function StatusBadge({ account: { status } }: { account: Schemas["AccountState"] }): ReactNode {
  const text = statusText(status);
  return <Badge tone={status.error ? "warning" : text ? "neutral" : "success"}>{text || "Up to date"}</Badge>;
}

export function Accounts(): ReactNode {
  const add = (
    <Link href="~/add-account" className="button plain">
      <Plus /> Add an account
    </Link>
  );
  return (
    <Section title="Accounts" lead="The mail that letterd keeps in sync." actions={add}>
      <Rows>
        {useReplica("accounts").map((account) => (
          <Row
            key={account.id}
            title={account.name}
            detail={summaryOf(account)}
            actions={
              <>
                <StatusBadge account={account} />
                <Link href={`/accounts/${account.id}`} className="button plain" aria-label={`Manage ${account.name}`}>
                  Manage
                </Link>
              </>
            }
          />
        ))}
      </Rows>
    </Section>
  );
}
