import { readFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { accountIdOf, accountIdsOf } from "../daemon/accounts.ts";
import { type Connection, connect } from "../daemon/connect.ts";
import { usageError } from "../failure.ts";
import {
  addComposeOptions,
  attachmentsOf,
  type ComposeFlags,
  decoded,
  requireRecipient,
  senderOf,
  textOf,
} from "../mail/compose.ts";
import { deliver } from "../mail/deliver.ts";
import { findMessage, pathOf } from "../mail/find.ts";
import { renderMessage } from "../mail/render.ts";
import { accountOption, filled, yesOption } from "../options.ts";
import { confirm } from "../terminal/confirm.ts";
import { note } from "../terminal/output.ts";

type Flags = ComposeFlags & { account?: string; html?: string; draft?: string; yes?: boolean };

const CONTENT = ["to", "cc", "bcc", "subject", "text", "html", "attach", "from", "save"];

export function declare(command: Command): void {
  addComposeOptions(command)
    .description("Send a message, with the text from standard input")
    .option("--html <file>", "an HTML body; the text is then derived from it, unless --text gives it", filled)
    .addOption(accountOption("the account to send from"))
    .addOption(
      new Option("--draft <id>", "show a stored draft, and send exactly that").argParser(filled).conflicts(CONTENT),
    )
    .addOption(yesOption())
    .action(send);
}

async function send(flags: Flags, command: Command): Promise<void> {
  if (flags.draft) return sendDraft(await connect(command), flags.draft, flags);
  const { to, cc, bcc, subject, account, from } = requireRecipient(flags);
  const connection = await connect(command);
  const { accountId, identityId } = from
    ? await senderOf(connection, await accountIdsOf(connection, account), from)
    : { accountId: await accountIdOf(connection, account), identityId: undefined };
  const attachments = await attachmentsOf(flags);
  const html = flags.html && decoded(await readFile(flags.html), flags.html);
  const text = html ? flags.text : await textOf(flags);
  await deliver(connection, accountId, { to, cc, bcc, subject, identityId, text, html, attachments }, flags);
}

/** The `bodyToken` makes the daemon refuse a draft that was edited after it was shown. */
async function sendDraft(connection: Connection, draftId: string, flags: Flags): Promise<void> {
  const path = pathOf(await findMessage(connection, draftId));
  const draft = await connection.client.get("/v1/accounts/{accountId}/messages/{messageId}", { path });
  if (!draft.keywords.includes("$draft")) throw usageError(`${draftId} is not a draft. It may have been sent already.`);
  if (!flags.yes) note(`${renderMessage(draft, draft.body.text)}\n`);
  await confirm("This sends the draft above.", flags.yes);
  await deliver(connection, path.accountId, { draftId, bodyToken: draft.bodyToken }, flags);
}
