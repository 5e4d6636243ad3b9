import "./thread.css";
import { ArrowLeft, ChevronDown, ChevronUp, Forward, MailX, Reply, ReplyAll } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import type { ListState } from "../../src/client/index.ts";
import { counted } from "../../src/model/amounts.ts";
import { hasCode } from "../../src/model/errors.ts";
import { show } from "../app/place.ts";
import { runCommand, useCommands } from "../commands/bindings.ts";
import { CommandButton } from "../commands/controls.tsx";
import { Composer } from "../compose/composer.tsx";
import { useDraftId } from "../compose/sessions.ts";
import { answer, editDraft } from "../compose/start.ts";
import { tagsOf } from "../list/search-text.ts";
import { carryOut } from "../triage/carry-out.ts";
import { keywordPlan, type Message } from "../triage/plan.ts";
import { Button } from "../ui/button.tsx";
import { subjectOf } from "../ui/format.ts";
import { Empty, Loading } from "../ui/layout.tsx";
import { Badge } from "../ui/notice.tsx";
import { toastError } from "../ui/toast.tsx";
import { FoldedMessage, isDraft, OpenMessage } from "./message-card.tsx";

type Props = {
  thread: ListState<Message>;
  draftKey: string | undefined;
  matchId: string | undefined;
  buttons: ReactNode;
};

/** A long conversation shows its first message and its latest ones, and more of those between on request. */
const FIRST_SHOWN = 4;
const MORE_SHOWN = 50;
const MAX_OPENED = 20;

export function Thread({ thread: { items, error }, draftKey, matchId, buttons }: Props): ReactNode {
  const editedId = useDraftId(draftKey);
  const messages = items.filter(({ id }) => id !== editedId);
  const [first] = messages;
  const latest = messages.findLast((message) => !isDraft(message));
  const wereUnread = useMarkRead(items);
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [tailLength, setTailLength] = useState(FIRST_SHOWN);
  const fresh = messages.filter(({ id }) => wereUnread.has(id)).slice(-MAX_OPENED);
  // What has been open stays so when a later message comes.
  const [opened] = useState(new Set<string | undefined>());
  for (const id of [latest?.id, matchId, ...fresh.map(({ id }) => id)]) opened.add(id);
  const isOpen = (message: Message): boolean => toggled.get(message.id) ?? (opened.has(message.id) || isDraft(message));
  const isListed = (message: Message, index: number): boolean =>
    index === 0 || index >= messages.length - tailLength || messages.length <= tailLength + 2 || opened.has(message.id);
  const listed = messages.filter(isListed);

  useCommands({
    reply: latest && (() => answer(latest, "reply")),
    replyAll: latest && (() => answer(latest, "reply-all")),
    forward: latest && (() => answer(latest, "forward")),
    expandAll: messages.length > 1 && (() => setToggled(new Map(listed.map(({ id }) => [id, true])))),
  });

  const scroller = useRef<HTMLDivElement>(null);
  const isLoaded = first !== undefined;
  useLayoutEffect(() => {
    // So that Space and the arrows scroll the mail.
    if (!document.activeElement?.matches("input[type=search], .composer *"))
      scroller.current?.focus({ preventScroll: true });
  }, []);

  return (
    <>
      <div className="bar">
        <CommandButton command="back" icon={ArrowLeft} className="narrow-only" />
        {isLoaded && buttons}
        <span className="grow" />
        <CommandButton command="previous" icon={ChevronUp} className="wide-only" />
        <CommandButton command="next" icon={ChevronDown} className="wide-only" />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={scroller} className="thread-scroller" tabIndex={0}>
        <div className="thread">
          {first && (
            <h2 className="thread-subject" dir="auto">
              <span>{subjectOf(first)}</span>
              {tagsOf([...new Set(items.flatMap(({ keywords }) => keywords))]).map((tag) => (
                <Badge key={tag}>{tag}</Badge>
              ))}
            </h2>
          )}
          {!first && !draftKey && (error ? <Gone error={error} /> : <Loading />)}
          {listed.map((message, index) => {
            const toggle = (): void => setToggled(new Map(toggled).set(message.id, !isOpen(message)));
            return [
              index === 1 && listed.length < messages.length && (
                <button
                  key="more"
                  type="button"
                  className="thread-more"
                  onClick={() => setTailLength(tailLength + MORE_SHOWN)}
                >
                  {counted(messages.length - listed.length, "earlier message")}
                </button>
              ),
              isOpen(message) ? (
                <OpenMessage
                  key={message.id}
                  message={message}
                  onToggle={toggle}
                  onEdit={() => editDraft(message, items.length > 1)}
                />
              ) : (
                <FoldedMessage key={message.id} message={message} onToggle={toggle} />
              ),
            ];
          })}
          {draftKey ? (
            <Composer key={draftKey} draftKey={draftKey} />
          ) : (
            latest && (
              <div className="cluster thread-answers">
                <Button icon={Reply} onClick={() => runCommand("reply")}>
                  Reply
                </Button>
                {latest.to.length + latest.cc.length > 1 && (
                  <Button icon={ReplyAll} onClick={() => runCommand("replyAll")}>
                    Reply to all
                  </Button>
                )}
                <Button icon={Forward} onClick={() => runCommand("forward")}>
                  Forward
                </Button>
              </div>
            )
          )}
        </div>
      </div>
    </>
  );
}

function Gone({ error }: { error: Error }): ReactNode {
  const lead = hasCode(error, "not_found") ? "It was deleted, or has become part of another." : error.message;
  return (
    <Empty
      icon={MailX}
      title="This conversation is not here"
      lead={lead}
      actions={<Button onClick={() => show({})}>Back to the list</Button>}
    />
  );
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Marks each message as read once, when it is first in sight. Gives the ids of those that were unread. */
function useMarkRead(messages: readonly Message[]): ReadonlySet<string> {
  const isInSight = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const [{ met, unread, waiting }] = useState({
    met: new Set<string>(),
    unread: new Set<string>(),
    waiting: [] as Message[],
  });
  for (const message of messages) {
    if (!met.has(message.id) && !message.keywords.includes("$seen")) {
      unread.add(message.id);
      waiting.push(message);
    }
    met.add(message.id);
  }
  useEffect(() => {
    if (isInSight && waiting.length > 0)
      carryOut(keywordPlan(waiting.splice(0), "$seen", true).forward).catch(toastError);
  });
  return unread;
}
