import type { RemoteCopy } from "../../model/remote.ts";
import { collectionsOf } from "../../store/collections.ts";
import { copiesOfMessage } from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import { idOfMessage } from "../../store/messages.ts";

/** A message, and a folder that a push put it in. */
export type Destination = { readonly key: number; readonly path: string };

export type Double = Destination & { readonly kept: RemoteCopy; readonly surplus: readonly RemoteCopy[] };

/** Those at which the server has the message more than once. */
export function doubledCopies(db: Database, accountId: string, destinations: readonly Destination[]): Double[] {
  const collectionIds = new Map(collectionsOf(db, accountId).map(({ id, path }) => [path, id]));
  return destinations.flatMap(({ key, path }) => {
    const [kept, ...surplus] = copiesOfMessage(db, idOfMessage(db, key) ?? "")
      .filter(({ collectionId, state }) => collectionId === collectionIds.get(path) && state === "present")
      .map(({ remoteId, keywords }) => ({
        collection: path,
        remoteId,
        keywords: keywords ?? [],
        mailboxPaths: [path],
      }));
    return kept && surplus.length > 0 ? { key, path, kept, surplus } : [];
  });
}
