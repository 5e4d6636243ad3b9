import type { Command } from "commander";
import { declareAdd } from "../account/add.ts";
import { declareChange } from "../account/change.ts";
import { serverText } from "../account/server.ts";
import { type Account, findAccount, listAccounts, noAccountsYet, stateText } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { filled, yesOption } from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { fields } from "../terminal/format.ts";
import { note, printResult } from "../terminal/output.ts";
import { type Column, printRows } from "../terminal/table.ts";

const COLUMNS: Column<Account>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "address", cell: ({ email }) => email },
  { title: "name", cell: ({ name }) => name, shrinks: true },
  { title: "kind", cell: ({ provider }) => provider.kind },
  { title: "state", cell: stateText, shrinks: true },
];

export function declare(command: Command): void {
  command.description("Add, list, change and remove accounts");
  declareAdd(command.command("add"));
  command.command("list").description("List the accounts").action(list);
  command
    .command("show")
    .description("Show an account's settings")
    .argument("<account>", "its id, address or name", filled)
    .action(show);
  declareChange(command.command("change"));
  command
    .command("remove")
    .description("Remove an account and its local mail; nothing changes on its server")
    .argument("<account>", "its id, address or name", filled)
    .addOption(yesOption())
    .action(remove);
}

async function list(_: object, command: Command): Promise<void> {
  const connection = await connect(command);
  if ((await printRows(connection.json, COLUMNS, [await listAccounts(connection)])) === 0)
    note(noAccountsYet(connection));
}

async function show(wanted: string, _: object, command: Command): Promise<void> {
  const connection = await connect(command);
  const account = await findAccount(connection, wanted);
  const settings = await connection.client.get("/v1/accounts/{accountId}/settings", {
    path: { accountId: account.id },
  });
  const { provider, sync } = settings;
  const text = fields({
    Id: account.id,
    Address: account.email,
    Name: account.name,
    State: stateText(account),
    IMAP: serverText(provider.imap),
    SMTP: serverText(provider.smtp),
    JMAP: provider.sessionUrl,
    User: provider.username,
    "OAuth app": provider.oauth?.clientId,
    Excluded: sync.excludeFolders?.join(", "),
    Since: sync.since,
    "MB a day": sync.dailyMegabytes?.toString(),
  });
  await printResult(connection.json, { ...account, settings }, text);
}

async function remove(wanted: string, { yes }: { yes?: boolean }, command: Command): Promise<void> {
  const connection = await connect(command);
  const account = await findAccount(connection, wanted);
  await confirm(
    account.provider.kind === "local"
      ? `This deletes the mail of ${account.email} for good, since no server has a copy.`
      : `This deletes the local mail of ${account.email}, and any changes that its server has not had yet.`,
    yes,
  );
  await connection.client.delete("/v1/accounts/{accountId}", { path: { accountId: account.id } });
  await printResult(connection.json, { id: account.id }, `Removed ${account.email}.`);
}
