import type { AppendPlan, RemoteCopy } from "../../model/remote.ts";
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
    const bytes = await load(plan.messageId);
    await commands.attempt([{ plan }], async () => {
      for (const collection of plan.add) {
        const copy = await appendCopy(session, plan, collection, bytes);
        if (copy) commands.noteCreated({ plan }, copy);
        else commands.markUnlocated({ plan });
      }
    });
  }
}

/** Null if the server does not say where it put the message. */
export async function appendCopy(
  session: Session,
  { keywords, receivedAt }: AppendPlan,
  collection: string,
  bytes: Uint8Array,
): Promise<RemoteCopy | null> {
  const { uid, uidValidity } = await session.succeed((client) =>
    client.append(collection, bytes, keywords.map(flagOf), new Date(receivedAt)),
  );
  if (uid === undefined || uidValidity === undefined) return null;
  return { collection, remoteId: remoteIdOf(uidValidity, uid), keywords, mailboxPaths: [collection] };
}
