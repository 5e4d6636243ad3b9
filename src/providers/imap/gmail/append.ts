import type { AppendPlan } from "../../../model/remote.ts";
import { appendCopy } from "../append.ts";
import type { Item } from "../copy-commands.ts";
import { enterAllMail, firstDestination, lose, type Push } from "./labels.ts";
import { changeLabels } from "./relocate.ts";

/** Uploads each message once, however many labels it gets. One that Gmail has already only gains labels. */
export async function appendLabelled(
  push: Push,
  plans: readonly AppendPlan[],
  load: (messageId: string) => Promise<Uint8Array>,
): Promise<void> {
  const { session, commands, layout } = push;
  await changeLabels(push, plans);
  await enterAllMail(push, async () => {
    await session.leaveFolder();
    const labelled: Item[] = [];
    for (const plan of plans.filter(({ copies }) => copies.length === 0)) {
      const bytes = await load(plan.messageId);
      await commands.attempt([{ plan }], async () => {
        const copy = await appendCopy(session, plan, firstDestination(layout, plan.add), bytes);
        if (!copy) lose(commands, { plan });
        else if (layout.bins.includes(copy.collection)) commands.noteCreated({ plan }, copy);
        else labelled.push({ plan, copy });
      });
    }
    return labelled;
  });
}
