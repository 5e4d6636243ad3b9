import { chunked } from "../../model/collections.ts";
import type { Connection } from "../daemon/connect.ts";
import { EXIT, Failure, usageError } from "../failure.ts";
import type { Message } from "./columns.ts";

/** Well within the search language's limits on length and terms. */
const IDS_PER_SEARCH = 50;

/** The messages with these ids, in that order, from any account. One that is missing fails them all. */
export async function findMessages({ client, scope }: Connection, ids: readonly string[]): Promise<Message[]> {
  const odd = ids.find((id) => !/^[\w-]{1,64}$/.test(id));
  if (odd !== undefined) throw usageError(`"${odd}" is not a message's id. Those are in the first column of a search.`);
  const found = new Map<string, Message>();
  for (const some of chunked(ids, IDS_PER_SEARCH)) {
    const q = `in:anywhere (${some.map((id) => `id:${id}`).join(" OR ")})`;
    const { items } = await client.get("/v1/search", { query: { ...scope, q, limit: IDS_PER_SEARCH } });
    for (const message of items) found.set(message.id, message);
  }
  return [...new Set(ids)].map((id) => {
    const message = found.get(id);
    if (!message) throw new Failure(EXIT.notFound, `There is no message with the id "${id}".`);
    return message;
  });
}

export async function findMessage(connection: Connection, id: string): Promise<Message> {
  const [message] = await findMessages(connection, [id]);
  return message as Message;
}

export function pathOf({ accountId, id }: Message): { accountId: string; messageId: string } {
  return { accountId, messageId: id };
}

export async function countMatches(
  { client, scope }: Connection,
  filter: { q: string; accountId?: string; mailboxId?: string },
): Promise<number> {
  return (await client.get("/v1/search", { query: { ...scope, ...filter, limit: 1, total: true } })).total ?? 0;
}
