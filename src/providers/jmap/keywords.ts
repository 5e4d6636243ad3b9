import { changeSet } from "../../model/commands.ts";
import type { MessagePlan } from "../../model/remote.ts";
import type { CopyCommands } from "./copy-commands.ts";
import { atomsOf, patchOf } from "./flags.ts";

export function changeKeywords(commands: CopyCommands, plans: readonly MessagePlan[]): Promise<void> {
  return commands.apply(
    plans.flatMap((plan) =>
      plan.copies.map((copy) => ({
        plan,
        patch: patchOf("keywords", atomsOf(plan.add), atomsOf(plan.remove)),
        after: { ...copy, keywords: changeSet(copy.keywords, plan.add, plan.remove) },
      })),
    ),
  );
}
