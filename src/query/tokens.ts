// Decides which characters are syntax and which are only pasted text. Parentheses come out balanced.

import { wordsOf } from "../model/words.ts";
import { mistake } from "./mistake.ts";
import { OPERATORS, type Operator, type Value } from "./operators.ts";

export type Token =
  | { readonly kind: "open" | "close" | "or" | "minus"; readonly position: number }
  | { readonly kind: "operator"; readonly operator: Operator; readonly position: number }
  | ({ readonly kind: "value"; readonly quoted: boolean } & Value);

type Scanner = {
  readonly text: string;
  readonly tokens: Token[];
  /** The position of each group that is still open. */
  readonly groups: number[];
  /** Parentheses opened inside a word, as in `call(me later)`. */
  openInText: number;
  position: number;
};

const SPACE = /\s*/y;
const WORD = /\S+/y;
const OPERATOR = /([a-z]+):(\s*)/iy;
// `--force` and `->` are text.
const MINUS = /-(?=([^\s>-]\S*))/y;
const EMOTICON = /(?:[:;=]['-]?[()]|\(-?[:;](?!\S))/y;
const ENDS_LIKE_EMOTICON_OR_LIST_NUMBER = /(?:[:;=]['-]?\)*|^\d+)$/;
// Keyboards replace quotes as one types, and not always in pairs.
const PHRASE = /(?:"((?:[^"]|"")*)"(?!")|["“”„«»＂]([^"“”„«»＂]*)["“”„«»＂])(\*?)/y;
const UNCLOSED_PHRASE = /"[^\s)]/y;

function peek(scanner: Scanner, pattern: RegExp, position = scanner.position): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(scanner.text);
}

function emit(scanner: Scanner, token: Token, length: number): true {
  scanner.tokens.push(token);
  scanner.position += length;
  return true;
}

function emitWord(scanner: Scanner, text: string): true {
  const { position } = scanner;
  return emit(scanner, { kind: "value", text, prefix: text.endsWith("*"), quoted: false, position }, text.length);
}

function operatorAt(scanner: Scanner, position: number): Operator | undefined {
  return OPERATORS.get(peek(scanner, OPERATOR, position)?.[1]?.toLowerCase() ?? "");
}

function scanEmoticon(scanner: Scanner): boolean {
  const emoticon = peek(scanner, EMOTICON);
  // Outside a group, the word scanner takes the whole of `:)))`.
  if (!emoticon || (scanner.groups.length === 0 && !emoticon[0].startsWith("("))) return false;
  return emitWord(scanner, emoticon[0]);
}

function scanParenthesis(scanner: Scanner): boolean {
  const { text, position, groups } = scanner;
  if (text[position] === "(") {
    groups.push(position);
    return emit(scanner, { kind: "open", position }, 1);
  }
  return text[position] === ")" && groups.pop() !== undefined && emit(scanner, { kind: "close", position }, 1);
}

function scanPhrase(scanner: Scanner): boolean {
  const { position } = scanner;
  const phrase = peek(scanner, PHRASE);
  if (phrase) {
    const text = phrase[1]?.replaceAll('""', '"') ?? phrase[2] ?? "";
    return emit(scanner, { kind: "value", text, prefix: phrase[3] === "*", quoted: true, position }, phrase[0].length);
  }
  if (peek(scanner, UNCLOSED_PHRASE)) throw mistake(position, "This quote is never closed.", 'End the phrase with ".');
  return false;
}

function scanMinus(scanner: Scanner): boolean {
  const negated = peek(scanner, MINUS)?.[1];
  if (negated === undefined || !(/^["“„«(]/.test(negated) || wordsOf(negated).length > 0)) return false;
  return emit(scanner, { kind: "minus", position: scanner.position }, 1);
}

function scanOperator(scanner: Scanner): boolean {
  const { text, position, tokens } = scanner;
  const [whole = "", name = "", gap = ""] = peek(scanner, OPERATOR) ?? [];
  const operator = operatorAt(scanner, position);
  if (!operator) return false;
  const next = position + whole.length;
  const nextWord = peek(scanner, WORD, next)?.[0] ?? "";
  const skipsToSyntax = gap !== "" && (nextWord === "OR" || operatorAt(scanner, text[next] === "-" ? next + 1 : next));
  if (nextWord === "" || nextWord.startsWith(")") || skipsToSyntax) {
    throw mistake(position, `${name}: has no value.`, `Add a value, or write "${name}" to search for the word.`);
  }
  if (gap === "" && operator.searchesText && peek(scanner, MINUS, next)) {
    throw mistake(next, "A minus goes before the operator.", `Write -${name}:word to exclude, or quote the value.`);
  }
  if (gap !== "" && !operator.searchesText) {
    // Prose, as in `Account: 1234` or `Sign in: your code`.
    const followsWord = tokens.at(-1)?.kind === "value" && tokens.at(-2)?.kind !== "operator";
    if (followsWord || (name !== name.toLowerCase() && tokens.at(-1)?.kind !== "minus")) return false;
    throw mistake(position, `A space follows ${name}:.`, `Remove it, or write "${name}" to search for the word.`);
  }
  return emit(scanner, { kind: "operator", operator, position }, whole.length);
}

function scanOr(scanner: Scanner): boolean {
  return peek(scanner, /OR(?![^\s()"“])/y) !== null && emit(scanner, { kind: "or", position: scanner.position }, 2);
}

/** Runs to the next space, or to the parenthesis that closes a group. */
function scanWord(scanner: Scanner): true {
  const run = peek(scanner, WORD)?.[0] ?? "";
  let open = 0;
  for (const { 0: parenthesis, index } of run.matchAll(/[()]/g)) {
    const before = run.slice(0, index);
    if (parenthesis === "(") open += 1;
    else if (open > 0) open -= 1;
    else if (scanner.groups.length > 0) return emitWord(scanner, before);
    else if (scanner.openInText > 0) scanner.openInText -= 1;
    else if (!ENDS_LIKE_EMOTICON_OR_LIST_NUMBER.test(before)) {
      throw mistake(scanner.position + index, "This parenthesis closes nothing.", "Remove it, or add ( before it.");
    }
  }
  scanner.openInText += open;
  return emitWord(scanner, run);
}

const VALUE_SCANS = [scanEmoticon, scanParenthesis, scanPhrase, scanWord];
const TERM_SCANS = [scanOperator, ...VALUE_SCANS];
const ALL_SCANS = [scanOr, scanMinus, ...TERM_SCANS];

export function tokenize(text: string): Token[] {
  const scanner: Scanner = { text, tokens: [], groups: [], openInText: 0, position: 0 };
  for (;;) {
    scanner.position += peek(scanner, SPACE)?.[0].length ?? 0;
    if (scanner.position === text.length) break;
    const previous = scanner.tokens.at(-1)?.kind;
    const scans = previous === "operator" ? VALUE_SCANS : previous === "minus" ? TERM_SCANS : ALL_SCANS;
    scans.some((scan) => scan(scanner));
  }
  const unclosed = scanner.groups.at(-1);
  if (unclosed !== undefined) throw mistake(unclosed, "This parenthesis is never closed.", "Add ), or remove it.");
  return scanner.tokens;
}
