import type { LoggedEvent } from "../model/frames.ts";
import type { Database } from "./database.ts";

const COLUMNS =
  "seq, topic, account_id AS accountId, occurred_at AS occurredAt, subject, cause, mailbox_ids AS mailboxIds, payload";

export function headSeq(db: Database): number {
  return db.value<number>("SELECT last FROM seq_ranges ORDER BY first DESC LIMIT 1") ?? 0;
}

export function beginSeqRange(db: Database, first: number): void {
  db.run("INSERT INTO seq_ranges (first, last) VALUES (?, ?)", first, first);
}

export function setHeadSeq(db: Database, seq: number): void {
  db.run("UPDATE seq_ranges SET last = ? WHERE first = (SELECT max(first) FROM seq_ranges)", seq);
}

export function isSeqOfThisLog(db: Database, seq: number): boolean {
  return (
    (db.value<number>("SELECT last FROM seq_ranges WHERE first <= ? ORDER BY first DESC LIMIT 1", seq) ?? -1) >= seq
  );
}

export function insertEvent(db: Database, event: LoggedEvent): void {
  db.run(
    `INSERT INTO events (seq, topic, account_id, occurred_at, subject, cause, mailbox_ids, payload)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
    event.seq,
    event.topic,
    event.accountId,
    event.occurredAt,
    event.subject,
    event.cause,
    event.mailboxIds,
    event.payload,
  );
}

export function eventsAfter(db: Database, seq: number): IterableIterator<LoggedEvent> {
  return db.iterate(`SELECT ${COLUMNS} FROM events WHERE seq > ? ORDER BY seq`, seq);
}

/** The messages that were out of the mailbox at `time` and in it earlier, each with the event in which it left. */
export function lastDepartures(
  db: Database,
  mailboxId: string,
  afterSeq: number,
  time: number,
): Pick<LoggedEvent, "subject" | "seq">[] {
  // Beside max(), SQLite takes a bare column from the row that has the maximum.
  return db.all(
    `SELECT subject, seq FROM (
       SELECT subject, max(seq) AS seq, payload ->> '$.after.mailboxIds' AS remaining FROM events
       WHERE seq > ? AND occurred_at <= ? AND topic = 'message.changed' AND instr(mailbox_ids, ?) > 0 GROUP BY subject
     ) WHERE instr(coalesce(remaining, ''), ?) = 0`,
    afterSeq,
    time,
    mailboxId,
    mailboxId,
  );
}

export function getEvent(db: Database, seq: number): LoggedEvent | undefined {
  return db.get(`SELECT ${COLUMNS} FROM events WHERE seq = ?`, seq);
}

/** Seqs are dense within a range, so this needs no walk over the events. Zero if fewer were ever written. */
export function seqBeforeNewest(db: Database, count: number): number {
  let remaining = count;
  for (const { first, last } of db.all<{ first: number; last: number }>(
    "SELECT first, last FROM seq_ranges ORDER BY first DESC",
  )) {
    if (last - first > remaining) return last - remaining;
    remaining -= last - first;
  }
  return 0;
}

export function oldestEvents(db: Database, limit: number): IterableIterator<Pick<LoggedEvent, "seq" | "occurredAt">> {
  return db.iterate("SELECT seq, occurred_at AS occurredAt FROM events ORDER BY seq LIMIT ?", limit);
}

export function deleteEventsThrough(db: Database, seq: number): void {
  db.run("DELETE FROM events WHERE seq <= ?", seq);
}
