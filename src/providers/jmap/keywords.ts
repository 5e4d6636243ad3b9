import { changeSet } from "../../model/commands.ts";
import type { MessagePlan } from "../../model/remote.ts";
import type { Connection } from "./connection.ts";
import type { CopyCommands } from "./copy-commands.ts";
import { keywordPatch, needsEscape } from "./flags.ts";
import type { Placed } from "./scope.ts";

export async function changeKeywords(
  connection: Connection,
  commands: CopyCommands,
  plans: readonly MessagePlan[],
): Promise<void> {
  const toRead = plans.flatMap(({ copies, add, remove }) => ([...add, ...remove].some(needsEscape) ? copies : []));
  const emails = await connection.getAll<Placed>(
    "Email",
    toRead.map(({ remoteId }) => remoteId),
    ["keywords"],
  );
  const current = new Map(emails.map(({ id, keywords }) => [id, keywords]));
  return commands.apply(
    plans.flatMap((plan) =>
      plan.copies.map((copy) => ({
        plan,
        patch: keywordPatch(plan.add, plan.remove, current.get(copy.remoteId)),
        after: { ...copy, keywords: changeSet(copy.keywords, plan.add, plan.remove) },
      })),
    ),
  );
}
