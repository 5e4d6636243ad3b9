import { changeSet, sameValues, without } from "../../model/commands.ts";
import type { MessagePlan } from "../../model/remote.ts";
import type { Connection } from "./connection.ts";
import type { CopyCommands, Edit } from "./copy-commands.ts";
import { patchOf } from "./flags.ts";
import { PLACEMENT, type Placed, type Scope, shownIn } from "./scope.ts";

/**
 * Looks before it acts. A patch would succeed on a message that another client has moved, and destroying one takes it
 * out of every mailbox, also those that the plan does not know of.
 */
export async function changeLabels(
  connection: Connection,
  scope: Scope,
  commands: CopyCommands,
  plans: readonly MessagePlan[],
): Promise<void> {
  const ids = plans.flatMap(({ copies }) => copies.map(({ remoteId }) => remoteId));
  const emails = new Map((await connection.getAll<Placed>("Email", ids, PLACEMENT)).map((email) => [email.id, email]));
  const edits: Edit[] = [];
  for (const plan of plans) {
    for (const [index, copy] of plan.copies.entries()) {
      const email = emails.get(copy.remoteId);
      if (!email || !sameValues(shownIn(scope, email), copy.mailboxPaths.toSorted())) {
        commands.markStale(plan);
        break;
      }
      const add = index === 0 ? plan.add : [];
      const remove = plan.remove.filter((path) => copy.mailboxPaths.includes(path));
      if (add.length + remove.length === 0) continue;
      const remains = changeSet(Object.keys(email.mailboxIds), add, remove);
      edits.push({
        plan,
        patch: remains.length > 0 ? patchOf("mailboxIds", add, remove) : null,
        after: { ...copy, mailboxPaths: without(remains, [...scope.excludedIds]) },
      });
    }
  }
  // A message's second copy is destroyed only once its first is known to be in the new mailbox.
  await commands.apply(edits.filter(({ patch }) => patch !== null));
  await commands.apply(edits.filter(({ patch }) => patch === null));
}
