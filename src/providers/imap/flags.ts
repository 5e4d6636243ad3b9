import { normalizeKeyword } from "../../model/commands.ts";
import { decodeAtom, encodeAtom } from "../../model/keyword-atoms.ts";

/** RFC 8621 section 4.1.1. */
const SYSTEM_FLAGS = new Map([
  ["$seen", "\\Seen"],
  ["$flagged", "\\Flagged"],
  ["$answered", "\\Answered"],
  ["$draft", "\\Draft"],
]);
const KEYWORD_OF_FLAG = new Map([...SYSTEM_FLAGS].map(([keyword, flag]) => [flag.toLowerCase(), keyword]));

export function flagOf(keyword: string): string {
  return SYSTEM_FLAGS.get(keyword) ?? encodeAtom(keyword);
}

export function keywordsOf(flags: Iterable<string>): string[] {
  const keywords = new Set<string>();
  for (const flag of flags) {
    const keyword = flag.startsWith("\\")
      ? KEYWORD_OF_FLAG.get(flag.toLowerCase())
      : normalizeKeyword(decodeAtom(flag));
    if (keyword !== undefined) keywords.add(keyword);
  }
  return [...keywords].sort();
}

export function isDeleted(flags: Iterable<string>): boolean {
  return [...flags].some((flag) => flag.toLowerCase() === "\\deleted");
}
