/** The questions that a replica can keep answered. Which rows there are, and their order, is the daemon's to say. */
import { ApiError } from "../../model/errors.ts";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../../model/limits.ts";
import type { ConversationEnvelope, ConversationView, MessageSummaryState } from "../../model/message.ts";
import type { List, MessagePage, PageRequest } from "../../model/page.ts";
import type { FollowFilter } from "../follow.ts";
import type { Client } from "../http.ts";
import { reuseFields } from "./reuse.ts";

export type ListQuery = Omit<PageRequest, "messageId">;

export type Snippet = NonNullable<MessagePage["snippets"]>[number];

export type Answer<Row> = {
  readonly rows: readonly Row[];
  /** The messages in it, each as of the `seq` of its page. */
  readonly pages: readonly List<MessageSummaryState>[];
  readonly hasMore: boolean;
  readonly complete: boolean;
  readonly total: number | null;
  readonly snippets?: ReadonlyMap<string, Snippet>;
  readonly placedAt?: ReadonlyMap<string, string>;
};

export type Asking = { readonly client: Client; readonly filter: FollowFilter; readonly signal: AbortSignal };

export type Question<Row> = {
  ask(asking: Asking, pageCount: number): Promise<Answer<Row>>;
  /** Whether a change to this message could change the answer. */
  concerns(message: MessageSummaryState): boolean;
  readonly smartMailboxId?: string;
  /** The row with its message as the replica now shows it. */
  show(row: Row, message: (id: string) => MessageSummaryState | undefined): Row | undefined;
  /** The conversation that the row sums up, if it does. */
  summarizes(row: Row): string | undefined;
};

type Page<Row> = List<Row> &
  Pick<MessagePage, "nextCursor" | "complete" | "total" | "snippets"> & { placedAt?: string[] };

export function messageList(query: ListQuery): Question<MessageSummaryState> {
  const { smartMailboxId: id, ...rest } = query;
  return {
    ask: ({ client, filter, signal }, pageCount) =>
      walk<MessageSummaryState>(query, pageCount, (paging) => {
        const { accountId = filter.accountId, mailboxId = filter.mailboxId } = rest;
        const input = { query: { ...rest, ...paging, accountId, mailboxId, messageId: filter.messageId }, signal };
        if (id === undefined) return client.get("/v1/search", input);
        return client.get("/v1/smart-mailboxes/{id}/messages", { ...input, path: { id } });
      }),
    concerns: ({ accountId, mailboxIds }) =>
      accountId === (query.accountId ?? accountId) && mailboxIds.some((id) => id === (query.mailboxId ?? id)),
    smartMailboxId: id,
    show: (row, message) => message(row.id),
    summarizes: () => undefined,
  };
}

export function conversationList(query: ListQuery): Question<ConversationEnvelope> {
  const shown = new WeakMap<ConversationEnvelope, ConversationEnvelope>();
  return {
    ask: ({ client, filter, signal }, pageCount) =>
      walk<ConversationEnvelope>(query, pageCount, (paging) => {
        const accountId = query.accountId ?? filter.accountId;
        return client.get("/v1/conversations", { query: { ...query, ...paging, accountId }, signal });
      }),
    // An envelope sums up messages from every mailbox.
    concerns: ({ accountId }) => accountId === (query.accountId ?? accountId),
    smartMailboxId: query.smartMailboxId,
    show(row, message) {
      const next = reuseFields(shown.get(row), { ...row, latest: message(row.latest.id) ?? row.latest });
      shown.set(row, next);
      return next;
    },
    summarizes: ({ conversationId }) => conversationId,
  };
}

export function conversationMessages(id: string): Question<MessageSummaryState> {
  return {
    async ask({ client, signal }) {
      // A typed read, because the plain one does not say as of which seq it answers.
      const calls = [{ id, op: "getConversation", args: { id } } as const];
      const { seq, results } = await client.post("/v1/read", { body: { calls }, signal });
      const rows = results.flatMap((outcome) => {
        if ("error" in outcome) throw ApiError.fromBody(outcome.error);
        return (outcome.result as ConversationView).messages;
      });
      return { rows, pages: [{ items: rows, seq }], hasMore: false, complete: true, total: rows.length };
    },
    concerns: ({ conversation }) => conversation.conversationId === id,
    show: (row, message) => message(row.id),
    summarizes: () => id,
  };
}

/** From the start each time, since any row may have come or gone. */
async function walk<Row extends MessageSummaryState | ConversationEnvelope>(
  { limit = DEFAULT_PAGE_SIZE, cursor: start }: ListQuery,
  pageCount: number,
  read: (paging: { limit: number; cursor?: string }) => Promise<Page<Row>>,
): Promise<Answer<Row>> {
  // A row whose sort key changed between two pages is on both.
  const rows = new Map<string, Row>();
  const pages: List<MessageSummaryState>[] = [];
  const snippets = new Map<string, Snippet>();
  const placedAt = new Map<string, string>();
  for (let cursor = start; ; ) {
    const page = await read({ limit: Math.min(limit * pageCount - rows.size, MAX_PAGE_SIZE), cursor });
    for (const [index, row] of page.items.entries()) {
      const id = "latest" in row ? row.conversationId : row.id;
      const snippet = page.snippets?.[index];
      const instant = page.placedAt?.[index];
      rows.set(id, row);
      if (snippet) snippets.set(id, snippet);
      if (instant) placedAt.set(id, instant);
    }
    pages.push({ items: page.items.map(messageOf), seq: page.seq });
    const { nextCursor, complete, total = null } = page;
    if (nextCursor === null || rows.size >= limit * pageCount)
      return {
        rows: [...rows.values()],
        pages,
        hasMore: nextCursor !== null,
        complete,
        total,
        ...(snippets.size > 0 && { snippets }),
        ...(placedAt.size > 0 && { placedAt }),
      };
    cursor = nextCursor;
  }
}

function messageOf(row: MessageSummaryState | ConversationEnvelope): MessageSummaryState {
  return "latest" in row ? row.latest : row;
}
