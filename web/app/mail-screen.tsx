import { MailOpen, X } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useCommands } from "../commands/bindings.ts";
import { CommandButton, Keys } from "../commands/controls.tsx";
import { ComposerPane } from "../compose/composer.tsx";
import { answerLatest } from "../compose/start.ts";
import { ConversationList } from "../list/conversation-list.tsx";
import { marksOf } from "../list/row.tsx";
import { SearchBox } from "../list/search-box.tsx";
import { useCursor } from "../list/use-cursor.ts";
import { useRows } from "../list/use-rows.ts";
import { ViewHeading } from "../list/view-heading.tsx";
import { prefetchDetail } from "../thread/content.ts";
import { Thread } from "../thread/thread.tsx";
import { TriageButtons } from "../triage/toolbar.tsx";
import { moveToChosen, moveToRole, type Subject, setFlag, setRead, toggleChosenTag } from "../triage/triage.ts";
import { DrawerButton, Empty } from "../ui/layout.tsx";
import { replica } from "./daemon.ts";
import { type Place, show } from "./place.ts";
import { useStore } from "./store.ts";
import { useTags } from "./use-tags.ts";

const NO_THREAD = { subscribe: () => () => {}, getSnapshot: () => null };

export function MailScreen({ place }: { place: Place }): ReactNode {
  const { view, conversationId, draftKey } = place;
  const rows = useRows(view);
  const cursor = useCursor(place, rows);
  const tags = useTags();
  const asked = useStore(
    useMemo(() => (conversationId ? replica.conversation(conversationId) : NO_THREAD), [conversationId]),
  );
  const rowOf = (id: string | undefined) => rows.items.find((row) => row.conversationId === id);
  const openRow = rowOf(conversationId);
  // A row of one message is its whole conversation, which can then show before the daemon has answered.
  const thread = asked?.loading && openRow?.messageCount === 1 ? { ...asked, items: [openRow.latest] } : asked;

  // The open conversation's text is asked for along with its messages, and the next one's before it is wanted.
  const ahead = openRow ? rows.items[rows.items.indexOf(openRow) + 1] : view.kind === "search" ? undefined : cursor.row;
  useEffect(() => {
    for (const row of [openRow, ahead]) if (row) prefetchDetail(row.latest);
  }, [openRow, ahead]);

  const [first] = thread?.items ?? [];
  const opened = thread &&
    first &&
    conversationId && {
      conversationId,
      accountId: first.accountId,
      messageCount: thread.items.length,
      isUnread: false,
      keywords: thread.items.flatMap(({ keywords }) => keywords),
    };
  const selected = [...cursor.selected.values()].map((row) => rowOf(row.conversationId) ?? row);
  // Triage acts on what the user can see is chosen: the selection, else the open conversation, else the cursor's row.
  const pointed = conversationId ? openRow : cursor.moves > 0 && !draftKey ? cursor.row : undefined;
  const chosen = (selected.length > 0 ? selected : pointed ? [pointed] : []).map((row) => ({
    ...row,
    ...marksOf(row),
  }));
  const targets = selected.length === 0 && opened ? [opened] : chosen;
  const shared = [...new Set(targets[0]?.keywords)].filter((keyword) =>
    targets.every(({ keywords }) => keywords.includes(keyword)),
  );
  const isFlagged = shared.includes("$flagged");
  const subject: Subject = {
    view,
    targets,
    onLeave: () => cursor.leave(targets.map((target) => target.conversationId)),
  };
  const canTriage = targets.length > 0;
  const { row } = cursor;
  // Were "r" ignored while the conversation loads, the letters typed after it would archive and flag.
  const awaited = thread?.loading && !first && openRow;

  useCommands({
    archive: canTriage && (() => moveToRole(subject, "archive")),
    trash: canTriage && (() => moveToRole(subject, "trash")),
    junk: canTriage && (() => moveToRole(subject, "junk")),
    move: canTriage && (() => moveToChosen(subject)),
    tag: canTriage && (() => toggleChosenTag(subject, tags, shared)),
    flag: canTriage && (() => setFlag(subject, !isFlagged)),
    markRead: canTriage && (() => setRead(subject, true)),
    markUnread:
      canTriage &&
      (() => {
        if (selected.length === 0) show({});
        return setRead(subject, false);
      }),
    reply: awaited && (() => answerLatest(awaited, "reply")),
    replyAll: awaited && (() => answerLatest(awaited, "reply-all")),
    forward: awaited && (() => answerLatest(awaited, "forward")),
    next: () => cursor.step(1),
    previous: () => cursor.step(-1),
    open: row && !conversationId && !rows.isOutdated && (() => cursor.open(row)),
    back:
      (selected.length > 0 || !!(conversationId ?? draftKey)) &&
      (() => (selected.length > 0 ? cursor.select([]) : show({}))),
    select: row && (() => cursor.toggle(row, false)),
    selectAll: row && (() => cursor.select(rows.items)),
    selectNone: selected.length > 0 && (() => cursor.select([])),
  });

  const buttons = <TriageButtons isFlagged={isFlagged} isUnread={targets.some(({ isUnread }) => isUnread)} />;
  return (
    <div className="mail-screen" data-reading={(conversationId ?? draftKey) !== undefined}>
      <section className="list-pane" aria-label="Conversation list">
        <div className="bar">
          <DrawerButton />
          <SearchBox view={view} />
        </div>
        <div hidden={selected.length > 0}>
          <ViewHeading view={view} />
        </div>
        {selected.length > 0 && (
          <div className="list-heading selecting">
            <CommandButton command="selectNone" icon={X} />
            <span className="grow truncate">{selected.length} selected</span>
            {buttons}
          </div>
        )}
        <ConversationList place={place} rows={rows} cursor={cursor} />
      </section>
      <section className="reading-pane" aria-label="Reading pane">
        {thread && conversationId ? (
          <Thread
            key={conversationId}
            thread={thread}
            draftKey={draftKey}
            matchId={rows.snippets.get(conversationId)?.messageId}
            buttons={selected.length === 0 && buttons}
          />
        ) : draftKey ? (
          <ComposerPane draftKey={draftKey} />
        ) : (
          <Empty
            icon={MailOpen}
            title="No conversation is open"
            lead={
              <span className="key-hints">
                <Keys command="palette" /> for commands, <Keys command="help" /> for shortcuts
              </span>
            }
          />
        )}
      </section>
    </div>
  );
}
