import { groupBy } from "../../model/collections.ts";
import { changeSet } from "../../model/commands.ts";
import type { MessagePlan } from "../../model/remote.ts";
import type { Session } from "./connection.ts";
import { type CopyCommands, itemsOf } from "./copy-commands.ts";
import { flagOf } from "./flags.ts";
import { requireStorable, storeFlags } from "./store-flags.ts";

/** Sends the difference only, so that flags set by other clients meanwhile survive. */
export async function changeKeywords(
  session: Session,
  commands: CopyCommands,
  plans: readonly MessagePlan[],
): Promise<void> {
  for (const alike of groupBy(plans, ({ add, remove }) => JSON.stringify([add, remove])).values()) {
    const { add, remove } = alike[0];
    await commands.inFolders(itemsOf(alike), "write", async (folder) => {
      requireStorable(folder, add.map(flagOf));
      await storeFlags(session, folder, add.map(flagOf), remove.map(flagOf));
      await commands.requirePresent(folder);
      for (const item of folder.items.values())
        commands.noteStored(item, { ...item.copy, keywords: changeSet(item.copy.keywords, add, remove) });
    });
  }
}
