import { foldForIndex, type LocatedWord, locateWords, WORD_CHARACTERS } from "../model/words.ts";
import type { QueryNode } from "./syntax.ts";

/** Plain text, never markup. */
export type Segment = { readonly text: string; readonly match: boolean };

type Phrase = Extract<QueryNode, { kind: "text" }>;
type Match = { readonly start: number; readonly end: number; readonly phrase: Phrase };

const SNIPPET_LENGTH = 160;
const CONTEXT_BEFORE = 40;
/** The body is read in stretches of this length, and the first with a match supplies the snippet. */
const STRETCH = 1024;
/** The longest word that a cut steps over. */
const LONGEST_WORD = 24;
/** A phrase is followed this far, since each further word adds to the work at every place in the body. */
const MAX_PHRASE_WORDS = 64;

const REST_OF_WORD = new RegExp(`^\\S{0,${LONGEST_WORD}}(?=\\s|$)`);
const REST_OF_CHARACTER = /^\p{Surrogate}?\p{M}*/u;
const SPACING = /[\p{White_Space}\p{Cc}][\p{White_Space}\p{Cc}\p{Default_Ignorable_Code_Point}]*/gu;

function wantedPhrases(node: QueryNode, negated: boolean): Phrase[] {
  if (node.kind === "not") return wantedPhrases(node.child, !negated);
  if (node.kind === "and" || node.kind === "or") return node.children.flatMap((child) => wantedPhrases(child, negated));
  return node.kind === "text" && !negated ? [{ ...node, words: node.words.slice(0, MAX_PHRASE_WORDS) }] : [];
}

/** The first place from `position` on that splits no word or, in unspaced text, no character. */
function cutAt(text: string, position: number): number {
  if (position <= 0 || position >= text.length) return Math.max(0, Math.min(position, text.length));
  const ahead = text.slice(position, position + LONGEST_WORD + 1);
  return position + ((REST_OF_WORD.exec(ahead) ?? REST_OF_CHARACTER.exec(ahead))?.[0].length ?? 0);
}

function occursAt(words: LocatedWord[], first: number, phrase: Phrase): boolean {
  return phrase.words.every((wanted, index) => {
    const word = words[first + index]?.word;
    return phrase.prefix && index === phrase.words.length - 1 ? word?.startsWith(wanted) : word === wanted;
  });
}

/** In order of their start. */
function findMatches(text: string, phrases: Phrase[]): Match[] {
  const words = phrases.length === 0 ? [] : locateWords(text);
  const matches: Match[] = [];
  for (const [first, { start }] of words.entries()) {
    for (const phrase of phrases) {
      const last = words[first + phrase.words.length - 1];
      if (last && occursAt(words, first, phrase)) matches.push({ start, end: last.end, phrase });
    }
  }
  return matches;
}

function toSegments(text: string, matches: Match[], from: number, to: number): Segment[] {
  const segments: Segment[] = [];
  let position = from;
  const extendTo = (end: number, match: boolean): void => {
    const piece = text.slice(position, Math.min(end, to));
    if (piece === "") return;
    const before = segments.at(-1)?.match === match ? segments.pop()?.text : "";
    segments.push({ text: before + piece, match });
    position += piece.length;
  };
  for (const { start, end } of matches) {
    extendTo(start, false);
    extendTo(end, true);
  }
  extendTo(to, false);
  return segments;
}

/** A quick test of folded text that spares most stretches the slow `findMatches`. Words hold no pattern syntax. */
function sieveFor(phrases: Phrase[]): RegExp {
  const patterns = phrases.map(({ words, prefix }) => {
    const ending = prefix ? "" : `(?![${WORD_CHARACTERS}])`;
    return words.join(`[^${WORD_CHARACTERS}]+`) + ending;
  });
  return new RegExp(`(?<![${WORD_CHARACTERS}])(?:${patterns.join("|")})`);
}

/** The earliest of the matches that bring the most different phrases into view. */
function bestMatch(matches: Match[]): Match | undefined {
  const scores = matches.map(({ start }, first) => {
    const inView = new Set<Phrase>();
    for (let index = first, next = matches[index]; next; next = matches[++index]) {
      if (next.start >= start + SNIPPET_LENGTH - CONTEXT_BEFORE) break;
      inView.add(next.phrase);
    }
    return inView.size;
  });
  return matches[scores.indexOf(scores.reduce((best, score) => Math.max(best, score), 0))];
}

function excerpt(text: string, matches: Match[], anchor: number): Segment[] {
  const from = Math.min(cutAt(text, Math.min(anchor - CONTEXT_BEFORE, text.length - SNIPPET_LENGTH)), anchor);
  const start = text[from] === " " ? from + 1 : from;
  return toSegments(text, matches, start, cutAt(text, start + SNIPPET_LENGTH));
}

function bodySnippet(body: string, phrases: Phrase[]): Segment[] {
  const text = body.trim();
  const stretchAt = (from: number, to: number): string => text.slice(cutAt(text, from), cutAt(text, to));
  const tidy = (stretch: string): string => stretch.replace(SPACING, " ").trim();
  if (phrases.length > 0) {
    const sieve = sieveFor(phrases);
    // A phrase that begins in a stretch must be seen whole, whatever punctuation stands between its words.
    const overlap = SNIPPET_LENGTH + 2 * Math.max(...phrases.map(({ words }) => words.join(" ").length));
    const step = Math.max(STRETCH, overlap);
    for (let from = 0; from < text.length; from += step) {
      if (!sieve.test(foldForIndex(stretchAt(from, from + step + overlap)).toLowerCase())) continue;
      const around = tidy(stretchAt(from - SNIPPET_LENGTH, from + step + overlap + SNIPPET_LENGTH));
      const matches = findMatches(around, phrases);
      const best = bestMatch(matches);
      if (best) return excerpt(around, matches, best.start);
    }
  }
  return excerpt(tidy(stretchAt(0, 4 * STRETCH)), [], 0);
}

/** The subject, and an excerpt of the body with its white space collapsed, each with the query's matches marked. */
export function snippetFor(
  query: QueryNode,
  { subject, text }: { subject: string; text: string },
): { subject: Segment[]; body: Segment[] } {
  const phrases = wantedPhrases(query, false);
  const phrasesIn = (field: Phrase["field"]): Phrase[] =>
    phrases.filter((phrase) => phrase.field === "any" || phrase.field === field);
  return {
    subject: toSegments(subject, findMatches(subject, phrasesIn("subject")), 0, subject.length),
    body: bodySnippet(text, phrasesIn("body")),
  };
}
