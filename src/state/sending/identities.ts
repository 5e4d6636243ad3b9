import { isDeepStrictEqual } from "node:util";
import type { Identity, IdentityChange } from "../../model/compose.ts";
import { ApiError, invalidField, notFound } from "../../model/errors.ts";
import { allows, type Grant, OWNER, requireAction } from "../../model/grant.ts";
import { checkedAddress } from "../../model/mail-address.ts";
import type { List } from "../../model/page.ts";
import type { RemoteIdentity } from "../../model/remote-identity.ts";
import { changeAccountDetails } from "../../store/accounts.ts";
import type { Database } from "../../store/database.ts";
import { headSeq } from "../../store/events.ts";
import { openAccount } from "../scope.ts";
import type { Transaction } from "../transaction.ts";

const MAX_IDENTITIES = 200;

/** The first is the default. It begins as the account's own address, and cannot be removed. */
export function listIdentities(db: Database, grant: Grant, accountId: string): List<Identity> {
  if (!(["draft", "send", "manage"] as const).some((action) => allows(grant, action))) requireAction(grant, "read");
  const { identities, id, email } = openAccount(db, grant, accountId);
  return {
    items: [...(identities ?? [{ id: `i${id.slice(1)}`, email, name: null, signature: null }])],
    seq: headSeq(db),
  };
}

/** Changes the identity `id`, or adds one. */
export function saveIdentity(
  tx: Transaction,
  grant: Grant,
  accountId: string,
  id: string | null,
  change: IdentityChange,
): Identity {
  requireAction(grant, "manage");
  const { items } = listIdentities(tx.db, grant, accountId);
  const old = id === null ? { id: tx.newId("i"), email: "", name: null, signature: null } : findIdentity(items, id);
  if (/\p{Cc}/u.test(change.name ?? "")) throw invalidField("name", "has a line break or another control character");
  const saved = {
    ...old,
    ...change,
    email: change.email === undefined ? old.email : checkedAddress(change.email, "email"),
  };
  const identities = id === null ? [...items, saved] : items.map((identity) => (identity === old ? saved : identity));
  if (identities.length > MAX_IDENTITIES)
    throw new ApiError("conflict", `An account can have at most ${MAX_IDENTITIES} identities.`);
  changeAccountDetails(tx.db, accountId, { identities });
  return saved;
}

export function removeIdentity(tx: Transaction, grant: Grant, accountId: string, id: string): void {
  requireAction(grant, "manage");
  const { items } = listIdentities(tx.db, grant, accountId);
  const removed = findIdentity(items, id);
  if (removed === items[0]) throw new ApiError("conflict", "The default identity can be changed, but not removed.");
  changeAccountDetails(tx.db, accountId, { identities: items.filter((identity) => identity !== removed) });
}

/** Takes over what has changed in the server's list since the last time, so that changes made here last. */
export function adoptIdentities(tx: Transaction, accountId: string, remoteIdentities: readonly RemoteIdentity[]): void {
  const before = openAccount(tx.db, OWNER, accountId).remoteIdentities ?? [];
  if (isDeepStrictEqual(before, remoteIdentities)) return;
  const same = <Item extends RemoteIdentity>(list: readonly Item[], { email }: RemoteIdentity): Item | undefined =>
    list.find((other) => other.email.toLowerCase() === email.toLowerCase());
  const { items } = listIdentities(tx.db, OWNER, accountId);
  const kept = items.flatMap((own, index) => {
    const [old, now] = [same(before, own), same(remoteIdentities, own)];
    if (!now) return old && index > 0 ? [] : own;
    const merged = (field: "name" | "signature"): string | null =>
      ((old?.[field] ?? null) === now[field] ? own : now)[field];
    return { ...own, name: merged("name"), signature: merged("signature") };
  });
  const added = remoteIdentities
    .filter((remote) => !same(before, remote) && !same(items, remote))
    .map((remote) => ({ id: tx.newId("i"), ...remote }));
  changeAccountDetails(tx.db, accountId, {
    identities: [...kept, ...added].slice(0, MAX_IDENTITIES),
    remoteIdentities,
  });
}

/** The default one where none is named. */
export function openIdentity(db: Database, grant: Grant, accountId: string, id: string | undefined): Identity {
  return findIdentity(listIdentities(db, grant, accountId).items, id);
}

function findIdentity(identities: readonly Identity[], id: string | undefined): Identity {
  const identity = identities.find((candidate) => candidate.id === (id ?? candidate.id));
  if (!identity) throw notFound("identity in this account");
  return identity;
}
