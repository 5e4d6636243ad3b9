import type { Command } from "commander";
import { type Account, listAccounts, noAccountsYet, stateText } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { listOutbox, OPEN_STATUSES, type OutboxEntry, outboxText } from "../daemon/outbox.ts";
import { countMatches } from "../mail/find.ts";
import { note } from "../terminal/output.ts";
import { type Column, printRows } from "../terminal/table.ts";

type Row = Account & { readonly messages: number; readonly unread: number; readonly outbox: OutboxEntry[] };

const COLUMNS: Column<Row>[] = [
  { title: "account", cell: ({ email }) => email, shrinks: true },
  { title: "messages", cell: ({ messages }) => String(messages) },
  { title: "unread", cell: ({ unread }) => String(unread) },
  { title: "outbox", cell: ({ outbox }) => outboxText(outbox) },
  { title: "state", cell: stateText, shrinks: true },
];

export function declare(command: Command): void {
  command.description("Show each account's mail, outbox and sync").action(status);
}

async function status(_: object, command: Command): Promise<void> {
  const connection = await connect(command);
  const rows = await Promise.all((await listAccounts(connection)).map((account) => rowOf(connection, account)));
  if (process.stdout.isTTY) note(`letterd is running on ${connection.address}\n`);
  if ((await printRows(connection.json, COLUMNS, [rows])) === 0) note(noAccountsYet(connection));
}

async function rowOf(connection: Connection, account: Account): Promise<Row> {
  const hasOutbox = connection.self.actions.some((action) => action !== "read");
  return {
    ...account,
    messages: await countMatches(connection, { accountId: account.id, q: "in:anywhere" }),
    unread: await countMatches(connection, { accountId: account.id, q: "is:unread" }),
    outbox: hasOutbox ? await listOutbox(connection, account.id, OPEN_STATUSES) : [],
  };
}
