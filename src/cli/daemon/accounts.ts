import type { Schemas } from "../../client/http.ts";
import { accountsNamed } from "../../client/names.ts";
import { count } from "../../model/amounts.ts";
import { EXIT, Failure, usageError } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import type { Connection } from "./connect.ts";

export type Account = Schemas["AccountState"];

export async function listAccounts({ client, scope }: Connection): Promise<Account[]> {
  return (await client.get("/v1/accounts", { query: { accountId: scope.accountId } })).items;
}

export function noAccountsYet(connection: Connection): string {
  return `There are no accounts yet. Add one with:\n  ${commandLine(connection, "account add")}`;
}

/** By id, address or name. With no name, the only account that there is. */
export async function findAccount(connection: Connection, wanted: string | undefined): Promise<Account> {
  const accounts = await listAccounts(connection);
  if (accounts.length === 0) throw new Failure(EXIT.notFound, noAccountsYet(connection));
  const matches = accountsNamed(accounts, wanted);
  const [only] = matches;
  const list = (some: Account[]): string => some.map(({ id, email }) => `\n  ${id}  ${email}`).join("");
  if (!only) throw new Failure(EXIT.notFound, `There is no account "${wanted}". These exist:${list(accounts)}`);
  if (matches.length > 1) throw usageError(`Choose an account by its id, with --account:${list(matches)}`);
  return only;
}

/** For `--account` as a filter: that account's id, or else the one that the token is limited to. */
export async function accountFilter(connection: Connection, wanted: string | undefined): Promise<string | undefined> {
  return wanted === undefined ? connection.scope.accountId : (await findAccount(connection, wanted)).id;
}

/** The named account, or else all that the token can see. */
export async function accountsOf(connection: Connection, wanted: string | undefined): Promise<Account[]> {
  return wanted === undefined ? listAccounts(connection) : [await findAccount(connection, wanted)];
}

/** A token that may not read cannot look an account up, so it goes by the id that it is limited to or is given. */
export async function accountIdOf(connection: Connection, wanted: string | undefined): Promise<string> {
  const { self, scope } = connection;
  if (self.actions.includes("read")) return (await findAccount(connection, wanted)).id;
  const id = wanted ?? scope.accountId;
  if (id === undefined) throw usageError("This token cannot list accounts. Give the account's id with --account.");
  return id;
}

export function stateText({ status: { state, progress, error } }: Account): string {
  const done = progress ? ` ${count(progress.done)} of ${count(progress.total)}` : "";
  return `${state}${done}${error ? `: ${error.message}` : ""}`;
}

/** Whether the daemon has, for now, no way to reach the account's server. */
export function isCutOff({ status }: Account): boolean {
  return ["offline", "auth_failed", "disabled"].includes(status.state);
}

export async function accountIdsOf(connection: Connection, wanted: string | undefined): Promise<string[]> {
  if (wanted !== undefined || !connection.self.actions.includes("read")) return [await accountIdOf(connection, wanted)];
  return (await listAccounts(connection)).map(({ id }) => id);
}
