import type { Command } from "commander";
import { pathTextsOf } from "../../client/names.ts";
import { accountsOf, findAccount } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { listMailboxes, type Mailbox, mailboxIdOf } from "../daemon/mailboxes.ts";
import { finish } from "../daemon/mutations.ts";
import { reworded } from "../failure.ts";
import { accountOption, filled, yesOption } from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { type Column, printRows } from "../terminal/table.ts";

type Row = Mailbox & { readonly path: string; readonly email: string };
type Flags = { account?: string; deleteMessages?: boolean; yes?: boolean };

const MAILBOXES = "/v1/accounts/{accountId}/mailboxes";

const COLUMNS: Column<Row>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "account", cell: ({ email }) => email, shrinks: true },
  { title: "mailbox", cell: ({ path }) => path, shrinks: true },
  { title: "role", cell: ({ role }) => role ?? "" },
  { title: "total", cell: ({ totalMessages }) => String(totalMessages ?? "") },
  { title: "unread", cell: ({ unreadMessages }) => String(unreadMessages ?? "") },
];

export function declare(command: Command): void {
  command.description("List, create, rename and remove mailboxes");
  const verb = (usage: string, description: string): Command =>
    command.command(usage).description(description).addOption(accountOption("the account"));
  verb("list", "List the mailboxes").action(list);
  verb("create", "Create a mailbox").argument("<path>", "such as Work/Plans, where Work exists", filled).action(create);
  verb("rename", "Rename or move a mailbox")
    .argument("<mailbox>", "its path", filled)
    .argument("<path>", "its new path", filled)
    .action(rename);
  verb("remove", "Remove an empty mailbox, on its server too")
    .argument("<mailbox>", "its path", filled)
    .option("--delete-messages", "if it holds mail, delete that for good")
    .addOption(yesOption())
    .action(remove);
}

async function list({ account }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const pages = (await accountsOf(connection, account)).map(async ({ id, email }): Promise<Row[]> => {
    const mailboxes = await listMailboxes(connection, id);
    const paths = pathTextsOf(mailboxes);
    const rows = mailboxes.map((mailbox) => ({ ...mailbox, email, path: paths.get(mailbox.id) ?? "" }));
    return rows.sort((one, other) => one.path.localeCompare(other.path));
  });
  await printRows(connection.json, COLUMNS, await Promise.all(pages));
}

async function placeOf(
  connection: Connection,
  accountId: string,
  path: string,
): Promise<Pick<Mailbox, "name" | "parentId">> {
  const names = path.split("/").filter((name) => name.trim());
  const name = names.pop() ?? "";
  return { name, parentId: names.length > 0 ? await mailboxIdOf(connection, accountId, names.join("/")) : null };
}

async function create(wanted: string, { account }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const { id: accountId } = await findAccount(connection, account);
  const body = await placeOf(connection, accountId, wanted);
  await finish(
    connection,
    accountId,
    await connection.client.post(MAILBOXES, { path: { accountId }, body }),
    `Created ${wanted}.`,
  );
}

async function rename(mailbox: string, wanted: string, { account }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const { id: accountId } = await findAccount(connection, account);
  const accepted = await connection.client.patch(`${MAILBOXES}/{mailboxId}`, {
    path: { accountId, mailboxId: await mailboxIdOf(connection, accountId, mailbox) },
    body: await placeOf(connection, accountId, wanted),
  });
  await finish(connection, accountId, accepted, `Renamed ${mailbox} to ${wanted}.`);
}

async function remove(mailbox: string, { account, deleteMessages, yes }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const { id: accountId } = await findAccount(connection, account);
  const path = { accountId, mailboxId: await mailboxIdOf(connection, accountId, mailbox) };
  if (deleteMessages) await confirm(`This deletes the mail in ${mailbox} for good.`, yes);
  const accepted = await connection.client
    .delete(`${MAILBOXES}/{mailboxId}`, { path, query: { deleteMessages } })
    .catch(reworded({ "deleteMessages=true": "--delete-messages" }));
  await finish(connection, accountId, accepted, `Removed ${mailbox}.`);
}
