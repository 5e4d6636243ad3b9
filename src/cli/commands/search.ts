import { type Command, Option } from "commander";
import type { Schemas } from "../../client/http.ts";
import { accountFilter, listAccounts, noAccountsYet } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { pagesOf } from "../daemon/pages.ts";
import { MESSAGE_COLUMNS } from "../mail/columns.ts";
import { accountOption, limitOption, queryOf, takeQuery } from "../options.ts";
import { note, print } from "../terminal/output.ts";
import { printRows } from "../terminal/table.ts";

type Scope = Schemas["QueryScope"];
type Flags = { account?: string; limit: number; sort?: Scope["sort"]; order?: Scope["order"]; count?: boolean };

export function declare(command: Command): void {
  takeQuery(command, "words and operators, such as: invoice from:ann newer:30d -is:read")
    .description("Find mail in all accounts")
    .addOption(accountOption("only this account"))
    .addOption(limitOption(50))
    .addOption(new Option("--sort <key>", "date by default").choices(["date", "from", "subject", "size", "relevance"]))
    .addOption(new Option("--order <order>", "desc by default").choices(["asc", "desc"]))
    .option("--count", "print only how many messages match")
    .action(search);
}

async function search(words: string[], { account, limit, sort, order, count }: Flags, command: Command): Promise<void> {
  const q = queryOf(words);
  const connection = await connect(command);
  const { client, scope, json } = connection;
  const query = { ...scope, q, sort, order, accountId: await accountFilter(connection, account) };
  let last: Schemas["MessagePage"] | undefined;
  const read = async (paging: { limit: number; total?: boolean }): Promise<Schemas["MessagePage"]> => {
    last = await client.get("/v1/search", { query: { ...query, ...paging } });
    return last;
  };
  if (count) await print(String((await read({ limit: 1, total: true })).total));
  else if ((await printRows(json, MESSAGE_COLUMNS, pagesOf(limit, read))) === 0)
    note((await listAccounts(connection)).length > 0 ? "No message matches." : noAccountsYet(connection));
  else if (last?.nextCursor && command.getOptionValueSource("limit") === "default")
    note("More messages match. Raise --limit, or pass --limit all.");
  if (last?.complete === false) note("Older mail is still being synced, and was not searched.");
}
