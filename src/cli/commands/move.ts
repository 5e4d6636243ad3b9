import type { Command } from "commander";
import { type Connection, connect } from "../daemon/connect.ts";
import { mailboxIdOf } from "../daemon/mailboxes.ts";
import { reworded } from "../failure.ts";
import { type Choice, type ChoiceFlags, changeEach, choose, takeMessages } from "../mail/change.ts";
import { filled } from "../options.ts";

type Flags = ChoiceFlags & { to: string; from?: string };
type Move = Choice & { readonly toMailboxId: string; readonly fromMailboxId: string | undefined };

export function declare(command: Command): void {
  takeMessages(command)
    .description("Move messages to another mailbox")
    .requiredOption("--to <mailbox>", "a path such as Work/Plans, or a role such as archive or trash", filled)
    .option("--from <mailbox>", "only the copies in this mailbox", filled)
    .action(move);
}

async function move(ids: string[], flags: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  // All mailboxes are looked up first, so that one account's lack of them moves nothing in another.
  const moves = await Promise.all((await choose(connection, ids, flags)).map((one) => plan(connection, one, flags)));
  await changeEach(
    connection,
    moves,
    { ...flags, verb: "Moved" },
    ({ accountId, selection, toMailboxId, fromMailboxId }) =>
      connection.client
        .post("/v1/accounts/{accountId}/bulk/move", {
          path: { accountId },
          body: { ...selection, toMailboxId, fromMailboxId },
        })
        .catch(reworded({ '"fromMailboxId"': "--from" })),
  );
}

async function plan(connection: Connection, choice: Choice, { to, from }: Flags): Promise<Move> {
  const { accountId } = choice;
  const toMailboxId = await mailboxIdOf(connection, accountId, to);
  const fromMailboxId = from && (await mailboxIdOf(connection, accountId, from));
  return { ...choice, toMailboxId, fromMailboxId };
}
