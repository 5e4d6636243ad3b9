/**
 * What the daemon has stated, with nothing optimistic in it.
 *
 * - The stream, snapshots and pages each speak as of their own `seq`, and the later one wins.
 * - So an object may be ahead of the stream, but never behind it.
 */
import type { AccountState } from "../../model/account.ts";
import type { DomainEvent } from "../../model/events.ts";
import type { MailboxState, SmartMailboxState } from "../../model/mailbox.ts";
import type { MessageSummaryState } from "../../model/message.ts";
import type { List } from "../../model/page.ts";
import type { FollowFilter } from "../follow.ts";
import { reuse } from "./reuse.ts";

export type Stated<State> = { readonly state: State; readonly seq: number };

/** The message changes that the stream brought while a page was on its way. */
export type Journal = Map<string, Stated<MessageSummaryState | null>>;

export type AccountContents = {
  readonly accountId: string;
  readonly mailboxes: List<MailboxState>;
  readonly messages: List<MessageSummaryState> | null;
};

export type Contents = {
  readonly accounts: List<AccountState>;
  readonly smartMailboxes: List<SmartMailboxState>;
  readonly byAccount: readonly AccountContents[];
};

export class Holdings {
  seq = 0;
  readonly accounts = new Map<string, Stated<AccountState>>();
  readonly mailboxes = new Map<string, Stated<MailboxState>>();
  readonly smartMailboxes = new Map<string, Stated<SmartMailboxState>>();
  readonly messages = new Map<string, Stated<MessageSummaryState>>();
  readonly journals = new Set<Journal>();
  readonly filter: FollowFilter;
  readonly #holdsAll: boolean;
  /** By topic and account, the `seq` of the snapshot: it already holds the events up to there. */
  readonly #floors = new Map<string, number>();
  readonly #removedAccounts = new Set<string>();

  constructor(holdsAll: boolean, filter: FollowFilter = {}, contents?: Contents) {
    this.#holdsAll = holdsAll;
    this.filter = filter;
    if (!contents) return;
    this.seq = contents.accounts.seq;
    for (const state of contents.accounts.items) put(this.accounts, state.id, state, this.seq);
    this.#fill(this.smartMailboxes, "smartMailbox.changed", null, contents.smartMailboxes);
    for (const { accountId, mailboxes, messages } of contents.byAccount) {
      this.#fill(this.mailboxes, "mailbox.changed", accountId, mailboxes);
      if (messages) this.#fill(this.messages, "message.changed", accountId, messages);
    }
  }

  /** Whether an object shows all that happened up to `seq`. */
  includes(held: Stated<unknown>, seq: number): boolean {
    return Math.max(held.seq, this.seq) >= seq;
  }

  take({ seq, topic, accountId, payload }: DomainEvent): void {
    if (seq <= (this.#floors.get(`${topic} ${accountId}`) ?? 0)) return;
    if (topic === "message.changed") {
      const { messageId, after } = payload;
      const { mailboxId } = this.filter;
      const state = mailboxId === undefined || after?.mailboxIds.includes(mailboxId) ? after : null;
      for (const journal of this.journals) journal.set(messageId, { state, seq });
      if (this.#holdsAll || this.messages.has(messageId)) put(this.messages, messageId, state, seq);
    } else if (topic === "mailbox.changed") put(this.mailboxes, payload.id, payload.after, seq);
    else if (topic === "smartMailbox.changed") put(this.smartMailboxes, payload.id, payload.after, seq);
    else if (topic === "account.changed") {
      put(this.accounts, payload.id, payload.after, seq);
      if (payload.after === null) this.#removeAccount(payload.id);
    }
  }

  takePage({ items, seq }: List<MessageSummaryState>, journal?: Journal): void {
    for (const item of items) {
      if (this.#removedAccounts.has(item.accountId)) continue;
      const change = journal?.get(item.id);
      const latest = change && change.seq > seq ? change : { state: item, seq };
      put(this.messages, item.id, latest.state, latest.seq);
    }
  }

  /** Where only pages are held, lets go of the messages that are on none. */
  keepOnly(ids: ReadonlySet<string>): void {
    if (this.#holdsAll) return;
    for (const id of this.messages.keys()) if (!ids.has(id)) this.messages.delete(id);
  }

  #fill<State extends { id: string }>(
    objects: Map<string, Stated<State>>,
    topic: DomainEvent["topic"],
    accountId: string | null,
    { items, seq }: List<State>,
  ): void {
    this.#floors.set(`${topic} ${accountId}`, seq);
    for (const state of items) objects.set(state.id, { state, seq });
  }

  #removeAccount(accountId: string): void {
    this.#removedAccounts.add(accountId);
    for (const objects of [this.mailboxes, this.messages]) {
      for (const [id, { state }] of objects) if (state.accountId === accountId) objects.delete(id);
    }
  }
}

function put<State>(objects: Map<string, Stated<State>>, id: string, state: State | null, seq: number): void {
  const held = objects.get(id);
  if (held && held.seq > seq) return;
  if (state === null) objects.delete(id);
  else objects.set(id, { state: reuse(held?.state, state), seq });
}
