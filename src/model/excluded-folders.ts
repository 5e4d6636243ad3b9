import type { RemoteMailbox } from "./remote.ts";

/** The paths of the mailboxes that `excludeFolders` names, and of all below them. Parents must come first. */
export function excludedPaths(excludeFolders: readonly string[], mailboxes: readonly RemoteMailbox[]): Set<string> {
  const spelled = (text: string): string => `${text.normalize("NFC").toLowerCase()}/`;
  const prefixes = excludeFolders.map(spelled);
  const fullNames = new Map<string | null, string>();
  const excluded = new Set<string>();
  for (const { path, name, parentPath } of mailboxes) {
    const fullName = (fullNames.get(parentPath) ?? "") + spelled(name);
    fullNames.set(path, fullName);
    if (prefixes.some((prefix) => fullName.startsWith(prefix))) excluded.add(path);
  }
  return excluded;
}
