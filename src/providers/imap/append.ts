import type { AppendPlan } from "../../model/remote.ts";
import type { Session } from "./connection.ts";
import type { CopyCommands } from "./copy-commands.ts";
import { flagOf } from "./flags.ts";
import { remoteIdOf } from "./uids.ts";

export async function appendMessages(
  session: Session,
  commands: CopyCommands,
  plans: readonly AppendPlan[],
  load: (messageId: string) => Promise<Uint8Array>,
): Promise<void> {
  // With the folder selected and no APPENDUID, imapflow guesses the UID from a count that another delivery can move.
  await session.leaveFolder();
  for (const plan of plans) {
    const { keywords, receivedAt } = plan;
    const bytes = await load(plan.messageId);
    await commands.attempt([{ plan }], async () => {
      for (const collection of plan.add) {
        const { uid, uidValidity } = await session.succeed((client) =>
          client.append(collection, bytes, keywords.map(flagOf), new Date(receivedAt)),
        );
        if (uid === undefined || uidValidity === undefined) commands.markUnlocated({ plan });
        else
          commands.noteCreated(
            { plan },
            { collection, remoteId: remoteIdOf(uidValidity, uid), keywords, mailboxPaths: [collection] },
          );
      }
    });
  }
}
