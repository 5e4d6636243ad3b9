import { setTimeout as sleep } from "node:timers/promises";
import { count } from "../../model/amounts.ts";
import { EXIT, Failure } from "../failure.ts";
import { note, oneLine } from "../terminal/output.ts";
import { type Progress, withProgress } from "../terminal/progress.ts";
import { type Account, isCutOff, stateText } from "./accounts.ts";
import type { Connection } from "./connect.ts";

/** Quick at first, for what is nearly done, and then easy on the daemon. */
export function pause(attempt: number): Promise<void> {
  return sleep(Math.min(5 * 1.5 ** attempt, 250));
}

/** Shows the sync's progress until all of the account's mail is stored, or all that its daily allowance permits. */
export async function untilSynced({ client }: Connection, start: Account): Promise<Account> {
  let account = start;
  const progress = (): Progress => {
    const { done = 0, total = 0 } = account.status.progress ?? {};
    if (total === 0) return { fraction: null, text: "Syncing…" };
    return { fraction: done / total, text: `Synced ${count(done)} of ${count(total)} messages` };
  };
  const isRationed = (): boolean => account.status.error?.details?.reason === "daily_allowance";
  await withProgress(progress, async () => {
    for (let attempt = 0; account.status.state !== "idle" && !isRationed(); attempt++) {
      if (isCutOff(account)) throw new Failure(EXIT.mailServer, `${account.email} is ${stateText(account)}`);
      await pause(attempt);
      account = await client.get("/v1/accounts/{accountId}", { path: { accountId: account.id } });
    }
  });
  if (isRationed()) note(oneLine(`${account.email} is ${stateText(account)}`));
  return account;
}

export async function syncNow(connection: Connection, { id: accountId }: Account): Promise<Account> {
  return untilSynced(
    connection,
    await connection.client.post("/v1/accounts/{accountId}/sync", { path: { accountId } }),
  );
}
