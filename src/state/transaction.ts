import type { Cause, PayloadOf, Topic } from "../model/events.ts";
import type { SearchText } from "../model/records.ts";
import type { ContactChange } from "../store/contacts.ts";
import type { Database } from "../store/database.ts";
import { headSeq, insertEvent, setHeadSeq } from "../store/events.ts";
import { getMailbox, type MailboxRow } from "../store/mailboxes.ts";
import { getMeta, setMeta } from "../store/meta.ts";

type IdKind = "a" | "b" | "c" | "i" | "m" | "r" | "s" | "t" | "u" | "w";
type Routing = { readonly cause: Cause; readonly mailboxIds: string };

/**
 * One write, from its first row to its last event.
 *
 * - Whatever changes visible state emits its event here, so both commit or neither does.
 * - Counts and other sums are noted as they change, and `publish` states each once.
 * - Numbers follow the clock in microseconds, so not even a restored backup hands one out twice.
 */
export class Transaction {
  readonly db: Database;
  readonly now: number = Date.now();
  readonly touchedMailboxes = new Map<string, { total: number; unread: number }>();
  readonly touchedAccounts = new Set<string>();
  /** For each account, the seq of the last message event. */
  readonly messageVersions = new Map<string, number>();
  readonly contacts = new Map<string, ContactChange>();
  readonly unindexed = new Map<number, SearchText>();
  readonly #mailboxes = new Map<string, MailboxRow | undefined>();
  #seq: number | null = null;
  #number: number | null = null;

  constructor(db: Database) {
    this.db = db;
  }

  get seq(): number {
    return this.#seq ?? headSeq(this.db);
  }

  emit<Name extends Topic>(
    topic: Name,
    accountId: string | null,
    subject: string,
    payload: PayloadOf<Name>,
    routing?: Routing,
  ): number {
    const seq = this.seq + 1;
    this.#seq = seq;
    const { cause = null, mailboxIds = null } = routing ?? {};
    insertEvent(this.db, {
      seq,
      topic,
      accountId,
      occurredAt: this.now,
      subject,
      cause,
      mailboxIds,
      payload: JSON.stringify(payload),
    });
    return seq;
  }

  nextNumber(): number {
    this.#number = Math.max((this.#number ?? getMeta(this.db, "lastNumber") ?? 0) + 1, this.now * 1000);
    return this.#number;
  }

  newId(kind: IdKind): string {
    return `${kind}_${this.nextNumber().toString(36).padStart(11, "0")}`;
  }

  mailbox(id: string): MailboxRow | undefined {
    if (!this.#mailboxes.has(id)) this.#mailboxes.set(id, getMailbox(this.db, id));
    return this.#mailboxes.get(id);
  }

  /** Call after writing a mailbox's row. */
  reloadMailbox(id: string): void {
    this.#mailboxes.delete(id);
  }

  touchMailbox(id: string, total: number = 0, unread: number = 0): void {
    const counts = this.touchedMailboxes.get(id) ?? { total: 0, unread: 0 };
    this.touchedMailboxes.set(id, { total: counts.total + total, unread: counts.unread + unread });
  }

  saveCounters(): void {
    if (this.#seq !== null) setHeadSeq(this.db, this.#seq);
    if (this.#number !== null) setMeta(this.db, "lastNumber", this.#number);
  }
}
