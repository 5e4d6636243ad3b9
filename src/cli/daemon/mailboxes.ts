import type { Schemas } from "../../client/http.ts";
import { mailboxNamed, pathTextsOf } from "../../client/names.ts";
import { EXIT, Failure } from "../failure.ts";
import type { Connection } from "./connect.ts";

export type Mailbox = Schemas["MailboxState"];

export async function listMailboxes({ client }: Connection, accountId: string): Promise<Mailbox[]> {
  return (await client.get("/v1/accounts/{accountId}/mailboxes", { path: { accountId } })).items;
}

/** By id, then by path such as `Work/Plans`, then by role. */
export function findMailbox(mailboxes: readonly Mailbox[], wanted: string): Mailbox {
  const found = mailboxNamed(mailboxes, wanted);
  if (found) return found;
  const paths = [...pathTextsOf(mailboxes).values()];
  throw new Failure(EXIT.notFound, `There is no mailbox "${wanted}". These exist: ${paths.join(", ")}.`);
}
