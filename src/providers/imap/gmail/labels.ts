import type { FetchMessageObject } from "imapflow";
import { groupBy } from "../../../model/collections.ts";
import { without } from "../../../model/commands.ts";
import type { RemoteCopy } from "../../../model/remote.ts";
import type { Session } from "../connection.ts";
import type { CopyCommands, Item, OpenFolder } from "../copy-commands.ts";
import { isDeleted, keywordsOf } from "../flags.ts";
import { transferUids } from "../relocate.ts";
import { fetchRows } from "../rows.ts";
import { remoteIdOf } from "../uids.ts";
import { type Layout, mailboxPathsIn } from "./layout.ts";

/** What the steps of one push share. */
export type Push = { readonly session: Session; readonly commands: CopyCommands; readonly layout: Layout };

type ReadBack = Item & {
  readonly found?: RemoteCopy;
  readonly serverId?: string;
  readonly labels?: ReadonlySet<string>;
};

/** Each item with its copy as the server has it now, or with none if it is gone. */
export async function readBack({ session, layout }: Push, { mailbox, items }: OpenFolder): Promise<ReadBack[]> {
  const rows = new Map<number, FetchMessageObject>();
  for (const set of session.uidSets(items.keys()))
    for await (const row of fetchRows(session, set, { flags: true })) if (row.labels) rows.set(row.uid, row);
  return [...items].map(([uid, item]) => {
    const row = rows.get(uid);
    if (!row || isDeleted(row.flags ?? [])) return item;
    return {
      ...item,
      found: copyOf(layout, mailbox.path, mailbox.uidValidity, row),
      serverId: row.emailId,
      labels: row.labels,
    };
  });
}

function copyOf(layout: Layout, collection: string, uidValidity: bigint, row: FetchMessageObject): RemoteCopy {
  return {
    collection,
    remoteId: remoteIdOf(uidValidity, row.uid),
    keywords: keywordsOf(row.flags ?? []),
    mailboxPaths: mailboxPathsIn(layout, collection, row.labels ?? []),
  };
}

/**
 * Brings copies in All Mail in line with their plans, adding before removing. A label is added by COPY: STORE would
 * make a deleted label anew, and does not make a draft.
 */
export async function relabel(push: Push, items: readonly Item[]): Promise<void> {
  const { session, commands, layout } = push;
  const names = new Map([...layout.labels.values()].map(({ path, name }) => [path, name]));
  const changeOf = ({ plan, copy }: Item): { add: string[]; remove: string[] } => ({
    add: without(plan.add, copy.mailboxPaths).filter((path) => names.has(path)),
    remove: plan.remove.filter((path) => names.has(path)),
  });
  for (const alike of groupBy(items, (item) => JSON.stringify(changeOf(item))).values()) {
    const { add, remove } = changeOf(alike[0]);
    await commands.inFolders(alike, "write", async (folder) => {
      const labels = remove.flatMap((path) => names.get(path) ?? []);
      for (const path of add) await transferUids(session, folder.items.keys(), path, false);
      for (const set of labels.length > 0 ? session.uidSets(folder.items.keys()) : [])
        await session.succeed((client) => client.messageFlagsRemove(set, labels, { uid: true, useLabels: true }));
      // Gmail answers OK to changes that it does not make, such as taking mail out of Sent.
      for (const { found, ...item } of await readBack(push, folder)) {
        const kept = remove.find((path) => found?.mailboxPaths.includes(path));
        if (!found) commands.markStale(item);
        else if (kept !== undefined) commands.refuse(item, `Gmail did not take the message out of ${kept}.`);
        else if (found.mailboxPaths.length === 0) commands.noteRemoved(item);
        else commands.noteCreated(item, found);
      }
    });
  }
}

/**
 * Runs `place`, which puts messages into labels' folders and gives their copies there. Then finds each in All Mail,
 * where it has another UID, and adds the rest of its labels.
 */
export async function enterAllMail(push: Push, place: () => Promise<readonly Item[]>): Promise<void> {
  const { session, commands, layout } = push;
  const { uidNext } = await session.open(layout.allMail, "read");
  const placed = await place();
  if (placed.length === 0) return;
  const awaited = new Map<string | undefined, Item>();
  await commands.inFolders(placed, "read", async (folder) => {
    for (const { serverId, plan, copy } of await readBack(push, folder)) awaited.set(serverId, { plan, copy });
  });
  const { uidValidity } = await session.open(layout.allMail, "read");
  const located: Item[] = [];
  for await (const row of fetchRows(session, `${uidNext}:*`, { flags: true })) {
    const plan = row.emailId && row.labels && awaited.get(row.emailId)?.plan;
    if (plan) located.push({ plan, copy: copyOf(layout, layout.allMail, uidValidity, row) });
  }
  // Gmail merges an appended message with an equal one that it has, under the old UID.
  const plans = new Set(located.map(({ plan }) => plan));
  for (const item of placed) if (!plans.has(item.plan)) lose(commands, item);
  await relabel(push, located);
}

/** A sync will find the message. If it still lacks labels, the command is planned again then. */
export function lose(commands: CopyCommands, item: Pick<Item, "plan">): void {
  if (item.plan.add.length > 1) commands.markStale(item);
  else commands.markUnlocated(item);
}

/** Mail in Trash or Spam is nowhere else. Drafts and Sent come next, since Gmail fixes those when it stores a message. */
export function firstDestination({ bins, labels }: Layout, paths: readonly string[]): string {
  const preferred = [...bins, labels.get("\\Draft")?.path, labels.get("\\Sent")?.path];
  return preferred.find((path) => path !== undefined && paths.includes(path)) ?? paths[0] ?? "";
}
