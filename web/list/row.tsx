import { Check, Flag, Paperclip } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Schemas } from "../../src/client/index.ts";
import { prefetchDetail } from "../thread/content.ts";
import { Avatar } from "../ui/avatar.tsx";
import { nameOf, shortDate, subjectOf } from "../ui/format.ts";
import { Badge } from "../ui/notice.tsx";
import { tagsOf } from "./search-text.ts";
import type { Conversation } from "./use-rows.ts";

type Props = {
  row: Conversation;
  snippet: Schemas["Snippet"] | undefined;
  /** Not the time of the latest message, which may be a reply or draft that does not move the row. */
  placedAt: string;
  href: string;
  top: number;
  ownAddress: string | undefined;
  isOpen: boolean;
  isAtCursor: boolean;
  isSelected: boolean;
  onOpen(row: Conversation): void;
  onSelect(row: Conversation, isRange: boolean): void;
};

/** For one message, the replica's copy of it is ahead of the envelope's sums. */
export function marksOf({ messageCount, unreadCount, keywords, latest }: Conversation): {
  isUnread: boolean;
  keywords: readonly string[];
} {
  if (messageCount === 1) return { isUnread: !latest.keywords.includes("$seen"), keywords: latest.keywords };
  return { isUnread: unreadCount > 0, keywords: [...new Set([...keywords, ...latest.keywords])] };
}

export const Row = memo(function Row({
  row,
  snippet,
  placedAt,
  href,
  top,
  ownAddress,
  onOpen,
  onSelect,
  ...is
}: Props): ReactNode {
  const { latest, participants, messageCount } = row;
  const { isUnread, keywords } = marksOf(row);
  const isOwn = ({ email }: Schemas["Address"]): boolean => email.toLowerCase() === ownAddress?.toLowerCase();
  const others = participants.filter((person) => !isOwn(person));
  const shortName = (person: Schemas["Address"]): string =>
    isOwn(person) ? "me" : participants.length > 1 ? nameOf(person).replace(/[\s,@].*/, "") : nameOf(person);
  const isOutgoing = others.length === 0 && latest.to.length > 0;
  const people = isOutgoing ? `To ${latest.to.map(nameOf).join(", ")}` : participants.map(shortName).join(", ");
  return (
    <li
      className="row"
      style={{ top }}
      data-id={row.conversationId}
      data-unread={isUnread || undefined}
      data-cursor={is.isAtCursor || undefined}
    >
      <label className="row-select">
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={`Select ${subjectOf(row)}`}
          checked={is.isSelected}
          onChange={({ nativeEvent }) => onSelect(row, (nativeEvent as MouseEvent).shiftKey)}
        />
        <Avatar
          person={
            isOutgoing
              ? (latest.to[0] ?? null)
              : latest.from && isOwn(latest.from)
                ? (others.at(-1) ?? latest.from)
                : latest.from
          }
        />
        <Check />
      </label>
      <a
        href={href}
        aria-current={is.isOpen}
        draggable={false}
        onPointerDown={() => prefetchDetail(latest)}
        onClick={(event) => {
          if (event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          if (event.shiftKey) onSelect(row, true);
          else onOpen(row);
        }}
      >
        <span className="row-line">
          {isUnread && <span className="visually-hidden">Unread</span>}
          <span className="row-people truncate">{people || nameOf(null)}</span>
          {messageCount > 1 && <span className="row-count">{messageCount}</span>}
          {keywords.includes("$draft") && <span className="row-draft">Draft</span>}
          <span className="grow" />
          {latest.hasAttachment && <Paperclip role="img" aria-label="Has an attachment" />}
          {keywords.includes("$flagged") && <Flag role="img" aria-label="Flagged" className="flag" />}
          <time dateTime={placedAt}>{shortDate(placedAt)}</time>
        </span>
        <span className="row-line">
          <span className="row-subject grow truncate">
            {snippet?.subject.some(({ match }) => match) ? <Marked segments={snippet.subject} /> : subjectOf(row)}
          </span>
          {tagsOf(keywords)
            .slice(0, 2)
            .map((tag) => (
              <Badge key={tag}>{tag}</Badge>
            ))}
        </span>
        <span className="row-preview truncate">
          {snippet ? <Marked segments={fromFirstMatch(snippet.body)} /> : latest.preview}
        </span>
      </a>
    </li>
  );
});

type Segments = Schemas["Snippet"]["body"];

/** A row has room for one line, which must reach the match. */
function fromFirstMatch([first, ...rest]: Segments): Segments {
  if (!first) return [];
  if (first.match || rest.length === 0 || first.text.length < 24) return [first, ...rest];
  return [{ text: `…${first.text.slice(-20).replace(/^\S*\s|^[\udc00-\udfff]/, "")}`, match: false }, ...rest];
}

function Marked({ segments }: { segments: Segments }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: segments have no identity but their place
  return segments.map(({ text, match }, index) => (match ? <mark key={index}>{text}</mark> : text));
}
