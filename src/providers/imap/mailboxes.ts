import { ApiError } from "../../model/errors.ts";
import type { Session } from "./connection.ts";

/** imapflow joins the names with the server's separator, and adds the namespace prefix. */
function pathOf(name: string, parentPath: string | null): string[] {
  return parentPath === null ? [name] : [parentPath, name];
}

export async function createFolder(session: Session, name: string, parentPath: string | null): Promise<void> {
  await session.succeed((client) => client.mailboxCreate(pathOf(name, parentPath)));
}

export async function renameFolder(
  session: Session,
  path: string,
  name: string,
  parentPath: string | null,
): Promise<void> {
  await session.leaveFolder();
  const { newPath } = await session.succeed((client) => client.mailboxRename(path, pathOf(name, parentPath)));
  // Subscriptions do not follow a rename (RFC 9051 6.3.7), and many clients show subscribed folders only.
  await session.client.mailboxSubscribe(newPath);
  await session.client.mailboxUnsubscribe(path);
}

export async function deleteFolder(
  session: Session,
  path: string,
  withMessages: boolean,
  holdsMail: boolean,
): Promise<void> {
  if (holdsMail && !withMessages) {
    const { exists } = await session.open(path, "read");
    if (exists > 0 && (await session.search({ deleted: true })).length < exists) {
      throw new ApiError(
        "provider_error",
        "The mailbox holds mail on the server. Pass deleteMessages=true to delete that too.",
      );
    }
  }
  await session.leaveFolder();
  await session.succeed((client) => client.mailboxDelete(path));
  await session.client.mailboxUnsubscribe(path);
}
