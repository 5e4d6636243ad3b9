// What `tag`, `mark` and `move` share: choosing messages, and one bulk command for each account that has some.

import type { Command } from "commander";
import { counted } from "../../model/amounts.ts";
import { accountIdOf, accountsOf } from "../daemon/accounts.ts";
import type { Connection } from "../daemon/connect.ts";
import { mailboxIdOf } from "../daemon/mailboxes.ts";
import { type Mutation, reportOutcome, settlement } from "../daemon/mutations.ts";
import { usageError } from "../failure.ts";
import { accountOption, filled, waitOption } from "../options.ts";
import { printResult } from "../terminal/output.ts";
import { countMatches, findMessages } from "./find.ts";

export type ChoiceFlags = { query?: string; account?: string; from?: string; wait: boolean };

export type Choice = {
  readonly accountId: string;
  readonly selection: { readonly messageIds: string[] } | { readonly q: string };
  readonly count: number;
};

export function takeMessages(command: Command): Command {
  return command
    .argument("[id...]", "message ids, as `search` prints them")
    .option("--query <search>", "every message that matches, in place of ids", filled)
    .addOption(accountOption("only this account"))
    .addOption(waitOption());
}

export async function choose(connection: Connection, ids: string[], flags: ChoiceFlags): Promise<Choice[]> {
  const { query: q, account } = flags;
  if (ids.length > 0 === (q !== undefined)) throw usageError("Give either message ids or --query.");
  const choices = await (q === undefined ? byIds(connection, ids, account) : bySearch(connection, q, flags));
  return choices.filter(({ count }) => count > 0);
}

async function byIds(connection: Connection, ids: string[], account: string | undefined): Promise<Choice[]> {
  const choice = (accountId: string, messageIds: string[]): Choice => ({
    accountId,
    selection: { messageIds },
    count: new Set(messageIds).size,
  });
  if (account !== undefined || !connection.self.actions.includes("read"))
    return [choice(await accountIdOf(connection, account), ids)];
  const messages = await findMessages(connection, ids);
  const idsIn = (accountId: string): string[] =>
    messages.filter((one) => one.accountId === accountId).map(({ id }) => id);
  return [...new Set(messages.map(({ accountId }) => accountId))].map((id) => choice(id, idsIn(id)));
}

async function bySearch(connection: Connection, q: string, { account, from }: ChoiceFlags): Promise<Choice[]> {
  const choices = (await accountsOf(connection, account)).map(async ({ id: accountId }) => {
    const within = from && { mailboxId: await mailboxIdOf(connection, accountId, from) };
    return { accountId, selection: { q }, count: await countMatches(connection, { q, accountId, ...within }) };
  });
  return Promise.all(choices);
}

/** `verb` is what happened, such as "Moved". */
export async function changeEach<Chosen extends Choice>(
  connection: Connection,
  choices: readonly Chosen[],
  { verb, wait }: { verb: string; wait: boolean },
  send: (choice: Chosen) => Promise<Mutation>,
): Promise<void> {
  const mutations: Mutation[] = [];
  let changed = 0;
  for (const choice of choices) {
    const accepted = await send(choice);
    const mutation = wait ? await settlement(connection, choice.accountId, accepted) : accepted;
    mutations.push(mutation);
    if (reportOutcome(mutation).took || mutation.failures.length > 0)
      changed += choice.count - mutation.failures.length;
  }
  await printResult(connection.json, { changed, mutations }, `${verb} ${counted(changed, "message")}.`);
}

export async function changeKeywords(
  connection: Connection,
  ids: string[],
  flags: ChoiceFlags & { verb: string },
  change: { add?: string[]; remove?: string[] },
): Promise<void> {
  await changeEach(connection, await choose(connection, ids, flags), flags, ({ accountId, selection }) =>
    connection.client.post("/v1/accounts/{accountId}/bulk/keywords", {
      path: { accountId },
      body: { ...selection, ...change },
    }),
  );
}
