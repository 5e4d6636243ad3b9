import { ApiError, notFound } from "../model/errors.ts";
import type { SmartMailboxState } from "../model/mailbox.ts";
import { parseQuery } from "../query/parse.ts";
import type { Database } from "../store/database.ts";
import {
  allSmartMailboxes,
  deleteSmartMailbox,
  putSmartMailbox,
  type SmartMailboxRow,
} from "../store/smart-mailboxes.ts";
import type { Transaction } from "./transaction.ts";

const MAX_SMART_MAILBOXES = 200;

const BUILT_IN: readonly SmartMailboxRow[] = [
  { id: "inbox", name: "All inboxes", query: "in:inbox" },
  { id: "unread", name: "Unread", query: "is:unread" },
  { id: "flagged", name: "Flagged", query: "is:flagged" },
];

function smartMailboxState({ id, name, query }: SmartMailboxRow): SmartMailboxState {
  return { id, name, query, builtIn: BUILT_IN.some((row) => row.id === id) };
}

export function smartMailboxStates(db: Database): SmartMailboxState[] {
  return [...BUILT_IN, ...allSmartMailboxes(db)].map(smartMailboxState);
}

export function openSmartMailbox(db: Database, id: string): SmartMailboxState {
  const state = smartMailboxStates(db).find((candidate) => candidate.id === id);
  if (!state) throw notFound("smart mailbox");
  return state;
}

export function createSmartMailbox(tx: Transaction, fields: Omit<SmartMailboxRow, "id">): SmartMailboxState {
  if (allSmartMailboxes(tx.db).length >= MAX_SMART_MAILBOXES) {
    throw new ApiError("conflict", `There can be at most ${MAX_SMART_MAILBOXES} smart mailboxes. Delete one first.`);
  }
  return save(tx, null, { ...fields, id: tx.newId("s") });
}

export function changeSmartMailbox(
  tx: Transaction,
  id: string,
  change: Partial<Omit<SmartMailboxRow, "id">>,
): SmartMailboxState {
  const before = openEditable(tx.db, id);
  return save(tx, before, { ...before, ...change });
}

export function removeSmartMailbox(tx: Transaction, id: string): void {
  const before = openEditable(tx.db, id);
  deleteSmartMailbox(tx.db, id);
  tx.emit("smartMailbox.changed", null, id, { id, before, after: null });
}

function openEditable(db: Database, id: string): SmartMailboxState {
  const state = openSmartMailbox(db, id);
  if (state.builtIn) throw new ApiError("conflict", "A built-in smart mailbox cannot be changed or deleted.");
  return state;
}

function save(tx: Transaction, before: SmartMailboxState | null, row: SmartMailboxRow): SmartMailboxState {
  parseQuery(row.query, tx.now);
  putSmartMailbox(tx.db, row);
  const after = smartMailboxState(row);
  tx.emit("smartMailbox.changed", null, row.id, { id: row.id, before, after });
  return after;
}
