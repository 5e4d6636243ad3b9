import { wordsOf } from "../model/words.ts";
import { mistake } from "./mistake.ts";
import { parseAge, parseInstant, parseSize } from "./quantities.ts";
import type { QueryNode, TextField } from "./syntax.ts";

/** A word or a quoted phrase. A bare word's text keeps its final star, which may belong to a name. */
export type Value = { readonly text: string; readonly prefix: boolean; readonly position: number };

export type Operator = {
  readonly searchesText: boolean;
  /** Null when the value has nothing to search for. */
  readonly apply: (value: Value, now: number) => QueryNode | null;
};

function textIn(field: TextField): Operator {
  return {
    searchesText: true,
    apply: ({ text, prefix }) => {
      const words = wordsOf(text);
      return words.length === 0 ? null : { kind: "text", field, words, prefix };
    },
  };
}

function filter(build: (text: string, position: number, now: number) => QueryNode): Operator {
  return {
    searchesText: false,
    apply: ({ text, position }, now) => (text.trim() === "" ? null : build(text.trim(), position, now)),
  };
}

function keyword(name: string): QueryNode {
  return { kind: "keyword", keyword: name.toLowerCase().normalize("NFC") };
}

function state(text: string, position: number): QueryNode {
  const name = text.toLowerCase();
  if (name === "read") return keyword("$seen");
  if (name === "unread") return { kind: "not", child: keyword("$seen") };
  if (["flagged", "answered", "draft"].includes(name)) return keyword(`$${name}`);
  throw mistake(position, "is: does not know this state.", "Use unread, read, flagged, answered or draft.");
}

function part(text: string, position: number): QueryNode {
  if (/^attachments?$/i.test(text)) return { kind: "attachment" };
  throw mistake(position, "has: knows only attachment.", "Write has:attachment, or filename:pdf for a kind of file.");
}

function dated(comparison: "before" | "since"): Operator {
  return filter((text, position) => ({ kind: "received", comparison, instant: parseInstant(text, position) }));
}

function aged(comparison: "before" | "since"): Operator {
  return filter((text, position, now) => ({ kind: "received", comparison, instant: now - parseAge(text, position) }));
}

function sized(comparison: "larger" | "smaller"): Operator {
  return filter((text, position) => ({ kind: "size", comparison, bytes: parseSize(text, position) }));
}

/** What a word means when no operator stands before it. */
export const PLAIN_TEXT: Operator = textIn("any");

export const OPERATORS: ReadonlyMap<string, Operator> = new Map(
  Object.entries({
    from: textIn("from"),
    to: textIn("to"),
    cc: textIn("cc"),
    subject: textIn("subject"),
    body: textIn("body"),
    filename: textIn("filename"),
    list: textIn("list"),
    in: filter((name) => (name.toLowerCase() === "anywhere" ? { kind: "anywhere" } : { kind: "mailbox", name })),
    tag: filter(keyword),
    account: filter((name) => ({ kind: "account", name })),
    id: filter((id) => ({ kind: "message", id })),
    thread: filter((id) => ({ kind: "thread", id })),
    has: filter(part),
    is: filter(state),
    before: dated("before"),
    after: dated("since"),
    older: aged("before"),
    newer: aged("since"),
    larger: sized("larger"),
    smaller: sized("smaller"),
  }),
);
