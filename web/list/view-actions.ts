/** What can be done to a view as a whole. */

import { navigate } from "wouter/use-browser-location";
import type { Schemas } from "../../src/client/index.ts";
import { counted } from "../../src/model/amounts.ts";
import { client, replica } from "../app/daemon.ts";
import { type Mailbox, mailboxById } from "../app/mailboxes.ts";
import { INBOX, pathOf, type View } from "../app/place.ts";
import { stored } from "../triage/carry-out.ts";
import { ask } from "../ui/ask.tsx";
import { confirm } from "../ui/dialog.tsx";
import { asTyped } from "./search-text.ts";

type Saved = Schemas["SmartMailboxState"];

export async function markAllRead(view: View, title: string): Promise<void> {
  const text = `Every message in “${title}” will be marked as read. This cannot be undone.`;
  if (!(await confirm({ title: "Mark all as read?", text, action: "Mark as read" }))) return;
  const { accounts, smartMailboxes } = replica.getSnapshot();
  const saved = smartMailboxes.find(({ id }) => view.kind === "smart" && id === view.id);
  const query = view.kind === "search" ? asTyped(view.q) : (saved?.query ?? `in:"${view.id}"`);
  const owner = view.kind === "mailbox" ? mailboxById(view.id)?.accountId : undefined;
  for (const { id } of accounts.filter((account) => account.id === (owner ?? account.id)))
    await stored(replica.command(id, { kind: "keywords", add: ["$seen"] }, { q: `(${query}) is:unread` }));
}

export async function emptyMailbox({ id, accountId, name, totalMessages }: Mailbox): Promise<void> {
  const text = `${counted(totalMessages ?? 0, "message")} will be removed from the server. This cannot be undone.`;
  if (await confirm({ title: `Empty ${name}?`, text, action: "Delete for good", danger: true }))
    await stored(replica.command(accountId, { kind: "destroy", fromMailboxId: id }, { q: "in:anywhere" }));
}

const MAILBOX = "/v1/accounts/{accountId}/mailboxes/{mailboxId}";

export function renameMailbox({ id: mailboxId, accountId, name: old }: Mailbox): Promise<void> {
  const path = { accountId, mailboxId };
  const submit = (name: string): Promise<unknown> =>
    stored(
      replica.submit(accountId, (clientMutationId, signal) =>
        client.patch(MAILBOX, { path, body: { name, clientMutationId }, signal }),
      ),
    );
  return ask({ title: "Rename folder", action: "Rename", fields: { Name: old }, submit });
}

/** The daemon refuses unless it is empty. */
export async function deleteMailbox({ id: mailboxId, accountId }: Mailbox): Promise<void> {
  const path = { accountId, mailboxId };
  await stored(
    replica.submit(accountId, (clientMutationId, signal) =>
      client.delete(MAILBOX, { path, query: { clientMutationId }, signal }),
    ),
  );
  navigate(pathOf(INBOX));
}

export function saveSearch(typed: string): Promise<void> {
  const submit = async (name: string, query: string): Promise<void> => {
    const { id } = await client.post("/v1/smart-mailboxes", { body: { name, query } });
    navigate(pathOf({ kind: "smart", id }));
  };
  return ask({ title: "Save this search", action: "Save", fields: { Name: "", Search: asTyped(typed) }, submit });
}

export function editSavedSearch({ id, name: oldName, query: oldQuery }: Saved): Promise<void> {
  const submit = (name: string, query: string): Promise<unknown> =>
    client.patch("/v1/smart-mailboxes/{id}", { path: { id }, body: { name, query } });
  return ask({ title: "Edit saved search", action: "Save", fields: { Name: oldName, Search: oldQuery }, submit });
}

export async function deleteSavedSearch({ id, name }: Saved): Promise<void> {
  if (
    !(await confirm({
      title: `Delete “${name}”?`,
      text: "Its mail stays where it is.",
      action: "Delete",
      danger: true,
    }))
  )
    return;
  await client.delete("/v1/smart-mailboxes/{id}", { path: { id } });
  navigate(pathOf(INBOX));
}
