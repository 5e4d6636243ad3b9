import type { Address } from "../../model/address.ts";
import { forbidden, type Grant, isMailScoped } from "../../model/grant.ts";
import type { CountedSmartMailbox, MailboxState, SmartMailboxState } from "../../model/mailbox.ts";
import type { TagUse } from "../../model/message.ts";
import type { List } from "../../model/page.ts";
import { mailboxFor } from "../../model/projections.ts";
import { completeContacts } from "../../store/contacts.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { visibleMailboxes } from "../../store/mailboxes.ts";
import { keywordsInUse } from "../../store/message-sets.ts";
import { countMatches } from "../../store/search/count.ts";
import { allOf, UNREAD } from "../../store/search/filter.ts";
import { openAccount } from "../scope.ts";
import { openSmartMailbox, smartMailboxStates } from "../smart-mailboxes.ts";
import { scopeFilter } from "./scope-filter.ts";

const DEFAULT_COMPLETIONS = 10;

export function listMailboxes(db: Database, grant: Grant, accountId: string): List<MailboxState> {
  openAccount(db, grant, accountId);
  return { items: visibleMailboxes(db, accountId).map((mailbox) => mailboxFor(grant, mailbox)), seq: headSeq(db) };
}

export function listSmartMailboxes(
  db: Database,
  grant: Grant,
  accountId: string | undefined,
): List<CountedSmartMailbox> {
  return { items: smartMailboxStates(db).map((state) => counted(db, grant, state, accountId)), seq: headSeq(db) };
}

export function readSmartMailbox(
  db: Database,
  grant: Grant,
  id: string,
  accountId: string | undefined,
): CountedSmartMailbox {
  return counted(db, grant, openSmartMailbox(db, id), accountId);
}

function counted(
  db: Database,
  grant: Grant,
  state: SmartMailboxState,
  accountId: string | undefined,
): CountedSmartMailbox {
  const { filter } = scopeFilter(db, grant, { accountId, smartMailboxId: state.id });
  return { ...state, unreadMessages: countMatches(db, allOf(filter, UNREAD), "messages") };
}

/** The user's own tags: not the `$` keywords that clients and servers keep for themselves. */
export function listTags(
  db: Database,
  grant: Grant,
  request: { accountId?: string; mailboxId?: string },
): List<TagUse> {
  const { filter } = scopeFilter(db, grant, request, true);
  const uses = keywordsInUse(db)
    .filter((keyword) => !keyword.startsWith("$"))
    .map((name) => ({
      name,
      totalMessages: countMatches(db, allOf({ kind: "keyword", keyword: name }, filter), "messages"),
    }));
  return { items: uses.filter(({ totalMessages }) => totalMessages > 0), seq: headSeq(db) };
}

export function completeAddress(
  db: Database,
  grant: Grant,
  request: { q?: string; accountId?: string; limit?: number },
): List<Address> {
  if (isMailScoped(grant)) throw forbidden();
  const accountId =
    request.accountId === undefined ? grant.homeAccountId : openAccount(db, grant, request.accountId).id;
  return {
    items: completeContacts(db, accountId, request.q ?? "", request.limit ?? DEFAULT_COMPLETIONS),
    seq: headSeq(db),
  };
}
