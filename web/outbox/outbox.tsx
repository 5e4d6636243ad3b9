import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { counted } from "../../src/model/amounts.ts";
import { client, useReplica } from "../app/daemon.ts";
import { INBOX, pathOf } from "../app/place.ts";
import { prefer, preferences } from "../app/preferences.ts";
import { allRecipients } from "../compose/draft.ts";
import { keyOf } from "../compose/session.ts";
import { useKeptDrafts } from "../compose/sessions.ts";
import { readDetail } from "../thread/content.ts";
import { Button } from "../ui/button.tsx";
import { confirm } from "../ui/dialog.tsx";
import { nameOf, subjectOf } from "../ui/format.ts";
import { Empty, Page, Row, Rows, Section } from "../ui/layout.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { type Outgoing, outcomeId, sendStatus, useOutbox } from "./use-outbox.ts";

const MAX_DISMISSED = 1000;
const CHANGES: Record<string, string> = {
  keywords: "Changing flags or tags",
  move: "Moving mail",
  mailboxes: "Copying mail",
  destroy: "Deleting mail",
  append: "Adding mail",
  draft: "Storing a draft on the server",
  mailbox: "Changing a folder",
};

export function Outbox(): ReactNode {
  const { send: sends = [], other: changes = [] } = Object.groupBy(useOutbox(), ({ kind }) =>
    kind === "send" ? "send" : "other",
  );
  const kept = useKeptDrafts();
  return (
    <Page title="Outbox">
      {sends.length + changes.length + kept.length === 0 && (
        <Empty
          icon={CircleCheck}
          title="Nothing is waiting"
          lead="Scheduled mail, and anything that did not go through, shows here."
        />
      )}
      {sends.length > 0 && (
        <Section title="Mail">
          <Rows>
            {sends.map((item) => (
              <Send key={outcomeId(item)} item={item} />
            ))}
          </Rows>
        </Section>
      )}
      {kept.length > 0 && (
        <Section title="Unsaved drafts" lead="Only this browser has these. Opening one saves it.">
          <Rows>
            {kept.map(([key, { draft }]) => (
              <Row
                key={key}
                title={subjectOf(draft)}
                detail={allRecipients(draft).map(nameOf).join(", ")}
                actions={
                  <Link className="button plain" href={pathOf(INBOX, undefined, key)}>
                    Open
                  </Link>
                }
              />
            ))}
          </Rows>
        </Section>
      )}
      {changes.length > 0 && (
        <Section
          title="Changes that were rolled back"
          lead="The mail server did not take these, so your mail is as it was."
        >
          <Rows>
            {changes.map((item) => (
              <Change key={outcomeId(item)} item={item} />
            ))}
          </Rows>
        </Section>
      )}
    </Page>
  );
}

function control({ accountId, clientMutationId }: Outgoing, verb: "cancel" | "retry"): Promise<unknown> {
  return client.post(`/v1/accounts/{accountId}/mutations/{clientMutationId}/${verb}`, {
    path: { accountId, clientMutationId },
  });
}

function Dismiss({ item }: { item: Outgoing }): ReactNode {
  const dismiss = (): void =>
    prefer({ dismissed: [...preferences.getSnapshot().dismissed, outcomeId(item)].slice(-MAX_DISMISSED) });
  return (
    <Button variant="quiet" onClick={dismiss}>
      Dismiss
    </Button>
  );
}

function Send({ item }: { item: Outgoing }): ReactNode {
  const { accountId, entityId, status, error, failures } = item;
  const messageId = entityId ?? "";
  const account = useReplica("accounts").find(({ id }) => id === accountId);
  const { data: message, isError } = useQuery({
    queryKey: ["outgoing", outcomeId(item)],
    queryFn: () => readDetail(accountId, messageId),
  });
  const action = useMutation({ mutationFn: (task: () => Promise<unknown>) => task() });
  const { label, tone } = sendStatus(item);

  const edit = async (): Promise<void> => {
    if (status === "pending") await control(item, "cancel");
    navigate(pathOf(INBOX, undefined, keyOf({ accountId, messageId })));
  };
  const retry = async (): Promise<void> => {
    const question = {
      title: "Send it again?",
      text: "If the first one did arrive, its recipients will get it twice.",
      action: "Send again",
      danger: true,
    };
    if (status !== "uncertain" || (await confirm(question))) await control(item, "retry");
  };
  const advice = {
    pending: account?.status.state === "auth_failed" ? "The account needs you to sign in." : "",
    failed: "It is still in Drafts.",
    uncertain: "Ask a recipient before you send it again: letterd never does so by itself.",
    confirmed: "The others got it, and trying again goes only to these.",
    cancelled: "",
  }[status];

  const button = (text: string, task: () => Promise<unknown>): ReactNode => (
    <Button disabled={action.isPending} onClick={() => action.mutate(task)}>
      {text}
    </Button>
  );
  return (
    <Row
      title={message ? subjectOf(message) : isError ? "A message that has been deleted" : "…"}
      detail={message && `To ${[...message.to, ...message.cc, ...message.bcc].map(nameOf).join(", ")}`}
      actions={
        <>
          {status !== "pending" && message && button(status === "uncertain" ? "Send again" : "Try again", retry)}
          {status === "pending" && button("Cancel and edit", edit)}
          {status === "failed" && message && button("Edit", edit)}
          {status !== "pending" && <Dismiss item={item} />}
        </>
      }
    >
      <Notice tone={tone}>
        <b>{label}.</b> {failures.length === 0 && error?.message}
        {failures.map((failure) => (
          <p key={failure.target}>
            {failure.target}: {failure.error.message}
          </p>
        ))}{" "}
        {advice}
      </Notice>
      <ErrorNotice error={action.error} />
    </Row>
  );
}

function Change({ item }: { item: Outgoing }): ReactNode {
  const { kind, error, failures } = item;
  const retry = useMutation({ mutationFn: () => control(item, "retry") });
  return (
    <Row
      title={`${CHANGES[kind.replace(/\..*/, "")] ?? kind}${failures.length > 1 ? `: ${counted(failures.length, "message")}` : ""}`}
      detail={(error ?? failures[0]?.error)?.message}
      actions={
        <>
          <Button busy={retry.isPending} onClick={() => retry.mutate()}>
            Try again
          </Button>
          <Dismiss item={item} />
        </>
      }
    >
      <ErrorNotice error={retry.error} />
    </Row>
  );
}
