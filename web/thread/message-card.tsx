import { useQuery } from "@tanstack/react-query";
import { Code, Download, Forward, ImageOff, Paperclip, Pencil, Reply, ReplyAll } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { addressText } from "../../src/model/mail-address.ts";
import { client, useReplica } from "../app/daemon.ts";
import { prefer, preferences } from "../app/preferences.ts";
import { useStore } from "../app/store.ts";
import { useCommands } from "../commands/bindings.ts";
import { answer } from "../compose/start.ts";
import { sendStatus, useOutbox } from "../outbox/use-outbox.ts";
import type { Message } from "../triage/plan.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog, showDialog } from "../ui/dialog.tsx";
import { fullDate, nameOf, shortDate, subjectOf } from "../ui/format.ts";
import { Loading } from "../ui/layout.tsx";
import { Menu } from "../ui/menu.tsx";
import { Badge, ErrorNotice, Notice } from "../ui/notice.tsx";
import { toastError } from "../ui/toast.tsx";
import { type Detail, detailQuery, download } from "./content.ts";
import { MessageBody, senderOf } from "./message-body.tsx";
import { unsubscriberFor } from "./unsubscribe.ts";

type Props = { message: Message; onToggle: () => void };

export function isDraft({ keywords }: Message): boolean {
  return keywords.includes("$draft");
}

export function FoldedMessage({ message, onToggle }: Props): ReactNode {
  return (
    <article className="message">
      <button type="button" className="message-head" aria-expanded={false} onClick={onToggle}>
        <Avatar person={message.from} />
        <span className="grow">
          <b className="truncate">{nameOf(message.from)}</b>
          <span className="truncate muted">{message.preview}</span>
        </span>
        {message.hasAttachment && <Paperclip role="img" aria-label="Has an attachment" className="muted" />}
        <time dateTime={message.receivedAt}>{shortDate(message.receivedAt)}</time>
      </button>
    </article>
  );
}

export function OpenMessage({ message, onToggle, onEdit }: Props & { onEdit: () => void }): ReactNode {
  const { data: detail, error } = useQuery(detailQuery(message));
  const { trustedSenders } = useStore(preferences);
  const homes = useReplica("mailboxes").filter(({ id }) => message.mailboxIds.includes(id));
  const bin = homes.every(({ role }) => role === "trash" || role === "junk") ? homes[0] : undefined;
  const unsubscriber = detail && unsubscriberFor(detail);
  const unsubscribe = unsubscriber && (() => Promise.resolve(unsubscriber()).catch(toastError));
  useCommands({ unsubscribe });
  const { from, to, cc, receivedAt } = message;
  const recipients = [...to, ...cc, ...(detail?.bcc ?? [])];
  const distrust = (): void =>
    prefer({ trustedSenders: trustedSenders.filter((sender) => sender !== senderOf(message)) });

  return (
    <article className="message" data-open data-id={message.id}>
      <div className="message-head">
        <Avatar person={from} />
        <div className="grow">
          <button type="button" className="truncate" aria-expanded onClick={onToggle}>
            <b>{nameOf(from)}</b> {from?.name && <span className="muted">{from.email}</span>}
          </button>
          <button
            type="button"
            className="truncate muted"
            title="Show details"
            onClick={() => detail && showDetails(detail)}
          >
            {recipients.length > 0 ? `to ${recipients.map(nameOf).join(", ")}` : "no recipients"}
          </button>
        </div>
        {bin && <Badge tone="warning">{bin.name}</Badge>}
        <time dateTime={receivedAt} title={fullDate(receivedAt)}>
          <span className="wide-only">{fullDate(receivedAt)}</span>
          <span className="narrow-only">{shortDate(receivedAt)}</span>
        </time>
        {!isDraft(message) && (
          <div className="message-actions">
            <IconButton icon={Reply} label="Reply to this message" onClick={() => answer(message, "reply")} />
            <Menu
              label="More for this message"
              items={[
                { label: "Reply to all", icon: ReplyAll, run: () => answer(message, "reply-all") },
                { label: "Forward", icon: Forward, run: () => answer(message, "forward") },
                detail && { label: "Show details", icon: Code, run: () => showDetails(detail) },
                { label: "Download the original", icon: Download, run: () => downloadOriginal(message) },
                trustedSenders.includes(senderOf(message)) && {
                  label: "Hide this sender’s images",
                  icon: ImageOff,
                  run: distrust,
                },
              ]}
            />
          </div>
        )}
      </div>
      {isDraft(message) && <DraftNotice message={message} onEdit={onEdit} />}
      <ErrorNotice error={error} />
      {detail ? <MessageBody detail={detail} isJunk={bin?.role === "junk"} /> : !error && <Loading />}
      {unsubscribe && (
        <p className="message-foot muted">
          Sent to a mailing list.{" "}
          <button type="button" className="link" onClick={unsubscribe}>
            Unsubscribe
          </button>
        </p>
      )}
    </article>
  );
}

function DraftNotice({ message, onEdit }: { message: Message; onEdit: () => void }): ReactNode {
  const send = useOutbox().find(({ kind, entityId }) => kind === "send" && entityId === message.id);
  if (!send)
    return (
      <Notice icon={Pencil} actions={<Button onClick={onEdit}>Edit draft</Button>}>
        This is a draft.
      </Notice>
    );
  const { label, tone } = sendStatus(send);
  return (
    <Notice
      tone={tone}
      actions={
        <Link href="/outbox" className="button plain">
          Open the outbox
        </Link>
      }
    >
      {label}
    </Notice>
  );
}

async function downloadOriginal(message: Message): Promise<void> {
  const path = { accountId: message.accountId, messageId: message.id };
  const response = await client.open("/v1/accounts/{accountId}/messages/{messageId}/raw", { path });
  download(await response.blob(), `${subjectOf(message).slice(0, 100)}.eml`);
}

function showDetails({ from, replyTo, to, cc, bcc, sentAt, receivedAt, headers }: Detail): Promise<void> {
  const people = { From: from ? [from] : [], "Reply to": replyTo, To: to, Cc: cc, Bcc: bcc };
  const fields = [
    ...Object.entries(people).map(([name, list]) => [name, list.map(addressText).join(", ")]),
    ["Sent", sentAt && fullDate(sentAt)],
    ["Received", fullDate(receivedAt)],
  ].filter(([, value]) => value);
  return showDialog((close) => (
    <Dialog title="Message details" shape="wide" onClose={close}>
      <dl className="details">
        {fields.map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="preview">
        <pre>{headers.map(({ name, value }) => `${name}: ${value}`).join("\n")}</pre>
      </div>
    </Dialog>
  ));
}
