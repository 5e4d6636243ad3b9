import type { QueryNode } from "../../query/syntax.ts";
import { ATTACHMENT_SET, keywordSet, UNREAD_SET } from "../message-sets.ts";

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

/** The sets whose union is the filter, or null. */
export function setsOf(filter: Filter): readonly string[] | null {
  switch (filter.kind) {
    case "mailboxes":
      return filter.ids;
    case "attachment":
      return [ATTACHMENT_SET];
    case "keyword":
      return filter.keyword === "$seen" ? null : [keywordSet(filter.keyword)];
    case "not":
      return filter.child.kind === "keyword" && filter.child.keyword === "$seen" ? [UNREAD_SET] : null;
    case "or": {
      const options = filter.children.map(setsOf);
      return options.includes(null) ? null : options.flatMap((names) => names ?? []);
    }
    default:
      return null;
  }
}
