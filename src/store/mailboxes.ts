import type { MailboxState } from "../model/mailbox.ts";
import type { RemoteMailbox } from "../model/remote.ts";
import { type Database, fromJson, toJson } from "./database.ts";

/** A mailbox as the server last showed it. */
export type MailboxBase = Omit<RemoteMailbox, "parentPath"> & { readonly parentId: string | null };

export type MailboxRow = {
  readonly id: string;
  readonly accountId: string;
  readonly base: MailboxBase | null;
  readonly state: MailboxState | null;
};

type Stored = { id: string; accountId: string; base: string | null; state: string | null };

const SELECT = "SELECT id, account_id AS accountId, base, state FROM mailboxes";

function decode(row: Stored): MailboxRow {
  return { ...row, base: fromJson(row.base), state: fromJson(row.state) };
}

export function getMailbox(db: Database, id: string): MailboxRow | undefined {
  const row = db.get<Stored>(`${SELECT} WHERE id = ?`, id);
  return row && decode(row);
}

export function mailboxesOf(db: Database, accountId: string): MailboxRow[] {
  return db.all<Stored>(`${SELECT} WHERE account_id = ? ORDER BY id`, accountId).map(decode);
}

/** Those of one account, or of all. */
export function visibleMailboxes(db: Database, accountId: string | null): MailboxState[] {
  const states =
    accountId === null
      ? db.column<string>("SELECT state FROM mailboxes WHERE state IS NOT NULL ORDER BY id")
      : db.column<string>(
          "SELECT state FROM mailboxes WHERE account_id = ? AND state IS NOT NULL ORDER BY id",
          accountId,
        );
  return states.map((state) => JSON.parse(state) as MailboxState);
}

/** The visible ones with this id or role, or whose name may be part of this folded path. Only ASCII is compared here. */
export function mailboxCandidates(
  db: Database,
  accountId: string | null,
  { id, role, path }: Readonly<Record<"id" | "role" | "path", string>>,
): MailboxState[] {
  const states = db.column<string>(
    `SELECT state FROM mailboxes WHERE account_id = coalesce(?, account_id) AND state IS NOT NULL AND (id = ?
       OR length(state) <> octet_length(state) OR state ->> 'role' = ? OR instr(?, lower(state ->> 'name')))`,
    accountId,
    id,
    role,
    path,
  );
  return states.map((state) => JSON.parse(state) as MailboxState);
}

export function insertMailbox(db: Database, id: string, accountId: string): void {
  db.run("INSERT INTO mailboxes (id, account_id) VALUES (?, ?)", id, accountId);
}

export function setMailboxBase(db: Database, id: string, base: MailboxBase | null): void {
  db.run("UPDATE mailboxes SET base = ? WHERE id = ?", toJson(base), id);
}

export function setMailboxState(db: Database, id: string, state: MailboxState | null): void {
  db.run("UPDATE mailboxes SET state = ? WHERE id = ?", toJson(state), id);
}
