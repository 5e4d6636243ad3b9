// either   = sequence ("OR" sequence)*
// sequence = term+
// term     = ["-"] [operator] (value | "(" either ")")
//
// Queries also choose what a bulk command deletes and what a token may see, so a part with nothing to search for
// (null, below) never widens one: it is dropped only from among words, and otherwise matches nothing or is refused.

import { mistake } from "./mistake.ts";
import { type Operator, PLAIN_TEXT } from "./operators.ts";
import type { QueryNode } from "./syntax.ts";
import { type Token, tokenize } from "./tokens.ts";

export const MAX_QUERY_LENGTH = 4096;
export const MAX_QUERY_TERMS = 100;
export const MAX_QUERY_NESTING = 10;

type Parser = { readonly tokens: Token[]; readonly now: number; next: number; terms: number };
/** What a term inherits from the terms around it. */
type Scope = { readonly operator: Operator; readonly negated: boolean; readonly depth: number };

function nothingToSearch(position: number): Error {
  return mistake(position, "There is nothing to search for here.", "Only letters and digits can be searched for.");
}

function combine(kind: "and" | "or", children: QueryNode[]): QueryNode {
  const [only] = children;
  return only && children.length === 1 ? only : { kind, children };
}

function isBareWord(token: Token | undefined, word: string): boolean {
  return token?.kind === "value" && !token.quoted && token.text === word;
}

function startsTerm(token: Token | undefined): token is Token {
  return token !== undefined && token.kind !== "or" && token.kind !== "close";
}

function parseTerm(parser: Parser, scope: Scope): QueryNode | null {
  const token = parser.tokens[parser.next++];
  if (token?.kind === "minus" || token?.kind === "operator") {
    const inner = token.kind === "operator" ? { ...scope, operator: token.operator } : { ...scope, negated: true };
    const child = parseTerm(parser, inner);
    if (!child) throw nothingToSearch(token.position);
    return token.kind === "minus" ? { kind: "not", child } : child;
  }
  if (token?.kind === "open") {
    if (scope.depth === MAX_QUERY_NESTING) {
      throw mistake(token.position, `Parentheses nest more than ${MAX_QUERY_NESTING} deep.`, "Remove some of them.");
    }
    const group = parseEither(parser, { ...scope, depth: scope.depth + 1 });
    parser.next += 1;
    return group;
  }
  if (token?.kind !== "value") return null;
  const node = scope.operator.apply(token, parser.now);
  if (node && ++parser.terms > MAX_QUERY_TERMS) {
    throw mistake(token.position, `The query has more than ${MAX_QUERY_TERMS} terms.`, "Use fewer, or quote a phrase.");
  }
  return node;
}

/** `DO NOT REPLY` is text, but reading `NOT is:read` as text would find the opposite of what was meant. */
function refuseNotAsOperator({ tokens, next }: Parser, token: Token): void {
  if (!isBareWord(token, "NOT")) return;
  const following = tokens[next + 1]?.kind;
  if (following === "operator" || following === "open" || isBareWord(tokens[next - 1], "AND")) {
    throw mistake(token.position, "NOT is not an operator.", 'Write -word to exclude, or "NOT" for the word itself.');
  }
}

function parseSequence(parser: Parser, scope: Scope): QueryNode | null {
  const children: QueryNode[] = [];
  let punctuation: Token | undefined;
  let hasWords = false;
  for (let token = parser.tokens[parser.next]; startsTerm(token); token = parser.tokens[parser.next]) {
    refuseNotAsOperator(parser, token);
    if (children.length > 0 && isBareWord(token, "AND") && startsTerm(parser.tokens[parser.next + 1])) {
      parser.next += 1;
      continue;
    }
    const node = parseTerm(parser, scope);
    if (node) children.push(node);
    else punctuation ??= token;
    hasWords ||= node !== null && (token.kind === "value" || (token.kind === "open" && isAllWords(node)));
  }
  if (children.length === 0) return null;
  if (!punctuation || hasWords) return combine("and", children);
  if (scope.negated) throw nothingToSearch(punctuation.position);
  return combine("or", []);
}

function isAllWords(node: QueryNode): boolean {
  if (node.kind === "and" || node.kind === "or") return node.children.every(isAllWords);
  return node.kind === "text" && node.field === "any";
}

function parseEither(parser: Parser, scope: Scope): QueryNode | null {
  const alternatives = [parseSequence(parser, scope)];
  for (let token = parser.tokens[parser.next]; token?.kind === "or"; token = parser.tokens[parser.next]) {
    const before = parser.tokens[parser.next - 1];
    parser.next += 1;
    if (!before || before.kind === "open" || !startsTerm(parser.tokens[parser.next])) {
      throw mistake(token.position, "OR needs a term on each side.", 'Add one, or write "OR" for the word itself.');
    }
    alternatives.push(parseSequence(parser, scope));
  }
  const children = alternatives.filter((alternative) => alternative !== null);
  return children.length === 0 ? null : combine("or", children);
}

/** `now`, in milliseconds, anchors `newer:` and `older:`. Throws `invalid_query` with a position and a hint. */
export function parseQuery(text: string, now: number): QueryNode {
  if (text.length > MAX_QUERY_LENGTH) {
    throw mistake(MAX_QUERY_LENGTH, `The query is longer than ${MAX_QUERY_LENGTH} characters.`, "Shorten it.");
  }
  const tokens = tokenize(text);
  if (tokens.length === 0) return combine("and", []);
  const query = parseEither({ tokens, now, next: 0, terms: 0 }, { operator: PLAIN_TEXT, negated: false, depth: 0 });
  return query ?? combine("or", []);
}
