import type { Command } from "commander";
import { counted } from "../../model/amounts.ts";
import { ApiError } from "../../model/errors.ts";
import { type Account, accountsOf } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { syncNow } from "../daemon/sync.ts";
import { Failure, reportFailure } from "../failure.ts";
import { accountOption } from "../options.ts";
import { printResult } from "../terminal/output.ts";

export function declare(command: Command): void {
  command
    .description("Look for new mail now, and wait until all is stored")
    .addOption(accountOption("only this account"))
    .action(sync);
}

async function sync({ account: wanted }: { account?: string }, command: Command): Promise<void> {
  const connection = await connect(command);
  const synced: Account[] = [];
  for (const account of await accountsOf(connection, wanted)) {
    if (wanted === undefined && account.status.state === "disabled") continue;
    try {
      synced.push(await syncNow(connection, account));
    } catch (error) {
      if (error instanceof ApiError) error.message = `${account.email}: ${error.message}`;
      else if (!(error instanceof Failure)) throw error;
      process.exitCode = reportFailure(error);
    }
  }
  await printResult(connection.json, synced, `Synced ${counted(synced.length, "account")}.`);
}
