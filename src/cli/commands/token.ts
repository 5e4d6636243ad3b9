import { type Command, InvalidArgumentError } from "commander";
import type { Schemas } from "../../client/http.ts";
import { ACTIONS, type Action } from "../../model/grant.ts";
import { accountIdOf } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { mailboxIdOf } from "../daemon/mailboxes.ts";
import { named } from "../daemon/named.ts";
import { pagesOf } from "../daemon/pages.ts";
import { EXIT, Failure } from "../failure.ts";
import { parseFutureTime } from "../future-time.ts";
import { findMessage } from "../mail/find.ts";
import { accountOption, collectWords, filled, limitOption, yesOption } from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { fields, time } from "../terminal/format.ts";
import { note, printResult } from "../terminal/output.ts";
import { type Column, printRows } from "../terminal/table.ts";

type Token = Schemas["TokenState"];
type Limits = {
  actions?: Action[];
  account?: string;
  mailbox?: string;
  message?: string;
  query?: string;
  recipients?: string[];
  expires?: string;
};

const COLUMNS: Column<Token>[] = [
  { title: "id", cell: ({ id }) => id },
  { title: "name", cell: ({ name }) => name, shrinks: true },
  { title: "actions", cell: ({ actions }) => actions.join(",") },
  { title: "expires", cell: ({ expiresAt }) => (expiresAt ? time(expiresAt) : "never") },
  { title: "limited to", cell: limitsText, shrinks: true },
];

const AUDIT_COLUMNS: Column<Schemas["AuditEntry"]>[] = [
  { title: "time", cell: ({ at }) => time(at) },
  { title: "token", cell: ({ tokenId }) => tokenId },
  { title: "operation", cell: ({ operationId }) => operationId },
  { title: "result", cell: ({ status, errorCode }) => errorCode ?? String(status) },
  {
    title: "on",
    cell: ({ resource, moreMessageIds: more }) =>
      `${Object.values(resource).at(-1) ?? ""}${more ? ` and ${more.length} more` : ""}`,
    shrinks: true,
  },
];

export function declare(command: Command): void {
  command.description("Create, list and revoke tokens for scripts and agents");
  command
    .command("create")
    .description("Create a token, and print it this once")
    .argument("<name>", "what it is for", filled)
    .option("--actions <actions>", `of ${ACTIONS.join(", ")}; read alone by default`, parseActions)
    .addOption(accountOption("only this account"))
    .option("--mailbox <mailbox>", "only the mail in this mailbox", filled)
    .option("--message <id>", "only this message", filled)
    .option("--query <search>", "only the mail that matches", filled)
    .option("--recipients <list>", "send only to these addresses and @domains", collectWords)
    .option("--expires <when>", "a span such as 30d, or a date and time", parseFutureTime)
    .action(create);
  command.command("list").description("List the tokens").action(list);
  command.command("whoami").description("Show what the token in use may do").action(whoami);
  command
    .command("revoke")
    .description("End a token, and all that came from it")
    .argument("<token>", "its id or name", filled)
    .action(revoke);
  command
    .command("audit")
    .description("List what tokens did and were refused, newest first")
    .argument("[token]", "only this one, by id or name", filled)
    .addOption(limitOption(50))
    .action(audit);
  command
    .command("replace-admin")
    .description("End every token, and write a new admin token")
    .addOption(yesOption())
    .action(replaceAdmin);
}

function parseActions(text: string, earlier: Action[] | undefined): Action[] {
  return collectWords(text, earlier).map((word) => {
    const action = ACTIONS.find((known) => known === word.toLowerCase());
    if (!action) throw new InvalidArgumentError(`The actions are ${ACTIONS.join(", ")}.`);
    return action;
  });
}

function limitsText({ accountId, mailboxId, messageId, query, recipients }: Token): string {
  const sending = recipients && `sending to ${recipients.join(" ") || "nobody"}`;
  return [accountId, mailboxId, messageId, query, sending].filter(Boolean).join(", ");
}

async function create(name: string, limits: Limits, command: Command): Promise<void> {
  const connection = await connect(command);
  const { actions = ["read"], account, mailbox, message: messageId, query, recipients, expires: expiresAt } = limits;
  const home = messageId && (await findMessage(connection, messageId)).accountId;
  const accountId = account || mailbox ? await accountIdOf(connection, account ?? home) : home;
  const mailboxId = mailbox && accountId && (await mailboxIdOf(connection, accountId, mailbox));
  const body = { name, actions, accountId, mailboxId, messageId, query, recipients, expiresAt };
  const minted = await connection.client.post("/v1/tokens", { body });
  await printResult(connection.json, minted, minted.token);
  note(`Created ${minted.id}. Keep the token now, since it is not shown again.`);
}

async function list(_: object, command: Command): Promise<void> {
  const { client, json } = await connect(command);
  if ((await printRows(json, COLUMNS, [(await client.get("/v1/tokens")).items])) === 0)
    note("There are no tokens yet.");
}

async function whoami(_: object, command: Command): Promise<void> {
  const { self, json } = await connect(command);
  const cells = COLUMNS.map(({ title, cell }) => [title.replace(/^./, (first) => first.toUpperCase()), cell(self)]);
  await printResult(json, self, fields(Object.fromEntries(cells)));
}

async function idOf({ client }: Connection, wanted: string): Promise<string> {
  return named((await client.get("/v1/tokens")).items, wanted, "token").id;
}

async function revoke(wanted: string, _: object, command: Command): Promise<void> {
  const connection = await connect(command);
  const id = await idOf(connection, wanted);
  await connection.client.delete("/v1/tokens/{id}", { path: { id } });
  await printResult(connection.json, { id }, `Revoked ${id}.`);
}

async function audit(wanted: string | undefined, { limit }: { limit: number }, command: Command): Promise<void> {
  const connection = await connect(command);
  // The audit log outlives a token, which is then known by its id alone.
  const tokenId =
    wanted &&
    (await idOf(connection, wanted).catch((error: unknown) => {
      if (error instanceof Failure && error.exitCode === EXIT.notFound) return wanted;
      throw error;
    }));
  const pages = pagesOf(limit, (paging) => connection.client.get("/v1/audit", { query: { tokenId, ...paging } }));
  if ((await printRows(connection.json, AUDIT_COLUMNS, pages)) === 0) note("Nothing is recorded.");
}

async function replaceAdmin({ yes }: { yes?: boolean }, command: Command): Promise<void> {
  const { client, json } = await connect(command);
  await confirm("This ends every token, signs out every browser, and suspends all rules and webhooks.", yes);
  await client.post("/v1/tokens/admin/replace");
  await printResult(json, {}, "The new token is in the file admin-token, in the daemon's folder.");
}
