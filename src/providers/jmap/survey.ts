import { groupBy } from "../../model/collections.ts";
import type { MailboxRole } from "../../model/mailbox.ts";
import type { RemoteMailbox, Survey } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import { emailState } from "./changes.ts";
import type { Connection, GetResult } from "./connection.ts";
import { isProblem } from "./errors.ts";
import { queryAll } from "./query.ts";
import { type Scope, scopeKey } from "./scope.ts";
import type { Session } from "./session.ts";

const ROLES: readonly MailboxRole[] = ["inbox", "sent", "drafts", "trash", "junk", "archive"];
const PROPERTIES = ["name", "parentId", "role"];

type Mailbox = {
  readonly id: string;
  readonly name: string;
  readonly parentId: string | null;
  readonly role: string | null;
};

/** The one collection is named for the account, since ids are unique only within one. */
export function collectionOf({ accountId }: Session): string {
  return `account ${accountId}`;
}

/** A mailbox's path is its id. */
export async function survey(
  connection: Connection,
  known: readonly RemoteMailbox[],
  scopeOf: (mailboxes: readonly RemoteMailbox[]) => Scope,
): Promise<Survey> {
  const [session, state, listed] = await Promise.all([
    connection.session(),
    emailState(connection),
    allMailboxes(connection),
  ]);
  const ids = new Set(listed.map(({ id }) => id));
  // A mailbox takes its mail with it, so it is gone only once the server has said so of its id.
  const unlisted = known.flatMap(({ path }) => (ids.has(path) ? [] : path));
  listed.push(...(await connection.getAll<Mailbox>("Mailbox", unlisted, PROPERTIES)));
  const mailboxes = mailboxTree(listed);
  // Taking either for the truth would delete mail here.
  if (listed.length === 0 || mailboxes.length < listed.length)
    throw unavailable("listing", "The server's list of mailboxes is incomplete.");
  const version = JSON.stringify([scopeKey(scopeOf(mailboxes)), state]);
  return {
    traits: { labels: true, separator: null, filesSentCopy: true },
    mailboxes,
    collections: [{ path: collectionOf(session), version, versionCoversKeywords: true }],
  };
}

async function allMailboxes(connection: Connection): Promise<Mailbox[]> {
  try {
    return (await connection.call<GetResult<Mailbox>>("Mailbox/get", { ids: null, properties: PROPERTIES })).list;
  } catch (error) {
    if (!isProblem(error, "requestTooLarge")) throw error;
    return connection.getAll("Mailbox", await queryAll(connection, "Mailbox", {}), PROPERTIES);
  }
}

function mailboxTree(listed: readonly Mailbox[]): RemoteMailbox[] {
  const ids = new Set(listed.map(({ id }) => id));
  // A mailbox may be shared without its parent.
  const children = groupBy(listed, ({ parentId }) => (parentId !== null && ids.has(parentId) ? parentId : null));
  const subtree = (parentPath: string | null): RemoteMailbox[] =>
    (children.get(parentPath) ?? []).flatMap(({ id, name, role }) => [
      {
        path: id,
        identity: id,
        name,
        parentPath,
        role: ROLES.find((known) => known === role) ?? null,
        holdsMail: true,
      },
      ...subtree(id),
    ]);
  return subtree(null);
}
