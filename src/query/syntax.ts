export type TextField = "any" | "from" | "to" | "cc" | "subject" | "body" | "filename" | "list";

export type QueryNode =
  /** With no children it matches everything. */
  | { readonly kind: "and"; readonly children: QueryNode[] }
  /** With no children it matches nothing. */
  | { readonly kind: "or"; readonly children: QueryNode[] }
  | { readonly kind: "not"; readonly child: QueryNode }
  /** A phrase of one or more tokens from `wordsOf`; `prefix` applies to the last. */
  | { readonly kind: "text"; readonly field: TextField; readonly words: string[]; readonly prefix: boolean }
  /** A role, name, path or id, as typed. */
  | { readonly kind: "mailbox"; readonly name: string }
  | { readonly kind: "anywhere" }
  /** In lower case and NFC. */
  | { readonly kind: "keyword"; readonly keyword: string }
  | { readonly kind: "account"; readonly name: string }
  | { readonly kind: "message"; readonly id: string }
  | { readonly kind: "thread"; readonly id: string }
  | { readonly kind: "attachment" }
  /** Milliseconds since 1970. `since` includes the instant and `before` does not. */
  | { readonly kind: "received"; readonly comparison: "before" | "since"; readonly instant: number }
  /** Neither comparison includes `bytes` itself. */
  | { readonly kind: "size"; readonly comparison: "larger" | "smaller"; readonly bytes: number };
