import type { QueryNode } from "../../query/syntax.ts";

/** A query with its names resolved to ids: what the one evaluator takes. */
export type Filter =
  | { readonly kind: "and" | "or"; readonly children: readonly Filter[] }
  | { readonly kind: "not"; readonly child: Filter }
  | { readonly kind: "mailboxes" | "accounts"; readonly ids: readonly string[] }
  /** Not only in Trash or Junk. */
  | { readonly kind: "unbinned" }
  | Extract<QueryNode, { kind: "text" | "keyword" | "message" | "thread" | "attachment" | "received" | "size" }>;

export function allOf(...filters: readonly Filter[]): Filter {
  return { kind: "and", children: filters };
}

export const UNREAD: Filter = { kind: "not", child: { kind: "keyword", keyword: "$seen" } };

/** The filters that must all hold, with nested conjunctions opened. */
export function conjunctsOf(filter: Filter): Filter[] {
  return filter.kind === "and" ? filter.children.flatMap(conjunctsOf) : [filter];
}
