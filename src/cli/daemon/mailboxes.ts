import type { Schemas } from "../../client/http.ts";
import { mailboxNamed, pathTextsOf } from "../../client/names.ts";
import { EXIT, Failure } from "../failure.ts";
import type { Connection } from "./connect.ts";

export type Mailbox = Schemas["MailboxState"];

export async function listMailboxes({ client }: Connection, accountId: string): Promise<Mailbox[]> {
  return (await client.get("/v1/accounts/{accountId}/mailboxes", { path: { accountId } })).items;
}

/** By id, path or role. A token that may not read cannot look a name up, so it has to give the id. */
export async function mailboxIdOf(connection: Connection, accountId: string, wanted: string): Promise<string> {
  if (!connection.self.actions.includes("read")) return wanted;
  const mailboxes = await listMailboxes(connection, accountId);
  const found = mailboxNamed(mailboxes, wanted);
  if (found) return found.id;
  const paths = [...pathTextsOf(mailboxes).values()];
  throw new Failure(EXIT.notFound, `There is no mailbox "${wanted}". These exist: ${paths.join(", ")}.`);
}
