import { type Command, InvalidArgumentError, Option } from "commander";
import type { Schemas } from "../../client/http.ts";
import { counted } from "../../model/amounts.ts";
import { accountIdOf } from "../daemon/accounts.ts";
import { type Rule, standingOf } from "../daemon/automation.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { mailboxIdOf } from "../daemon/mailboxes.ts";
import { reportOutcome, settlement } from "../daemon/mutations.ts";
import { named } from "../daemon/named.ts";
import { pagesOf } from "../daemon/pages.ts";
import { usageError } from "../failure.ts";
import { commandLine } from "../invocation.ts";
import { MESSAGE_COLUMNS } from "../mail/columns.ts";
import { MARKS } from "../mail/marks.ts";
import {
  accountOption,
  addSwitch,
  collect,
  enabledOf,
  filled,
  limitOption,
  type Switch,
  yesOption,
} from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { note, printResult } from "../terminal/output.ts";
import { type Column, printRows } from "../terminal/table.ts";

type Actions = Schemas["RuleActions"];
type Flags = Switch & {
  name?: string;
  query?: string;
  account?: string;
  tag?: string[];
  untag?: string[];
  mark?: string[];
  move?: string | false;
  position?: number;
};

const ROLES = ["inbox", "archive", "trash", "junk"];

const COLUMNS: Column<Rule>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "name", cell: ({ name }) => name, shrinks: true },
  { title: "query", cell: ({ query }) => query, shrinks: true },
  { title: "does", cell: actionsText, shrinks: true },
  { title: "hits", cell: ({ matches }) => String(matches) },
  { title: "state", cell: standingOf, shrinks: true },
];

export function declare(command: Command): void {
  command.description("Tag, mark and move new mail by itself");
  const onRule = (verb: string, description: string): Command =>
    command.command(verb).description(description).argument("<rule>", "its id or name", filled);
  addActionOptions(command.command("add"))
    .description("Add a rule, last in the order")
    .argument("<name>", "what to call it", filled)
    .requiredOption("--query <search>", "the mail that it is for", filled)
    .action(add);
  command.command("list").description("List the rules, in the order in which they run").action(list);
  addActionOptions(onRule("change", "Change a rule; any of --tag, --untag and --mark replaces all three"))
    .option("--no-move", "stop moving")
    .option("--name <name>", "what to call it", filled)
    .option("--query <search>", "the mail that it is for", filled)
    .option("--position <number>", "its place in the order, from 1", parsePosition)
    .action(change);
  onRule("preview", "List the existing mail that a rule matches").addOption(limitOption(50)).action(preview);
  onRule("apply", "Run a rule on the existing mail").addOption(yesOption()).action(apply);
  onRule("remove", "Remove a rule").action(remove);
}

function addActionOptions(command: Command): Command {
  return addSwitch(command)
    .option("--tag <tag>", "add this tag; may be repeated", collect)
    .option("--untag <tag>", "remove this tag; may be repeated", collect)
    .addOption(new Option("--mark <as...>", "set or clear a flag").choices(Object.keys(MARKS)))
    .option("--move <mailbox>", `one account's mailbox, or each one's own ${ROLES.join(", ")}`, filled)
    .addOption(accountOption("only this account"));
}

function parsePosition(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero.");
  return Number(text) - 1;
}

function actionsText({ actions: { addKeywords = [], removeKeywords = [], moveTo } }: Rule): string {
  const signed = [...addKeywords.map((word) => `+${word}`), ...removeKeywords.map((word) => `-${word}`)];
  return [...signed, ...(moveTo ? [`to ${moveTo}`] : [])].join(" ");
}

async function find({ client }: Connection, wanted: string): Promise<Rule> {
  return named((await client.get("/v1/rules")).items, wanted, "rule");
}

/** What the flags say about the account and the actions, over what an existing rule has. */
async function shapeOf(
  connection: Connection,
  flags: Flags,
  old?: Rule,
): Promise<{ accountId?: string; actions?: Actions }> {
  const { account, tag = [], untag = [], mark = [], move } = flags;
  const accountId = account && (await accountIdOf(connection, account));
  const actions: Actions = { ...old?.actions };
  const changesKeywords = tag.length + untag.length + mark.length > 0;
  if (changesKeywords) {
    actions.addKeywords = [...tag, ...mark.flatMap((word) => MARKS[word]?.add ?? [])];
    actions.removeKeywords = [...untag, ...mark.flatMap((word) => MARKS[word]?.remove ?? [])];
  }
  if (move === false) actions.moveTo = undefined;
  else if (move && ROLES.includes(move.toLowerCase())) actions.moveTo = move.toLowerCase();
  else if (move) {
    const home = accountId ?? old?.accountId ?? (await accountIdOf(connection, undefined));
    actions.moveTo = await mailboxIdOf(connection, home, move);
  }
  return { accountId, actions: changesKeywords || move !== undefined ? actions : undefined };
}

async function add(name: string, flags: Flags & { query: string }, command: Command): Promise<void> {
  const connection = await connect(command);
  const { accountId, actions } = await shapeOf(connection, flags);
  if (!actions) throw usageError("Say what the rule does, with --tag, --untag, --mark or --move.");
  const body = { name, query: flags.query, accountId, actions, enabled: enabledOf(flags) };
  const rule = await connection.client.post("/v1/rules", { body });
  await printResult(connection.json, rule, `Added ${rule.id}.`);
  note(`It is for new mail. To run it on what you have:\n  ${commandLine(connection, "rule apply", rule.id)}`);
}

async function list(_: object, command: Command): Promise<void> {
  const { client, json } = await connect(command);
  if ((await printRows(json, COLUMNS, [(await client.get("/v1/rules")).items])) === 0) note("There are no rules yet.");
}

async function change(wanted: string, flags: Flags, command: Command): Promise<void> {
  if (Object.keys(flags).length === 0) throw usageError("Say what to change. Try --help.");
  const connection = await connect(command);
  const old = await find(connection, wanted);
  const { name, query, position } = flags;
  const body = { name, query, position, enabled: enabledOf(flags), ...(await shapeOf(connection, flags, old)) };
  const rule = await connection.client.patch("/v1/rules/{id}", { path: { id: old.id }, body });
  await printResult(connection.json, rule, `Changed ${rule.id}.`);
}

async function preview(wanted: string, { limit }: { limit: number }, command: Command): Promise<void> {
  const connection = await connect(command);
  const path = { id: (await find(connection, wanted)).id };
  const pages = pagesOf(limit, (query) => connection.client.get("/v1/rules/{id}/matches", { path, query }));
  if ((await printRows(connection.json, MESSAGE_COLUMNS, pages)) === 0) note("No message matches.");
}

async function apply(wanted: string, { yes }: { yes?: boolean }, command: Command): Promise<void> {
  const connection = await connect(command);
  const { client, json } = connection;
  const rule = await find(connection, wanted);
  const path = { id: rule.id };
  const { total = 0 } = await client.get("/v1/rules/{id}/matches", { path, query: { limit: 1, total: true } });
  if (total > 0) await confirm(`This applies "${actionsText(rule)}" to ${counted(total, "message")}.`, yes);
  const { items } = await client.post("/v1/rules/{id}/apply", { path });
  const mutations = await Promise.all(
    items.map(({ accountId, mutation }) => settlement(connection, accountId, mutation)),
  );
  for (const mutation of mutations) reportOutcome(mutation);
  await printResult(json, { matched: total, mutations }, `The rule matched ${counted(total, "message")}.`);
}

async function remove(wanted: string, _: object, command: Command): Promise<void> {
  const connection = await connect(command);
  const { id } = await find(connection, wanted);
  await connection.client.delete("/v1/rules/{id}", { path: { id } });
  await printResult(connection.json, { id }, `Removed ${id}.`);
}
