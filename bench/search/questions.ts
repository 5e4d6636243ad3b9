/** Requests, each with a check of its answer against the reference rows. */
import assert from "node:assert/strict";
import type { ConversationPage, MessagePage } from "../../src/model/page.ts";
import { type Row, threadsOf } from "./reference.ts";

const PAGE = 50;

export type Query = Readonly<Record<string, string>>;

export type Question<Answer = never> = {
  readonly path: string;
  readonly query?: Query;
  readonly body?: unknown;
  /** Rows to page past, untimed, before asking. */
  readonly skip?: number;
  /** The same search in the language that mu and notmuch share. */
  readonly peerQuery?: string;
  check(answer: Answer): void;
};

export type Wanted = (row: Row) => boolean;
type Paged<Answer> = (path: string, query: Query, wanted: Wanted, skip?: number) => Question<Answer>;

export type Reference = {
  readonly messages: Paged<MessagePage>;
  readonly conversations: Paged<ConversationPage>;
  count(wanted: Wanted): number;
};

export function referenceOf(stored: readonly Row[]): Reference {
  const threadOf = threadsOf(stored);
  const orders = new Map<string, Row[]>([["date", stored.toSorted((a, b) => a.second - b.second).reverse()]]);
  const descending = (sort: string = "date"): Row[] => {
    if (sort !== "size" && sort !== "from" && sort !== "subject") return orders.get("date") ?? [];
    const compare = (a: Row, b: Row): number =>
      sort === "size" ? b.size - a.size : Buffer.compare(Buffer.from(b[sort]), Buffer.from(a[sort]));
    if (!orders.has(sort)) orders.set(sort, descending().toSorted(compare));
    return orders.get(sort) ?? [];
  };
  const tokensOf = (rows: readonly { bodyToken: string }[]): string[] => rows.map(({ bodyToken }) => bodyToken);

  return {
    count: (wanted) => stored.filter(wanted).length,
    messages: (path, query, wanted, skip = 0) => ({
      path,
      query,
      skip,
      check: ({ items, total, snippets }) => {
        const hits = descending(query.sort).filter(wanted);
        const page = hits.slice(skip, skip + PAGE);
        if (query.sort === "relevance") {
          const all = new Set(tokensOf(hits));
          assert.equal(new Set(tokensOf(items).filter((token) => all.has(token))).size, page.length);
        } else assert.deepEqual(tokensOf(items), tokensOf(page));
        assert.equal(total, query.total && hits.length);
        assert.equal(snippets?.length, query.snippets && page.length);
      },
    }),
    conversations: (path, query, wanted, skip = 0) => ({
      path,
      query,
      skip,
      check: ({ items, total }) => {
        const threads = [...new Set(descending(query.sort).filter(wanted).map(threadOf))];
        const page = new Map<number, Row | undefined>(threads.slice(skip, skip + PAGE).map((id) => [id, undefined]));
        for (const row of descending())
          if (page.has(threadOf(row))) page.set(threadOf(row), page.get(threadOf(row)) ?? row);
        assert.deepEqual(
          items.map(({ latest }) => latest.bodyToken),
          [...page.values()].map((row) => row?.bodyToken),
        );
        assert.equal(total, query.total && threads.length);
      },
    }),
  };
}
