import { ApiError } from "../../model/errors.ts";
import { unavailable } from "../connection-errors.ts";
import type { Connection, SetResult } from "./connection.ts";
import { problemError } from "./errors.ts";

/** Many clients show subscribed mailboxes only. */
export function createMailbox(connection: Connection, name: string, parentId: string | null): Promise<void> {
  return set(connection, { create: { new: { name, parentId, isSubscribed: true } } });
}

export function renameMailbox(
  connection: Connection,
  id: string,
  name: string,
  parentId: string | null,
): Promise<void> {
  return set(connection, { update: { [id]: { name, parentId } } });
}

/** Of its messages, only those that are in no other mailbox are destroyed (RFC 8621 2.5). */
export function deleteMailbox(connection: Connection, id: string, withMessages: boolean): Promise<void> {
  return set(connection, { destroy: [id], onDestroyRemoveEmails: withMessages });
}

async function set(connection: Connection, change: object): Promise<void> {
  const result = await connection.call<SetResult>("Mailbox/set", change);
  const { created, updated, destroyed, notCreated, notUpdated, notDestroyed } = result;
  const [problem] = Object.values({ ...notCreated, ...notUpdated, ...notDestroyed });
  if (problem?.type === "mailboxHasEmail") {
    const message = "The mailbox holds mail on the server. Pass deleteMessages=true to delete that too.";
    throw new ApiError("provider_error", message);
  }
  if (problem) throw problemError(problem);
  if (Object.keys({ ...created, ...updated, ...destroyed }).length === 0)
    throw unavailable("busy", "The server's answer leaves out the mailbox.");
}
