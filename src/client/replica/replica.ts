/**
 * A copy of the daemon's mail state that keeps itself up to date.
 *
 * - What it shows is what the daemon has stated (`Holdings`), with the commands that this does not yet include on top.
 * - Subscribers hear of a batch of events, a catch-up or a snapshot once, when all of it is in.
 */
import type { AccountState } from "../../model/account.ts";
import type { MessageCommand, Selection } from "../../model/commands.ts";
import type { DomainEvent } from "../../model/events.ts";
import type { MailboxState, SmartMailboxState } from "../../model/mailbox.ts";
import type { ConversationEnvelope, MessageSummaryState } from "../../model/message.ts";
import { type FollowOptions, type FollowStatus, followEvents, type ResyncContext } from "../follow.ts";
import type { Client } from "../http.ts";
import { DEFAULT_SILENCE_MS } from "../patience.ts";
import { Holdings } from "./holdings.ts";
import { Mutations, type PendingMutation, type Send, type Submission } from "./mutations.ts";
import { forecastOf, shownMailbox, shownMessage } from "./optimism.ts";
import { conversationList, conversationMessages, type ListQuery, messageList } from "./queries.ts";
import { readContents } from "./resync.ts";
import { reuse, reuseFields, reuseList } from "./reuse.ts";
import { type LiveList, Watch, type WatchHost } from "./watch.ts";

export type ReplicaOptions = Pick<FollowOptions, "resume" | "silenceMs"> & {
  /** Every message of every account, or (the default) only those in the lists that have a subscriber. */
  readonly hold?: "accounts" | "pages";
  readonly accountId?: string;
};

/** `error` is null after `close`. */
export type ReplicaStatus = FollowStatus | { readonly state: "stopped"; readonly error: Error | null };

export type ReplicaState = {
  readonly status: ReplicaStatus;
  /** Everything up to here is included. Zero until the first snapshot. */
  readonly seq: number;
  readonly accounts: readonly AccountState[];
  readonly mailboxes: readonly MailboxState[];
  readonly smartMailboxes: readonly SmartMailboxState[];
  readonly pending: readonly PendingMutation[];
  /** Those in a subscribed list or view that have changed since it was read. They are being read again. */
  readonly staleConversations: readonly string[];
};

export class Replica {
  readonly #client: Client;
  readonly #holdsAll: boolean;
  readonly #stop = new AbortController();
  readonly #listeners = new Set<{ readonly listener: () => void }>();
  readonly #mutations: Mutations;
  readonly #host: WatchHost;
  #holdings: Holdings;
  #status: ReplicaStatus = { state: "connecting" };
  #state: ReplicaState | undefined;
  #messages: readonly MessageSummaryState[] | undefined;
  readonly #current = new Set<"state" | "messages">();

  constructor(client: Client, { hold, accountId, resume, silenceMs = DEFAULT_SILENCE_MS }: ReplicaOptions = {}) {
    const patience = { signal: this.#stop.signal, silenceMs };
    this.#client = client;
    this.#holdsAll = hold === "accounts";
    this.#holdings = new Holdings(this.#holdsAll);
    this.#mutations = new Mutations(patience, () => this.#changed());
    this.#host = {
      client,
      patience,
      watches: new Set(),
      holdings: () => this.#holdings,
      message: this.message,
      subscribe: this.subscribe,
      rowsChanged: () => {
        this.#holdings.keepOnly(new Set([...this.#host.watches].flatMap((watch) => watch.messageIds())));
        this.#changed();
      },
    };
    followEvents(client, {
      ...patience,
      filter: { accountId },
      resume,
      resync: (context) => this.#resync(context),
      onEvents: (events, seq) => this.#take(events, seq),
      onStatus: (status) => {
        this.#status = status;
        this.#changed();
      },
    }).catch((error: Error) => this.#end(error));
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    const subscription = { listener };
    this.#listeners.add(subscription);
    return () => void this.#listeners.delete(subscription);
  };

  /** The same object until something in it changes, and so is each of its fields. */
  readonly getSnapshot = (): ReplicaState => {
    if (this.#state && this.#current.has("state")) return this.#state;
    const holdings = this.#holdings;
    const old = this.#state;
    const entries = [...this.#mutations.entries()];
    const mailboxes = [...holdings.mailboxes.values()].map((held) => shownMailbox(holdings, held, entries));
    const pending = entries.map(({ accountId, clientMutationId, state }) => ({ accountId, clientMutationId, state }));
    const stale = new Set([...this.#host.watches].flatMap((watch) => watch.staleConversations()));
    this.#state = reuseFields(old, {
      status: this.#status,
      seq: holdings.seq,
      accounts: reuseList(old?.accounts, statesOf(holdings.accounts)),
      mailboxes: reuseList(old?.mailboxes, mailboxes),
      smartMailboxes: reuseList(old?.smartMailboxes, statesOf(holdings.smartMailboxes)),
      pending: reuse(old?.pending, pending),
      staleConversations: reuseList(old?.staleConversations, [...stale]),
    });
    this.#current.add("state");
    return this.#state;
  };

  /** The same object until the message changes. */
  readonly message = (id: string): MessageSummaryState | undefined => {
    const held = this.#holdings.messages.get(id);
    return held && shownMessage(this.#holdings, held, this.#mutations.entries());
  };

  /** All that are held, in no order. */
  readonly messages = (): readonly MessageSummaryState[] => {
    if (this.#messages && this.#current.has("messages")) return this.#messages;
    const shown = [...this.#holdings.messages.keys()].flatMap((id) => this.message(id) ?? []);
    this.#messages = reuseList(this.#messages, shown);
    this.#current.add("messages");
    return this.#messages;
  };

  messageList(query: ListQuery = {}): LiveList<MessageSummaryState> {
    return new Watch(this.#host, messageList(query));
  }

  conversationList(query: ListQuery = {}): LiveList<ConversationEnvelope> {
    return new Watch(this.#host, conversationList(query));
  }

  /** Its messages, oldest first. One that was emptied, or merged into another, has the error `not_found`. */
  conversation(id: string): LiveList<MessageSummaryState> {
    return new Watch(this.#host, conversationMessages(id));
  }

  /** Shows at once, and is sent until the daemon has answered. */
  command(accountId: string, command: MessageCommand, selection: Selection): Submission {
    const { kind, ...fields } = command;
    const { messageId, ...many } = selection;
    // The route for one message would refuse a limited token's repeat, once the message has left its scope.
    const route = `/v1/accounts/{accountId}/bulk/${kind}` as "/v1/accounts/{accountId}/bulk/destroy";
    const body = structuredClone({ ...fields, ...many, ...(messageId !== undefined && { messageIds: [messageId] }) });
    const send: Send = (clientMutationId, signal) =>
      this.#client.post(route, { path: { accountId }, body: { ...(body as object), clientMutationId }, signal });
    return this.#mutations.submit(accountId, send, forecastOf(this, command, selection));
  }

  /** Any other command: repeated and tracked in the same way, but shown only as its events come. */
  submit(accountId: string, send: Send): Submission {
    return this.#mutations.submit(accountId, send, null);
  }

  /** Resolves once everything up to `seq` is included; without one, once the first snapshot is. */
  reach(seq: number = 1): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        if (this.#holdings.seq >= seq) resolve();
        else if (this.#stop.signal.aborted) reject(this.#stop.signal.reason);
        else return;
        unsubscribe();
      };
      const unsubscribe = this.subscribe(check);
      check();
    });
  }

  close(): void {
    this.#end(null);
  }

  #take(events: readonly DomainEvent[], seq: number): void {
    const { watches } = this.#host;
    for (const event of events) {
      this.#holdings.take(event);
      this.#mutations.take(event);
      for (const watch of watches) watch.take(event);
    }
    this.#holdings.seq = seq;
    for (const watch of watches) {
      if (this.#status.state === "catching-up" && events.length > 0) watch.doubt(seq);
      watch.refresh();
    }
    this.#changed();
  }

  async #resync(context: ResyncContext): Promise<number> {
    const contents = await readContents(this.#client, context, this.#holdsAll);
    const holdings = new Holdings(this.#holdsAll, context.filter, contents);
    const steps = await Promise.all([
      this.#mutations.reread(this.#client, context, [...holdings.accounts.keys()]),
      ...[...this.#host.watches].map((watch) => watch.ask(holdings, context)),
    ]);
    context.signal.throwIfAborted();
    this.#holdings = holdings;
    for (const watch of this.#host.watches) watch.forget();
    for (const step of steps) step();
    this.#take([], holdings.seq);
    return holdings.seq;
  }

  #end(error: Error | null): void {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort(error ?? new Error("The replica has been closed."));
    this.#mutations.abandon(this.#stop.signal.reason);
    this.#status = { state: "stopped", error };
    this.#changed();
  }

  #changed(): void {
    this.#mutations.retireThrough(this.#holdings.seq);
    this.#current.clear();
    for (const { listener } of [...this.#listeners]) {
      try {
        listener();
      } catch (error) {
        // As with a DOM event: it is reported as uncaught, and stops neither the other subscribers nor the replica.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

function statesOf<State>(objects: Map<string, { readonly state: State }>): State[] {
  return [...objects.values()].map(({ state }) => state);
}
