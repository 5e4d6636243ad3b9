import { changeSet, normalizeKeyword } from "../../model/commands.ts";
import { decodeAtom, encodeAtom } from "../../model/keyword-atoms.ts";

/** A set as JMAP writes it. */
export type Members = Readonly<Record<string, boolean>>;

/** Cyrus adds this one by itself, to a message that is imported with an attachment. */
const SERVERS_OWN = "$hasattachment";

/** Marks the short-lived copy from which a message is sent, which sync passes over. No tag is encoded as this atom. */
export const CARRIER = "$letterd-carrier=01";

export function keywordsOf(members: Members): string[] {
  const keywords = new Set(Object.keys(members).map((atom) => normalizeKeyword(decodeAtom(atom))));
  keywords.delete(SERVERS_OWN);
  return [...keywords].sort();
}

export function membersOf(names: readonly string[]): Members {
  return Object.fromEntries(names.map((name) => [name, true]));
}

/** A keyword has the characters of an IMAP atom (RFC 8621 4.1.1). */
export function atomsOf(keywords: readonly string[]): string[] {
  return keywords.map(encodeAtom);
}

export type Patch = Readonly<Record<string, true | null | Members>>;

/** RFC 8620 5.3. It names the difference only, so that what other clients did meanwhile survives. */
export function patchOf(property: "keywords" | "mailboxIds", add: readonly string[], remove: readonly string[]): Patch {
  const pointer = (name: string): string => `${property}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  return Object.fromEntries([
    ...remove.map((name) => [pointer(name), null]),
    ...add.map((name) => [pointer(name), true]),
  ]);
}

export function needsEscape(keyword: string): boolean {
  return /[/~]/.test(keyword);
}

/** Cyrus stores a pointer's escapes as part of the keyword, so such a change replaces the set that was just read. */
export function keywordPatch(add: readonly string[], remove: readonly string[], current: Members | undefined): Patch {
  if (!current || ![...add, ...remove].some(needsEscape)) return patchOf("keywords", atomsOf(add), atomsOf(remove));
  return { keywords: membersOf(changeSet(Object.keys(current), atomsOf(add), atomsOf(remove))) };
}
