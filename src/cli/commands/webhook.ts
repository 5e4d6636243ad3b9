import type { Command } from "commander";
import type { Schemas } from "../../client/http.ts";
import { counted } from "../../model/amounts.ts";
import { accountIdOf } from "../daemon/accounts.ts";
import { standingOf, type Webhook } from "../daemon/automation.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { named } from "../daemon/named.ts";
import { addEventOptions, type EventFlags, eventKindsOf } from "../event-options.ts";
import { usageError } from "../failure.ts";
import { addSwitch, enabledOf, filled, type Switch, yesOption } from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { note, printResult } from "../terminal/output.ts";
import { type Column, printRows } from "../terminal/table.ts";

type Flags = EventFlags & Switch & { name?: string; query?: string; to?: string };

const WEBHOOK = "/v1/webhooks/{id}";

const COLUMNS: Column<Webhook>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "name", cell: ({ name }) => name, shrinks: true },
  { title: "url", cell: ({ url }) => url, shrinks: true },
  { title: "queued", cell: ({ queued }) => String(queued) },
  { title: "state", cell: standingOf, shrinks: true },
];

export function declare(command: Command): void {
  command.description("Post events to your own server");
  const onWebhook = (verb: string, description: string): Command =>
    command.command(verb).description(description).argument("<webhook>", "its id or name", filled);
  addWebhookOptions(command.command("add"))
    .description("Add a webhook, and print its signing secret this once")
    .argument("<url>", "HTTPS, or HTTP to a loopback address", filled)
    .action(add);
  command.command("list").description("List the webhooks, and how their deliveries stand").action(list);
  addWebhookOptions(onWebhook("change", "Change a webhook; its queue stays"))
    .option("--to <url>", "a new receiver", filled)
    .action(change);
  onWebhook("retry", "Try a failing delivery again now").action(control("retry", "Trying again."));
  onWebhook("skip", "Drop the one event that keeps failing").action(control("skip", "Dropped it."));
  onWebhook("remove", "Remove a webhook and its queue").addOption(yesOption()).action(remove);
}

function addWebhookOptions(command: Command): Command {
  return addEventOptions(addSwitch(command))
    .option("--query <search>", "only changes to mail that matches", filled)
    .option("--name <name>", "what to call it", filled);
}

async function find({ client }: Connection, wanted: string): Promise<Webhook> {
  return named((await client.get("/v1/webhooks")).items, wanted, "webhook");
}

async function filterOf(connection: Connection, flags: Flags): Promise<Schemas["WebhookFilter"]> {
  const { account, query } = flags;
  return {
    ...eventKindsOf(flags),
    ...(query && { query }),
    ...(account && { accountId: await accountIdOf(connection, account) }),
  };
}

async function add(url: string, flags: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const body = { url, name: flags.name, enabled: enabledOf(flags), filter: await filterOf(connection, flags) };
  const webhook = await connection.client.post("/v1/webhooks", { body });
  await printResult(connection.json, webhook, webhook.secret);
  note(`Added ${webhook.id}. Keep its signing secret now, since it is not shown again.`);
}

async function list(_: object, command: Command): Promise<void> {
  const { client, json } = await connect(command);
  if ((await printRows(json, COLUMNS, [(await client.get("/v1/webhooks")).items])) === 0)
    note("There are no webhooks yet.");
}

async function change(wanted: string, flags: Flags, command: Command): Promise<void> {
  if (Object.keys(flags).length === 0) throw usageError("Say what to change. Try --help.");
  const connection = await connect(command);
  const { id, filter: old } = await find(connection, wanted);
  const given = await filterOf(connection, flags);
  // Sending a filter, even the same one, would make the webhook this token's.
  const filter = Object.keys(given).length > 0 ? { ...old, ...given } : undefined;
  const body = { url: flags.to, name: flags.name, enabled: enabledOf(flags), filter };
  await printResult(connection.json, await connection.client.patch(WEBHOOK, { path: { id }, body }), `Changed ${id}.`);
}

function control(
  verb: "retry" | "skip",
  done: string,
): (wanted: string, flags: object, command: Command) => Promise<void> {
  return async (wanted, _, command) => {
    const connection = await connect(command);
    const path = { id: (await find(connection, wanted)).id };
    await printResult(connection.json, await connection.client.post(`${WEBHOOK}/${verb}`, { path }), done);
  };
}

async function remove(wanted: string, { yes }: { yes?: boolean }, command: Command): Promise<void> {
  const connection = await connect(command);
  const { id, queued } = await find(connection, wanted);
  if (queued > 0) await confirm(`This drops ${counted(queued, "undelivered event")}.`, yes);
  await connection.client.delete(WEBHOOK, { path: { id } });
  await printResult(connection.json, { id }, `Removed ${id}.`);
}
