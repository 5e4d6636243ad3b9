import { useCallback, useRef, useState } from "react";
import { type Place, pathOf, show } from "../app/place.ts";
import type { Conversation, Rows } from "./use-rows.ts";

export type Cursor = {
  /** The row that the keyboard acts on. */
  readonly row: Conversation | undefined;
  /** How often the user has moved it. */
  readonly moves: number;
  readonly selected: ReadonlyMap<string, Conversation>;
  readonly open: (row: Conversation) => void;
  readonly toggle: (row: Conversation, isRange: boolean) => void;
  readonly select: (rows: readonly Conversation[]) => void;
  readonly step: (by: 1 | -1) => void;
  /** Moves on from conversations that are leaving the list. */
  readonly leave: (ids: readonly string[]) => void;
};

const NONE: Cursor["selected"] = new Map();

export function useCursor({ view, conversationId: openId }: Place, { items, offset }: Rows): Cursor {
  const viewPath = pathOf(view);
  const start = { viewPath, id: undefined as string | undefined, moves: 0, selected: NONE };
  const [stored, setStored] = useState(start);
  if (stored.viewPath !== viewPath) setStored(start);
  const state = stored.viewPath === viewPath ? stored : start;

  // A row can go while the cursor is on it, as one does from Unread when it is opened. Its place is remembered.
  const found = items.findIndex(({ conversationId }) => conversationId === (openId ?? state.id));
  const lastSeen = useRef(0);
  if (found >= 0 || (state.id ?? openId) === undefined) lastSeen.current = offset + Math.max(found, 0);
  const index = Math.max(0, Math.min(lastSeen.current - offset, items.length - 1));
  const latest = useRef({ items, index });
  latest.current = { items, index };

  const moveTo = useCallback((row: Conversation | undefined): void => {
    setStored((old) => ({ ...old, id: row?.conversationId, moves: old.moves + 1 }));
  }, []);
  const open = useCallback(
    (row: Conversation): void => {
      moveTo(row);
      show({ conversationId: row.conversationId });
    },
    [moveTo],
  );
  const toggle = useCallback((row: Conversation, isRange: boolean): void => {
    const { items, index } = latest.current;
    setStored((old) => {
      const at = items.indexOf(row);
      const last = items.findIndex(({ conversationId }) => conversationId === old.id);
      const from = isRange ? (last < 0 ? index : last) : at;
      const selected = new Map(old.selected);
      if (!isRange && selected.has(row.conversationId)) selected.delete(row.conversationId);
      else
        for (const each of items.slice(Math.min(from, at), Math.max(from, at) + 1))
          selected.set(each.conversationId, each);
      return { ...old, selected, id: row.conversationId };
    });
  }, []);
  const select = (rows: readonly Conversation[]): void =>
    setStored((old) => ({ ...old, selected: new Map(rows.map((row) => [row.conversationId, row])) }));

  return {
    row: items[index],
    moves: state.moves,
    selected: state.selected,
    open,
    toggle,
    select,
    step(by) {
      // The first press shows the cursor where it is, and a row that has gone has left the next one in its place.
      const stays = found < 0 && (by === 1 || state.id === undefined);
      const row = items[stays ? index : index + by];
      if (!row) return;
      moveTo(row);
      if (openId) show({ conversationId: row.conversationId }, { replace: true });
    },
    leave(ids) {
      const stays = ({ conversationId }: Conversation): boolean => !ids.includes(conversationId);
      const next = items.slice(index).find(stays) ?? items.findLast(stays);
      select([]);
      moveTo(next);
      if (openId && ids.includes(openId)) show({ conversationId: next?.conversationId }, { replace: true });
    },
  };
}
