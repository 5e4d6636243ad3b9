import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { counted } from "../../src/model/amounts.ts";
import { client, useReplica } from "../app/daemon.ts";
import { type Mailbox, mailboxTree } from "../app/mailboxes.ts";
import { nameOf, subjectOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";

/** The mailboxes of one account or, where `accountId` is empty, of all. */
export function MailboxOptions({
  accountId,
  keep = () => true,
}: {
  accountId: string;
  keep?: (mailbox: Mailbox) => boolean;
}): ReactNode {
  const mailboxes = useReplica("mailboxes");
  return useReplica("accounts")
    .filter(({ id }) => id === (accountId || id))
    .map((account) => (
      <optgroup key={account.id} label={account.name}>
        {mailboxTree(mailboxes, account.id)
          .filter((mailbox) => mailbox.holdsMail && keep(mailbox))
          .map(({ id, path }) => (
            <option key={id} value={id}>
              {path}
            </option>
          ))}
      </optgroup>
    ));
}

/** The existing mail that a search finds, as it is typed. */
export function Matches({ q, accountId }: { q: string; accountId: string }): ReactNode {
  const query = { q, accountId: accountId || undefined, limit: 3, total: true };
  const isBlank = q.trim() === "";
  const { data, error } = useQuery({
    queryKey: ["matches", query],
    queryFn: ({ signal }) => client.get("/v1/search", { query, signal }),
    enabled: !isBlank,
    placeholderData: keepPreviousData,
  });
  if (error) return <Notice tone="warning">{error.message}</Notice>;
  if (isBlank || !data) return null;
  return (
    <div className="matches">
      <b>Matches {counted(data.total ?? 0, "message")} now</b>
      {data.items.map((message) => (
        <p key={message.id} className="truncate muted">
          {nameOf(message.from)}: {subjectOf(message)}
        </p>
      ))}
    </div>
  );
}
