import { ImageOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { prefer, preferences } from "../app/preferences.ts";
import { useStore } from "../app/store.ts";
import { writeTo } from "../compose/start.ts";
import { Button } from "../ui/button.tsx";
import { nameOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Attachments } from "./attachments.tsx";
import { type Detail, isShownIn, readAttachment } from "./content.ts";
import { MailFrame } from "./mail-frame.tsx";
import { TextBody } from "./text-body.tsx";

export function senderOf({ from }: Pick<Detail, "from">): string {
  return from?.email.toLowerCase() ?? "";
}

export function MessageBody({ detail, isJunk }: { detail: Detail; isJunk: boolean }): ReactNode {
  const { body, attachments, subject, accountId } = detail;
  const { trustedSenders } = useStore(preferences);
  const [hasAgreed, setAgreed] = useState(false);
  const sender = senderOf(detail);
  const hasRemote = body.html?.includes(" data-remote-src=") ?? false;
  // Anyone can put a trusted address in From, and junk often does.
  const loadsRemote = hasRemote && (hasAgreed || (!isJunk && trustedSenders.includes(sender)));
  const inline = attachments.filter(({ contentId }) => isShownIn(body.html, contentId));
  const foldsQuote = !/^\s*(fwd?|wg|tr)\s*:/i.test(subject);
  return (
    <div className="message-body stack">
      {hasRemote && !loadsRemote && (
        <Notice
          icon={ImageOff}
          actions={
            <>
              <Button onClick={() => setAgreed(true)}>Show images</Button>
              {sender && !isJunk && (
                <Button variant="quiet" onClick={() => prefer({ trustedSenders: [...trustedSenders, sender] })}>
                  Always for this sender
                </Button>
              )}
            </>
          }
        >
          Remote images are hidden.
        </Notice>
      )}
      {body.html === null ? (
        <TextBody text={body.text} foldsQuote={foldsQuote} />
      ) : (
        <MailFrame
          html={body.html}
          title={`Message from ${nameOf(detail.from)}`}
          inlineImages={new Map(inline.map((part) => [part.contentId ?? "", () => readAttachment(detail, part)]))}
          foldsQuote={foldsQuote}
          loadsRemote={loadsRemote}
          onMailto={(url) => writeTo(url, accountId)}
        />
      )}
      <Attachments message={detail} attachments={attachments.filter((part) => !inline.includes(part))} />
    </div>
  );
}
