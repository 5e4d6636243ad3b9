import type { Schemas } from "../../client/http.ts";
import { pathsOf } from "../../client/names.ts";
import { ApiError } from "../../model/errors.ts";
import { type ArchivedMessage, INBOX } from "../archive/message.ts";
import type { Connection } from "../daemon/connect.ts";
import { listMailboxes } from "../daemon/mailboxes.ts";
import { note } from "../terminal/output.ts";

type Summary = Schemas["MessageSummaryState"];

const MESSAGES_AHEAD = 8;
const BYTES_AHEAD = 16 * 1024 * 1024;

/** The whole messages, in order, with a few being fetched ahead. */
export async function* download(
  connection: Connection,
  pages: AsyncIterable<Summary[]>,
): AsyncGenerator<ArchivedMessage> {
  const paths = new Map<string, string[]>();
  const ahead: { readonly size: number; readonly message: Promise<ArchivedMessage[]> }[] = [];
  const isFull = (): boolean =>
    ahead.length >= MESSAGES_AHEAD || ahead.reduce((sum, { size }) => sum + size, 0) > BYTES_AHEAD;
  for await (const page of pages) {
    for (const summary of page) {
      if (!summary.mailboxIds.every((id) => paths.has(id))) await learnPaths(connection, summary.accountId, paths);
      const folders = summary.mailboxIds.map((id) => paths.get(id)).filter((path) => path !== undefined);
      const message = fetchMessage(connection, summary, folders);
      // Its failure is thrown when its turn comes.
      message.catch(() => {});
      ahead.push({ size: summary.size, message });
      while (isFull()) yield* (await ahead.shift()?.message) ?? [];
    }
  }
  for (const { message } of ahead) yield* await message;
}

/** The inbox has many spellings, and in a Maildir it alone lies at the top. */
async function learnPaths(connection: Connection, accountId: string, paths: Map<string, string[]>): Promise<void> {
  const mailboxes = await listMailboxes(connection, accountId);
  const renamed = mailboxes.map((mailbox) => (mailbox.role === "inbox" ? { ...mailbox, name: INBOX } : mailbox));
  for (const [id, path] of pathsOf(renamed)) paths.set(id, path);
}

async function fetchMessage(
  { client }: Connection,
  { id, accountId, keywords, receivedAt }: Summary,
  folders: string[][],
): Promise<ArchivedMessage[]> {
  try {
    const path = { accountId, messageId: id };
    const response = await client.open("/v1/accounts/{accountId}/messages/{messageId}/raw", { path });
    return [{ raw: Buffer.from(await response.arrayBuffer()), folders, keywords, receivedAt: new Date(receivedAt) }];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code !== "not_found")
      throw new ApiError(error.code, `The export is unfinished, since ${id} cannot be read. ${error.message}`);
    note(`${id} was deleted during the export, and is left out.`);
    return [];
  }
}
