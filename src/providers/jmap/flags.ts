import { normalizeKeyword } from "../../model/commands.ts";
import { decodeAtom, encodeAtom } from "../../model/keyword-atoms.ts";

/** A set as JMAP writes it. */
export type Members = Readonly<Record<string, boolean>>;

/** Cyrus adds this one by itself, to a message that is imported with an attachment. */
const SERVERS_OWN = "$hasattachment";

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

export type Patch = Readonly<Record<string, true | null>>;

/** RFC 8620 5.3. It names the difference only, so that what other clients did meanwhile survives. */
export function patchOf(property: "keywords" | "mailboxIds", add: readonly string[], remove: readonly string[]): Patch {
  const pointer = (name: string): string => `${property}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
  return Object.fromEntries([
    ...remove.map((name) => [pointer(name), null]),
    ...add.map((name) => [pointer(name), true]),
  ]);
}
