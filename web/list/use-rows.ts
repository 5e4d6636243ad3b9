/**
 * The rows of a view. Only a window of them is held, however far the user scrolls: it starts at a multiple of `STEP`,
 * and of what lies above it only the cursors are kept.
 */
import { useEffect, useMemo, useRef, useState } from "react";
import type { ListQuery, ListState, Schemas } from "../../src/client/index.ts";
import { client, replica } from "../app/daemon.ts";
import type { View } from "../app/place.ts";
import { useStore } from "../app/store.ts";
import { leaving } from "../triage/leaving.ts";
import { asTyped } from "./search-text.ts";

export type Conversation = Schemas["ConversationEnvelope"];

export type Rows = Pick<
  ListState<Conversation>,
  "items" | "snippets" | "placedAt" | "hasMore" | "complete" | "error"
> & {
  /** How many rows lie above `items`. */
  readonly offset: number;
  readonly isLoading: boolean;
  /** The rows answer another question than the view's, whose own answer has not come yet. */
  readonly isOutdated: boolean;
  /** Call with the rows in sight whenever they change. */
  readonly follow: (first: number, last: number) => void;
};

const FIRST_PAGE = 30;
const STEP = 100;
const SPAN = 2 * STEP;
const MARGIN = 10;

function queryOf(view: View): ListQuery {
  if (view.kind === "search") return { q: asTyped(view.q), snippets: true };
  return view.kind === "smart" ? { smartMailboxId: view.id } : { mailboxId: view.id };
}

export function useRows(view: View): Rows {
  const question = JSON.stringify(queryOf(view));
  const start = useMemo(() => ({ question, cursors: [] as string[], limit: FIRST_PAGE }), [question]);
  const [moved, setMoved] = useState({ from: start, to: start });
  const frame = moved.from === start ? moved.to : start;
  const query = useMemo(
    (): ListQuery => ({ ...JSON.parse(frame.question), cursor: frame.cursors.at(-1), limit: frame.limit }),
    [frame],
  );
  const state = useStore(useMemo(() => replica.conversationList(query), [query]));

  // Earlier rows stay up while the window moves, and while a search is being typed.
  const kept = useRef({ state, frame, kind: view.kind });
  const mayKeep =
    kept.current.frame.question === question || (view.kind === "search" && kept.current.kind === "search");
  if (!mayKeep || !(state.loading || (state.error && view.kind === "search")))
    kept.current = { state, frame, kind: view.kind };
  const shown = kept.current;

  const gone = useStore(leaving);
  const items = useMemo(() => {
    const hidden = gone.filter((entry) => entry.view === JSON.stringify(view));
    return shown.state.items.filter(({ conversationId }) => !hidden.some(({ ids }) => ids.has(conversationId)));
  }, [shown.state.items, gone, view]);
  useEffect(() => {
    if (!state.stale && gone.some(({ isApplied }) => isApplied))
      leaving.set(gone.filter(({ isApplied }) => !isApplied));
  }, [state.stale, gone]);

  const advancing = useRef<object>(null);
  const offset = shown.frame.cursors.length * STEP;
  const follow = (first: number, last: number): void => {
    if (shown.frame !== frame || advancing.current === frame) return;
    const moveTo = (cursors: string[]): void => setMoved({ from: start, to: { question, cursors, limit: SPAN } });
    if (offset > 0 && first < offset + MARGIN)
      moveTo(frame.cursors.slice(0, Math.max(0, Math.floor((first - 2 * MARGIN) / STEP))));
    else if (!state.hasMore) return;
    else if (frame.limit < SPAN) {
      if (last + MARGIN >= items.length) moveTo([]);
    } else if (first >= offset + STEP + 3 * MARGIN) {
      advancing.current = frame;
      client
        .get("/v1/conversations", { query: { ...query, limit: STEP, snippets: false } })
        .then(
          ({ nextCursor }) => nextCursor && moveTo([...frame.cursors, nextCursor]),
          // The next scroll tries again.
          () => {},
        )
        .finally(() => {
          advancing.current = null;
        });
    }
  };

  const { snippets, placedAt, hasMore, complete, loading } = shown.state;
  const isOutdated = shown.frame.question !== question;
  return {
    items,
    snippets,
    placedAt,
    hasMore,
    complete,
    offset,
    follow,
    isOutdated,
    error: state.error,
    isLoading: loading,
  };
}
