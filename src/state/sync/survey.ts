import { isDeepStrictEqual } from "node:util";
import { without } from "../../model/commands.ts";
import { excludedPaths } from "../../model/excluded-folders.ts";
import { OWNER } from "../../model/grant.ts";
import type { RemoteMailbox, Survey } from "../../model/remote.ts";
import type { RemoteIdentity } from "../../model/remote-identity.ts";
import { type AccountRow, changeAccountDetails } from "../../store/accounts.ts";
import { type CollectionRow, collectionsOf, insertCollection, setCollectionPath } from "../../store/collections.ts";
import { changeCopyStates, copiesOfCollection, loseAllCopies, putCopy } from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import {
  insertMailbox,
  type MailboxBase,
  type MailboxRow,
  mailboxesOf,
  setMailboxBase,
} from "../../store/mailboxes.ts";
import { recomputeBinned } from "../../store/messages.ts";
import { isBin } from "../mail/mailbox-state.ts";
import { refreshMessage } from "../mail/messages.ts";
import { openAccount } from "../scope.ts";
import { adoptIdentities } from "../sending/identities.ts";
import type { Transaction } from "../transaction.ts";
import { matchMailboxes } from "./match-mailboxes.ts";

export type SyncedCollection = CollectionRow & { readonly path: string };

/** Begins a round of checking: takes in the server's mailboxes, and returns the collections to keep in step. */
export function recordSurvey(
  tx: Transaction,
  accountId: string,
  survey: Survey,
  identities: readonly RemoteIdentity[] | null,
): SyncedCollection[] {
  const account = openAccount(tx.db, OWNER, accountId);
  if (!isDeepStrictEqual(account.traits, survey.traits))
    changeAccountDetails(tx.db, accountId, { traits: survey.traits });
  if (identities) adoptIdentities(tx, accountId, identities);
  // They were missing before the survey was taken, so wherever they went, this round will see it.
  changeCopyStates(tx.db, accountId, "missing", "gone");
  const before = new Map(mailboxesOf(tx.db, accountId).map((row) => [row.id, row]));
  const ids = matchMailboxes(tx.db, [...before.values()], survey.mailboxes, () => tx.newId("b"));
  const bases = new Map<string, MailboxBase>();
  for (const { parentPath, ...remote } of survey.mailboxes) {
    const id = ids.get(remote.path) ?? "";
    bases.set(id, {
      ...remote,
      // A folder that is being renamed may be listed without its status, just when its identity is needed.
      identity: remote.identity ?? before.get(id)?.base?.identity ?? null,
      parentId: parentPath === null ? null : (ids.get(parentPath) ?? null),
    });
  }
  recordMailboxes(tx, accountId, before, bases);
  const excluded = excludedPaths(account.scope.excludeFolders ?? [], survey.mailboxes);
  recordCollections(tx, account, survey, (path) => {
    const id = ids.get(path);
    return { mailboxId: id ?? null, excluded: excluded.has(path), known: before.get(id ?? "")?.base != null };
  });
  const vanished = [...before.values()].filter((row) => row.base !== null && !bases.has(row.id)).map((row) => row.id);
  if (survey.traits.labels && vanished.length > 0) dropLabels(tx, accountId, vanished);
  return syncedCollections(tx.db, accountId);
}

/** The inbox first. */
export function syncedCollections(db: Database, accountId: string): SyncedCollection[] {
  const inboxId = mailboxesOf(db, accountId).find((row) => row.base?.role === "inbox")?.id;
  const synced = collectionsOf(db, accountId).filter(
    (collection): collection is SyncedCollection => collection.path !== null,
  );
  return synced.sort((a, b) => Number(b.mailboxId === inboxId) - Number(a.mailboxId === inboxId));
}

/** The mailboxes as the server last showed them. */
export function knownMailboxes(db: Database, accountId: string): RemoteMailbox[] {
  const bases = new Map(mailboxesOf(db, accountId).flatMap(({ id, base }) => (base ? [[id, base] as const] : [])));
  return [...bases.values()].map(({ parentId, ...base }) => ({
    ...base,
    parentPath: bases.get(parentId ?? "")?.path ?? null,
  }));
}

function recordMailboxes(
  tx: Transaction,
  accountId: string,
  before: Map<string, MailboxRow>,
  bases: Map<string, MailboxBase>,
): void {
  const binIds = [...bases].filter(([, base]) => isBin(base.role)).map(([id]) => id);
  for (const id of new Set([...bases.keys(), ...before.keys()])) {
    const [old, base] = [before.get(id)?.base ?? null, bases.get(id) ?? null];
    if (isDeepStrictEqual(old, base)) continue;
    if (!before.has(id)) insertMailbox(tx.db, id, accountId);
    setMailboxBase(tx.db, id, base);
    tx.reloadMailbox(id);
    tx.touchMailbox(id);
    if (base && isBin(old?.role) !== isBin(base.role)) recomputeBinned(tx.db, id, binIds);
  }
}

function recordCollections(
  tx: Transaction,
  account: AccountRow,
  survey: Survey,
  mailboxAt: (path: string) => { mailboxId: string | null; excluded: boolean; known: boolean },
): void {
  const unmatched = new Map(syncedCollections(tx.db, account.id).map((row) => [row.mailboxId ?? row.path, row]));
  // Their mail is here already, and must not be dropped before it has been looked for in the new listing.
  const relisted = new Set(collectionsOf(tx.db, account.id).map(({ mailboxId }) => mailboxId));
  for (const { path } of survey.collections) {
    const { mailboxId, excluded, known } = mailboxAt(path);
    // Gmail's archive has the path of All Mail, which holds the other mailboxes' mail too.
    if (excluded && !(survey.traits.gmailLabels && tx.mailbox(mailboxId ?? "")?.base?.role === "archive")) continue;
    const row = unmatched.get(mailboxId ?? path);
    unmatched.delete(mailboxId ?? path);
    // When Gmail's All Mail is hidden or shown again, the same mail comes in other collections.
    const isRegrouped = account.traits.labels !== survey.traits.labels;
    const isOldMail = ((known && !isRegrouped) || account.syncedAt === null) && !relisted.has(mailboxId);
    if (!row) insertCollection(tx.db, account.id, path, mailboxId, isOldMail);
    else if (row.path !== path) setCollectionPath(tx.db, row.id, path);
  }
  for (const { id } of unmatched.values()) {
    setCollectionPath(tx.db, id, null);
    loseAllCopies(tx.db, id);
  }
}

/** A server need not report a change on each message that carried a deleted label. */
function dropLabels(tx: Transaction, accountId: string, labelIds: readonly string[]): void {
  for (const collection of collectionsOf(tx.db, accountId)) {
    for (const copy of [...copiesOfCollection(tx.db, collection.id)]) {
      const mailboxIds = without(copy.mailboxIds ?? [], labelIds);
      if (copy.mailboxIds === null || mailboxIds.length === copy.mailboxIds.length) continue;
      const lost = mailboxIds.length === 0 && copy.messageId !== null;
      putCopy(tx.db, lost ? { ...copy, state: "missing" } : { ...copy, mailboxIds });
      if (copy.messageId !== null) refreshMessage(tx, "remote", copy.messageId);
    }
  }
}
