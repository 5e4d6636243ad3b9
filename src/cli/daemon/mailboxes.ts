import type { Schemas } from "../../client/http.ts";
import { EXIT, Failure } from "../failure.ts";
import { sameName } from "./accounts.ts";
import type { Connection } from "./connect.ts";

export type Mailbox = Schemas["MailboxState"];

export async function listMailboxes({ client }: Connection, accountId: string): Promise<Mailbox[]> {
  return (await client.get("/v1/accounts/{accountId}/mailboxes", { path: { accountId } })).items;
}

/** Each mailbox's names from the top down, by id. */
export function pathsOf(mailboxes: readonly Mailbox[]): Map<string, string[]> {
  const byId = new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox]));
  const pathOf = (mailbox: Mailbox | undefined): string[] =>
    mailbox ? [...pathOf(byId.get(mailbox.parentId ?? "")), mailbox.name] : [];
  return new Map(mailboxes.map((mailbox) => [mailbox.id, pathOf(mailbox)]));
}

/** By id, then by path such as `Work/Plans`, then by role. */
export function findMailbox(mailboxes: readonly Mailbox[], wanted: string): Mailbox {
  const paths = pathsOf(mailboxes);
  const textOf = ({ id }: Mailbox): string => paths.get(id)?.join("/") ?? "";
  const found =
    mailboxes.find((mailbox) => [mailbox.id, textOf(mailbox)].includes(wanted)) ??
    mailboxes.find((mailbox) => sameName(textOf(mailbox), wanted)) ??
    mailboxes.find(({ role }) => role !== null && sameName(role, wanted));
  if (found) return found;
  throw new Failure(
    EXIT.notFound,
    `There is no mailbox "${wanted}". These exist: ${mailboxes.map(textOf).join(", ")}.`,
  );
}
