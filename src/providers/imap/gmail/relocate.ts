import { groupBy } from "../../../model/collections.ts";
import { changeSet, sameValues } from "../../../model/commands.ts";
import type { MessagePlan, RemoteCopy } from "../../../model/remote.ts";
import { type Item, itemsOf } from "../copy-commands.ts";
import { remove, transferUids } from "../relocate.ts";
import { enterAllMail, firstDestination, type Push, readBack, relabel } from "./labels.ts";
import { type Layout, unseenLabels } from "./layout.ts";

type Step = "relabel" | "bin" | "restore" | "destroy" | "spare" | "labelInBin";

/** Acts only on mail whose labels are as the plan has them: one more label, and a destroy is just an unlabelling. */
export async function changeLabels(push: Push, plans: readonly MessagePlan[]): Promise<void> {
  const { commands, layout } = push;
  const items = itemsOf(plans);
  const unseen = new Map<RemoteCopy, string | undefined>();
  await commands.inFolders(items, "read", async (folder) => {
    for (const { found, labels = [], ...item } of await readBack(push, folder)) {
      if (!found || !sameValues(found.mailboxPaths, item.copy.mailboxPaths.toSorted())) commands.markStale(item);
      unseen.set(item.copy, unseenLabels(layout, labels)[0]);
    }
  });

  const steps = groupBy(items, (item) => stepOf(layout, item, unseen.get(item.copy) !== undefined));
  for (const item of steps.get("spare") ?? []) {
    const label = `the label ${unseen.get(item.copy)}, which is hidden from IMAP`;
    commands.refuse(item, `The message has ${label}. To delete it all the same, move it to Trash first.`);
  }
  const destinationOf = ({ plan }: Item): string => firstDestination(layout, plan.add);
  for (const item of steps.get("labelInBin") ?? [])
    commands.refuse(item, "Gmail shows mail in Trash or Spam under no label. Move the message out instead.");
  await relabel(push, steps.get("relabel") ?? []);
  for (const item of await move(push, steps.get("bin") ?? [], destinationOf)) commands.noteCreated(item, item.copy);
  const restored = steps.get("restore");
  if (restored) await enterAllMail(push, () => move(push, restored, destinationOf));
  await destroy(push, steps.get("destroy") ?? []);
}

function stepOf({ bins, allMail }: Layout, { plan, copy }: Item, isFiledUnseen: boolean): Step {
  if (changeSet(copy.mailboxPaths, plan.add, plan.remove).length === 0) {
    if (!isFiledUnseen || copy.collection !== allMail) return "destroy";
    return copy.mailboxPaths.includes(allMail) ? "spare" : "relabel";
  }
  if (plan.add.some((path) => bins.includes(path))) return "bin";
  if (!bins.includes(copy.collection)) return "relabel";
  return plan.remove.includes(copy.collection) ? "restore" : "labelInBin";
}

/** Gives the copies that the moves made. */
async function move(
  { session, commands }: Push,
  items: readonly Item[],
  destinationOf: (item: Item) => string,
): Promise<Item[]> {
  const moved: Item[] = [];
  for (const [collection, group] of groupBy(items, destinationOf)) {
    await commands.inFolders(group, "write", async (folder) => {
      const newIds = await commands.orPartly(folder, transferUids(session, folder.items.keys(), collection, true));
      for (const [uid, item] of folder.items) {
        const remoteId = newIds.get(uid);
        commands.noteRemoved(item);
        if (remoteId === undefined) commands.markStale(item);
        else moved.push({ plan: item.plan, copy: { ...item.copy, collection, remoteId, mailboxPaths: [collection] } });
      }
    });
  }
  return moved;
}

/** Expunging anywhere but in Trash or Spam only archives, or does what a setting in Gmail says. */
async function destroy(push: Push, items: readonly Item[]): Promise<void> {
  const { session, commands, layout } = push;
  const { trash, bins } = layout;
  const binned = items.filter(({ copy }) => bins.includes(copy.collection));
  const others = items.filter(({ copy }) => !bins.includes(copy.collection));
  const trashed = trash === undefined ? [] : await move(push, others, () => trash);
  for (const item of trash === undefined ? others : [])
    commands.refuse(item, 'Gmail deletes mail only through Trash. Turn on "Show in IMAP" for Trash in its settings.');
  await commands.inFolders([...binned, ...trashed], "write", async (folder) => {
    await remove(session, folder);
    for (const item of folder.items.values()) commands.noteRemoved(item);
  });
}
