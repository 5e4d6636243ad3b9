import "./list.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { CloudOff, Inbox, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { hasCode } from "../../src/model/errors.ts";
import { useIsOffline, useReplica } from "../app/daemon.ts";
import { type Place, pathOf } from "../app/place.ts";
import { Empty, Loading } from "../ui/layout.tsx";
import { Notice } from "../ui/notice.tsx";
import { Row } from "./row.tsx";
import type { Cursor } from "./use-cursor.ts";
import type { Rows } from "./use-rows.ts";

const ROW_REM = 5.125;

export function ConversationList({ place, rows, cursor }: { place: Place; rows: Rows; cursor: Cursor }): ReactNode {
  const { items, offset, hasMore, error } = rows;
  const accounts = useReplica("accounts");
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: offset + items.length + Number(hasMore),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
  });
  const inSight = virtualizer.getVirtualItems();
  useEffect(() => rows.follow(inSight[0]?.index ?? offset, inSight.at(-1)?.index ?? offset));

  const viewPath = pathOf(place.view);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another view starts at its top
  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [viewPath]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a move of the cursor may scroll, not new rows
  useLayoutEffect(() => {
    if (cursor.moves > 0 && cursor.row) virtualizer.scrollToIndex(offset + items.indexOf(cursor.row));
  }, [cursor.moves]);

  return (
    <>
      {error && (
        <Notice tone="warning">
          {error.message} {hasCode(error, "invalid_query") && String(error.details?.hint ?? "")}
        </Notice>
      )}
      <div ref={scroller} className="list-scroller" aria-busy={rows.isLoading || rows.isOutdated}>
        {offset + items.length === 0 && !hasMore && !error && (
          <NoRows isSearch={place.view.kind === "search"} rows={rows} />
        )}
        <ul aria-label="Conversations" style={{ height: virtualizer.getTotalSize() }}>
          {inSight.map(({ index, start }) => {
            const row = items[index - offset];
            if (!row) return <li key={index} className="row row-pending" style={{ top: start }} />;
            const id = row.conversationId;
            return (
              <Row
                key={id}
                row={row}
                snippet={rows.snippets.get(id)}
                placedAt={rows.placedAt.get(id) ?? row.latest.receivedAt}
                href={pathOf(place.view, id)}
                top={start}
                ownAddress={accounts.find((account) => account.id === row.accountId)?.email}
                isOpen={id === place.conversationId}
                isAtCursor={cursor.moves > 0 && row === cursor.row}
                isSelected={cursor.selected.has(id)}
                onOpen={cursor.open}
                onSelect={cursor.toggle}
              />
            );
          })}
        </ul>
      </div>
    </>
  );
}

const rowHeight = ROW_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

function NoRows({ isSearch, rows }: { isSearch: boolean; rows: Rows }): ReactNode {
  const isOffline = useIsOffline();
  const isSyncing = useReplica("accounts").some(({ status }) => status.state === "syncing");
  if (rows.isLoading)
    return isOffline ? (
      <Empty icon={CloudOff} title="Not loaded" lead="This list will load when letterd is back." />
    ) : (
      <Loading />
    );
  if (isSearch) {
    const lead = rows.complete
      ? "Add in:anywhere to look in Trash and Junk too."
      : "Older mail is still being fetched.";
    return <Empty icon={SearchX} title="No mail matches" lead={lead} />;
  }
  if (isSyncing && !rows.complete) return <Loading>Fetching your mail…</Loading>;
  return <Empty icon={Inbox} title="Nothing here" lead="You are all caught up." />;
}
