import { type Database, fromJson, splitIds, toJson } from "./database.ts";

/**
 * - `wanted`: listed, and still to be fetched. `failed`: the server would not give it.
 * - `present`: part of its message's base.
 * - `joining`: a new copy of a known message. It counts once its other copies have been checked, since it may be a move.
 * - `missing`: no longer listed. It becomes `gone` when a check of all collections begins, and is dropped when that
 *   check ends. Until then it still counts, since the message may turn up elsewhere.
 */
export type CopyState = "wanted" | "failed" | "present" | "joining" | "missing" | "gone";

export type CopyKey = { readonly collectionId: number; readonly remoteId: string };

export type CopyRow = CopyKey & {
  readonly rank: number;
  readonly state: CopyState;
  readonly messageId: string | null;
  readonly keywords: readonly string[] | null;
  readonly mailboxIds: readonly string[] | null;
  readonly arrivesAfter: number | null;
};

type Stored = Omit<CopyRow, "keywords" | "mailboxIds"> & Record<"keywords" | "mailboxIds", string | null>;

const SELECT = `SELECT collection_id AS collectionId, remote_id AS remoteId, rank, state, message_id AS messageId, keywords,
  mailbox_ids AS mailboxIds, arrives_after AS arrivesAfter FROM copies`;
/** Repeats the index's condition, which SQLite cannot infer from a bound state. */
const IN_TRANSIT =
  "state <> 'present' AND collection_id IN (SELECT id FROM collections WHERE account_id = ?) AND state = ?";

function decode(row: Stored): CopyRow {
  return {
    ...row,
    keywords: fromJson(row.keywords),
    mailboxIds: row.mailboxIds === null ? null : splitIds(row.mailboxIds),
  };
}

export function getCopy(db: Database, collectionId: number, remoteId: string): CopyRow | undefined {
  const row = db.get<Stored>(`${SELECT} WHERE collection_id = ? AND remote_id = ?`, collectionId, remoteId);
  return row && decode(row);
}

export function copiesOfMessage(db: Database, messageId: string): CopyRow[] {
  return db.all<Stored>(`${SELECT} WHERE message_id = ?`, messageId).map(decode);
}

export function* copiesOfCollection(db: Database, collectionId: number): Generator<CopyRow> {
  for (const row of db.iterate<Stored>(`${SELECT} WHERE collection_id = ?`, collectionId)) yield decode(row);
}

export function copiesInState(
  db: Database,
  accountId: string,
  state: Exclude<CopyState, "present">,
  limit: number,
): CopyRow[] {
  return db
    .all<Stored>(`${SELECT} INDEXED BY copies_in_transit WHERE ${IN_TRANSIT} LIMIT ?`, accountId, state, limit)
    .map(decode);
}

export function changeCopyStates(
  db: Database,
  accountId: string,
  from: Exclude<CopyState, "present">,
  to: CopyState,
): number {
  return db.run(`UPDATE copies INDEXED BY copies_in_transit SET state = ? WHERE ${IN_TRANSIT}`, to, accountId, from);
}

/** Newest first, from below `belowRank`. News is what was listed after the collection's first listing. */
export function wantedCopies(
  db: Database,
  collectionId: number,
  { news, limit, belowRank = Number.MAX_SAFE_INTEGER }: { news: boolean; limit: number; belowRank?: number },
): { remoteId: string; rank: number }[] {
  return db.all(
    `SELECT remote_id AS remoteId, rank FROM copies INDEXED BY copies_in_transit
     WHERE state <> 'present' AND collection_id = ? AND state = 'wanted' AND (arrives_after IS NOT NULL) = ? AND rank < ?
     ORDER BY rank DESC LIMIT ?`,
    collectionId,
    Number(news),
    belowRank,
    limit,
  );
}

/** The copies that pushes have made since the collection's last check. */
export function uncheckedCopies(db: Database, collectionId: number): string[] {
  const sql =
    "SELECT remote_id AS remoteId FROM copies INDEXED BY copies_unchecked WHERE collection_id = ? AND rank = 0";
  return db.all<{ remoteId: string }>(sql, collectionId).map(({ remoteId }) => remoteId);
}

export function markCopiesChecked(db: Database, collectionId: number): void {
  db.run("UPDATE copies INDEXED BY copies_unchecked SET rank = 1 WHERE collection_id = ? AND rank = 0", collectionId);
}

export function putCopy(db: Database, copy: CopyRow): void {
  db.run(
    `INSERT INTO copies (collection_id, remote_id, rank, state, message_id, keywords, mailbox_ids, arrives_after)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET state = excluded.state, message_id = excluded.message_id, keywords = excluded.keywords,
       mailbox_ids = excluded.mailbox_ids`,
    copy.collectionId,
    copy.remoteId,
    copy.rank,
    copy.state,
    copy.messageId,
    toJson(copy.keywords),
    copy.mailboxIds?.join(" ") ?? null,
    copy.arrivesAfter,
  );
}

export function deleteCopy(db: Database, { collectionId, remoteId }: CopyKey): void {
  db.run("DELETE FROM copies WHERE collection_id = ? AND remote_id = ?", collectionId, remoteId);
}

/** For a collection that the server no longer has. */
export function loseAllCopies(db: Database, collectionId: number): void {
  db.run("DELETE FROM copies WHERE collection_id = ? AND message_id IS NULL", collectionId);
  db.run("UPDATE copies SET state = 'missing' WHERE collection_id = ?", collectionId);
}
