import { groupBy } from "../../model/collections.ts";
import type { MessagePlan } from "../../model/remote.ts";
import type { Session } from "./connection.ts";
import { type CopyCommands, type Item, itemsOf, type OpenFolder } from "./copy-commands.ts";
import { requireStorable, storeFlags } from "./store-flags.ts";
import { remoteIdOf } from "./uids.ts";

type Transfer = Item & { readonly destination: string; readonly moves: boolean };

const DELETED = ["\\Deleted"];

/** Makes sure of every copy, then makes the new ones, and only then removes the old. */
export async function changeFolders(
  session: Session,
  commands: CopyCommands,
  plans: readonly MessagePlan[],
): Promise<void> {
  const items = itemsOf(plans);
  await commands.inFolders(items, "read", (folder) => commands.requirePresent(folder));

  const transfers = plans.flatMap((plan) => transfersOf(plan, session.has("MOVE")));
  for (const moves of [false, true]) {
    for (const [destination, group] of groupBy(
      transfers.filter((transfer) => transfer.moves === moves),
      (transfer) => transfer.destination,
    )) {
      await commands.inFolders(group, moves ? "write" : "read", (folder) =>
        transfer(session, commands, folder, destination, moves),
      );
    }
  }

  const moved = new Set(transfers.filter(({ moves }) => moves).map(({ copy }) => copy));
  const leaving = items.filter(({ plan, copy }) => plan.remove.includes(copy.collection) && !moved.has(copy));
  await commands.inFolders(leaving, "write", async (folder) => {
    await remove(session, folder);
    for (const item of folder.items.values()) commands.noteRemoved(item);
  });
}

/** A copy that is leaving anyway is the source, and MOVE (RFC 6851) takes it to the last destination. */
function transfersOf(plan: MessagePlan, canMove: boolean): Transfer[] {
  const leaving = plan.copies.find(({ collection }) => plan.remove.includes(collection));
  const copy = leaving ?? plan.copies[0];
  if (!copy) return [];
  return plan.add.map((destination, index) => ({
    plan,
    copy,
    destination,
    moves: canMove && leaving !== undefined && index === plan.add.length - 1,
  }));
}

async function transfer(
  session: Session,
  commands: CopyCommands,
  folder: OpenFolder,
  destination: string,
  moves: boolean,
): Promise<void> {
  const { items } = folder;
  const newIds = await commands.orPartly(folder, transferUids(session, items.keys(), destination, moves));
  if (!keepsOrder(newIds)) newIds.clear();
  for (const [uid, item] of items) {
    const remoteId = newIds.get(uid);
    if (remoteId !== undefined)
      commands.noteCreated(item, { ...item.copy, collection: destination, mailboxPaths: [destination], remoteId });
    // COPYUID (RFC 4315) names what was copied. With none at all, the server just does not tell.
    else if (newIds.size > 0) commands.markStale(item);
    else commands.markUnlocated(item);
    if (moves) commands.noteRemoved(item);
  }
}

/** 4:2 means 2:4 (RFC 4315 4), but imapflow counts it down, and so would give each message another's UID. */
function keepsOrder(newIds: ReadonlyMap<number, string>): boolean {
  const uids = [...newIds].sort(([a], [b]) => a - b).map(([, remoteId]) => Number(remoteId.split(":")[1]));
  return uids.every((uid, index) => uid > (uids[index - 1] ?? 0));
}

/** Copies or moves from the open folder. Gives the new remote id for each UID that the server names. */
export async function transferUids(
  session: Session,
  uids: Iterable<number>,
  destination: string,
  moves: boolean,
): Promise<Map<number, string>> {
  const newIds = new Map<number, string>();
  for (const set of session.uidSets(uids)) {
    const { uidValidity, uidMap } = await session.succeed((client) =>
      client[moves ? "messageMove" : "messageCopy"](set, destination, { uid: true }),
    );
    for (const [from, to] of uidMap ?? []) if (uidValidity !== undefined) newIds.set(from, remoteIdOf(uidValidity, to));
  }
  return newIds;
}

/** A bare EXPUNGE would also take what other clients have only marked, so without UIDPLUS the mark is all. */
export async function remove(session: Session, folder: OpenFolder): Promise<void> {
  requireStorable(folder, DELETED);
  if (!session.has("UIDPLUS")) return storeFlags(session, folder, DELETED, []);
  for (const set of session.uidSets(folder.items.keys()))
    await session.succeed((client) => client.messageDelete(set, { uid: true }));
}
