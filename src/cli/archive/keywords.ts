import { normalizeKeyword } from "../../model/commands.ts";
import { decodeAtom } from "../../model/keyword-atoms.ts";

const THUNDERBIRD_TAGS = new Map([
  ["$label1", "important"],
  ["$label2", "work"],
  ["$label3", "personal"],
  ["$label4", "to do"],
  ["$label5", "later"],
]);

/** The notes that mail programs keep for themselves, which nobody chose as a tag. */
const BOOKKEEPING = /^(?:\$(?!(?:seen|flagged|answered|draft|forwarded)$)|(?:no[nt])?junk(?:recorded)?$)/;

export function sortedKeywords(keywords: readonly string[]): string[] {
  return [...new Set(keywords.map(normalizeKeyword))].sort();
}

/** Keywords as another program stored them. */
export function foreignKeywords(atoms: readonly string[]): string[] {
  return atoms
    .map((atom) => normalizeKeyword(decodeAtom(atom)))
    .map((keyword) => THUNDERBIRD_TAGS.get(keyword) ?? keyword)
    .filter((keyword) => keyword !== "" && !BOOKKEEPING.test(keyword));
}

/** A format's mark for each keyword that it knows: a letter or a bit. */
export type Marks<Mark> = readonly (readonly [mark: Mark, keyword: string])[];

export function keywordsOfLetters(marks: Marks<string>, letters: string): string[] {
  return marks.filter(([letter]) => letters.includes(letter)).map(([, keyword]) => keyword);
}

export function lettersOfKeywords(marks: Marks<string>, keywords: readonly string[]): string {
  return marks.map(([letter, keyword]) => (keywords.includes(keyword) ? letter : "")).join("");
}

export function keywordsOfBits(marks: Marks<number>, bits: number): string[] {
  return marks.filter(([bit]) => bits & bit).map(([, keyword]) => keyword);
}
