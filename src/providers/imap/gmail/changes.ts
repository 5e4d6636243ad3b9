import type { Changes } from "../../../model/remote.ts";
import type { Depth } from "../../provider.ts";
import { changes } from "../changes.ts";
import type { Session } from "../connection.ts";
import { type Layout, mailboxPathsIn } from "./layout.ts";

/** `labels` are the keys of the labels by which the mail was placed. */
type Cursor = { readonly folder: string | null; readonly labels: readonly string[]; readonly showsArchive: boolean };

/** Above every UID, so that the first sync takes the inbox first. */
const INBOX_RANK = 2 ** 32;

export async function allMailChanges(
  session: Session,
  layout: Layout,
  saved: string | null,
  depth: Depth,
  since: string | null,
): Promise<Changes> {
  const last = saved === null ? null : (JSON.parse(saved) as Cursor);
  const now = {
    labels: [...layout.labels.values()].map(({ key }) => key),
    showsArchive: !layout.excluded.has(layout.allMail),
  };
  const found = await changes(session, layout.allMail, last?.folder ?? null, depth, {
    since,
    relist: last ? last.showsArchive !== now.showsArchive || isOutdated(last, layout) : layout.excluded.size > 0,
    mailboxPathsOf: (labels) => mailboxPathsIn(layout, layout.allMail, labels),
  });
  const inbox = new Set(last === null && found.present.length > 0 ? await session.search({ gmraw: "in:inbox" }) : []);
  return {
    ...found,
    cursor: found.partial ? saved : JSON.stringify({ ...now, folder: found.cursor }),
    present: found.present.map((copy) => (inbox.has(copy.rank) ? { ...copy, rank: INBOX_RANK + copy.rank } : copy)),
  };
}

/** Mail was placed by a label that is gone, or may have been placed without one that has only now been listed. */
function isOutdated(last: Cursor, { labels }: Layout): boolean {
  const gone = new Set(last.labels);
  const added = [...labels.values()].filter(({ key }) => !gone.delete(key));
  return gone.size > 0 || added.some(({ isEmpty }) => !isEmpty);
}
