import type { Command } from "commander";
import { hasCode } from "../../model/errors.ts";
import { accountIdsOf } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { finish } from "../daemon/mutations.ts";
import { listOutbox, newestFirst, OPEN_STATUSES, type OutboxEntry } from "../daemon/outbox.ts";
import { EXIT, Failure, usageError } from "../failure.ts";
import { accountOption, filled, limitOption, yesOption } from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { time } from "../terminal/format.ts";
import { note, printResult } from "../terminal/output.ts";
import { type Column, printRows } from "../terminal/table.ts";

type Flags = { account?: string; all?: boolean; limit: number; yes?: boolean };

const MUTATION = "/v1/accounts/{accountId}/mutations/{clientMutationId}";

const COLUMNS: Column<OutboxEntry>[] = [
  { title: "id", cell: ({ clientMutationId }) => clientMutationId },
  { title: "kind", cell: ({ kind }) => kind },
  { title: "status", cell: ({ status }) => status },
  { title: "about", cell: ({ entityId }) => entityId ?? "" },
  { title: "reason", cell: reasonOf, shrinks: true },
];

function reasonOf({ error, failures, status, sendAt }: OutboxEntry): string {
  const due = status === "pending" && sendAt ? `Due at ${time(sendAt)}` : "";
  return (error ?? failures[0]?.error)?.message ?? due;
}

export function declare(command: Command): void {
  command.description("List, cancel and retry the changes and mail on their way to a server");
  const verb = (name: string, description: string): Command =>
    command.command(name).description(description).addOption(accountOption("only this account"));
  verb("list", "List what is pending, uncertain or failed")
    .option("--all", "what is confirmed or cancelled too")
    .addOption(limitOption(50))
    .action(list);
  verb("cancel", "Take back what has not gone to the server yet")
    .argument("<id>", "from the list", filled)
    .action(cancel);
  verb("retry", "Try again what failed or is uncertain")
    .argument("<id>", "from the list", filled)
    .addOption(yesOption())
    .action(retry);
}

async function list({ account, all, limit }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const statuses = all ? undefined : OPEN_STATUSES;
  const lists = (await accountIdsOf(connection, account)).map((id) => listOutbox(connection, id, statuses, limit));
  const entries = newestFirst((await Promise.all(lists)).flat(), limit);
  if ((await printRows(connection.json, COLUMNS, [entries])) === 0) note("The outbox is empty.");
}

async function find(
  connection: Connection,
  clientMutationId: string,
  account: string | undefined,
): Promise<OutboxEntry> {
  const found: OutboxEntry[] = [];
  for (const accountId of await accountIdsOf(connection, account)) {
    try {
      found.push({ ...(await connection.client.get(MUTATION, { path: { accountId, clientMutationId } })), accountId });
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
    }
  }
  const [only] = found;
  if (!only) throw new Failure(EXIT.notFound, `The outbox has nothing with the id "${clientMutationId}".`);
  if (found.length > 1) throw usageError("Several accounts have that id. Choose one with --account.");
  return only;
}

async function cancel(clientMutationId: string, { account }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const { accountId, kind } = await find(connection, clientMutationId, account);
  const mutation = await connection.client.post(`${MUTATION}/cancel`, { path: { accountId, clientMutationId } });
  await printResult(connection.json, mutation, kind === "send" ? "Cancelled. The message is in Drafts." : "Cancelled.");
}

async function retry(clientMutationId: string, { account, yes }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const { accountId, kind, status } = await find(connection, clientMutationId, account);
  if (kind === "send" && status === "uncertain")
    await confirm("It may have been sent, and would then arrive twice.", yes);
  const accepted = await connection.client.post(`${MUTATION}/retry`, { path: { accountId, clientMutationId } });
  await finish(connection, accountId, accepted, "It went through.");
}
