/**
 * One question, kept answered for as long as it has a subscriber.
 *
 * - An event never adds or removes a row. It makes the answer stale, and the daemon is asked again.
 * - One request is under way at a time, and what changes meanwhile is asked about after it.
 */
import type { DomainEvent } from "../../model/events.ts";
import type { MessageSummaryState } from "../../model/message.ts";
import type { Client } from "../http.ts";
import { backOff, isPassing, type Patience, unlessSilent } from "../patience.ts";
import type { Holdings, Journal } from "./holdings.ts";
import type { Answer, Question, Snippet } from "./queries.ts";
import { reuseFields, reuseList } from "./reuse.ts";

export type ListState<Row> = {
  readonly items: readonly Row[];
  /** True until the first answer, and while `more` is under way. */
  readonly loading: boolean;
  /** Something has changed that may change the rows. A new answer is on its way. */
  readonly stale: boolean;
  readonly hasMore: boolean;
  /** False while older mail in scope is still being fetched. */
  readonly complete: boolean;
  readonly total: number | null;
  /** With `snippets` in the query: where each row matches, by its message's or conversation's id. */
  readonly snippets: ReadonlyMap<string, Snippet>;
  /** In a list of conversations: when the message that places each row was received, by its conversation's id. */
  readonly placedAt: ReadonlyMap<string, string>;
  /** Why the daemon refused the question. */
  readonly error: Error | null;
};

export type LiveList<Row> = {
  readonly subscribe: (listener: () => void) => () => void;
  readonly getSnapshot: () => ListState<Row>;
  /** Adds a page. */
  readonly more: () => void;
};

export type WatchHost = {
  readonly client: Client;
  readonly patience: Patience;
  readonly watches: Set<Watch<unknown>>;
  holdings(): Holdings;
  message(id: string): MessageSummaryState | undefined;
  subscribe(listener: () => void): () => void;
  /** Call when the messages that watches need have changed. */
  rowsChanged(): void;
};

type Outcome<Row> = { readonly answer: Answer<Row> | null; readonly error: Error | null; readonly pageCount: number };

/** In the place of a conversation's id, for a change that may concern any row. */
const ANY = "";
const NONE: ReadonlyMap<string, never> = new Map<string, never>();

export class Watch<Row> implements LiveList<Row> {
  readonly #host: WatchHost;
  readonly #question: Question<Row>;
  /** By conversation, the last change that the answer does not include. */
  readonly #changes = new Map<string, number>();
  #outcome: Outcome<Row> | null = null;
  #pageCount = 1;
  #subscribers = 0;
  #isAsking = false;
  #shown: ListState<Row> | undefined;

  constructor(host: WatchHost, question: Question<Row>) {
    this.#host = host;
    this.#question = question;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    const unsubscribe = this.#host.subscribe(listener);
    this.#subscribers += 1;
    this.#host.watches.add(this);
    this.refresh();
    let isSubscribed = true;
    return () => {
      if (!isSubscribed) return;
      isSubscribed = false;
      unsubscribe();
      if (--this.#subscribers > 0) return;
      this.#host.watches.delete(this);
      this.forget();
      this.#host.rowsChanged();
    };
  };

  readonly getSnapshot = (): ListState<Row> => {
    const { answer, error = null, pageCount = 0 } = this.#outcome ?? {};
    const {
      rows = [],
      hasMore = false,
      complete = false,
      total = null,
      snippets = NONE,
      placedAt = NONE,
    } = answer ?? {};
    const shownRows = rows.flatMap((row) => this.#question.show(row, this.#host.message) ?? []);
    const items = reuseList(this.#shown?.items, shownRows as Row[]);
    const progress = { loading: pageCount < this.#pageCount, stale: this.#changes.size > 0 };
    this.#shown = reuseFields(this.#shown, { items, ...progress, hasMore, complete, total, snippets, placedAt, error });
    return this.#shown;
  };

  readonly more = (): void => {
    if (!this.#outcome?.answer?.hasMore || this.#outcome.pageCount < this.#pageCount) return;
    this.#pageCount += 1;
    this.refresh();
    this.#host.rowsChanged();
  };

  messageIds(): string[] {
    return this.#outcome?.answer?.pages.flatMap(({ items }) => items.map(({ id }) => id)) ?? [];
  }

  staleConversations(): string[] {
    const ids = this.#outcome?.answer?.rows.flatMap((row) => this.#question.summarizes(row) ?? []) ?? [];
    return ids.filter((id) => this.#changes.has(id));
  }

  take({ seq, topic, payload }: DomainEvent): void {
    if (seq <= (this.#outcome?.answer?.pages[0]?.seq ?? 0)) return;
    if (topic === "message.changed") {
      // Both sides: a destroy or a merge leaves `before`'s conversation changed as well.
      for (const side of [payload.before, payload.after]) {
        if (side && this.#question.concerns(side)) this.#changes.set(side.conversation.conversationId, seq);
      }
    } else if (topic === "account.changed") {
      if (payload.after === null || this.#outcome?.answer?.complete !== true) this.#changes.set(ANY, seq);
    } else if (topic === "mailbox.changed") {
      // A search may name a mailbox, and leaves out Trash and Junk.
      const { before, after } = payload;
      if ((["name", "parentId", "role"] as const).some((field) => before?.[field] !== after?.[field]))
        this.#changes.set(ANY, seq);
    } else if (topic === "smartMailbox.changed" && payload.id === this.#question.smartMailboxId)
      this.#changes.set(ANY, seq);
  }

  /** A collapsed event does not show where a message was in between, when a page may have listed it. */
  doubt(seq: number): void {
    this.#changes.set(ANY, seq);
  }

  refresh(): void {
    if (!this.#isAsking) void this.#askUntilFresh();
  }

  forget(): void {
    this.#outcome = null;
    this.#changes.clear();
  }

  /** Asks on behalf of new holdings, and gives the step that puts the answer in them. */
  async ask(holdings: Holdings, patience: Patience, journal?: Journal): Promise<() => void> {
    const { client } = this.#host;
    const pageCount = this.#pageCount;
    const askedSeq = holdings.seq;
    const outcome = await unlessSilent(patience, (signal) =>
      this.#question.ask({ client, filter: holdings.filter, signal }, pageCount),
    ).then(
      (answer) => ({ answer, error: null, pageCount }),
      (error: Error) => (isPassing(error) ? Promise.reject(error) : { answer: null, error, pageCount }),
    );
    return () => {
      if (this.#subscribers === 0) return;
      this.#outcome = outcome;
      for (const page of outcome.answer?.pages ?? []) holdings.takePage(page, journal);
      const answeredSeq = outcome.answer?.pages[0]?.seq ?? askedSeq;
      for (const [id, seq] of this.#changes) if (seq <= answeredSeq) this.#changes.delete(id);
    };
  }

  #needsAnswer(): boolean {
    if (this.#subscribers === 0 || this.#host.patience.signal.aborted || this.#host.holdings().seq === 0) return false;
    return this.#changes.size > 0 || (this.#outcome?.pageCount ?? 0) < this.#pageCount;
  }

  async #askUntilFresh(): Promise<void> {
    const { patience } = this.#host;
    this.#isAsking = true;
    for (let failures = 0; this.#needsAnswer(); ) {
      const holdings = this.#host.holdings();
      const journal: Journal = new Map();
      holdings.journals.add(journal);
      const takeAnswer = await this.ask(holdings, patience, journal).catch(() => null);
      holdings.journals.delete(journal);
      failures = takeAnswer ? 0 : failures + 1;
      if (takeAnswer && holdings === this.#host.holdings() && !patience.signal.aborted) {
        takeAnswer();
        this.#host.rowsChanged();
      }
      // Under a flood of changes, such as a first sync, this leaves the daemon time for other work.
      if (failures > 0 || this.#changes.size > 0) await backOff(failures, patience.signal);
    }
    this.#isAsking = false;
  }
}
