import { apply, type Effect, without } from "../../model/commands.ts";
import type { ApiErrorBody } from "../../model/error-body.ts";
import type { AppendPlan, MessagePlan, RemoteCopy } from "../../model/remote.ts";
import { collectionsOf } from "../../store/collections.ts";
import { type CopyRow, copiesOfMessage } from "../../store/copies.ts";
import { getMessage, keyOfMessage } from "../../store/messages.ts";
import { putTarget, type TargetRow, targetsInState } from "../../store/mutation-targets.ts";
import type { MutationRow } from "../../store/mutations.ts";
import { versionOfMessage } from "../../store/versions.ts";
import { baseOf } from "../mail/messages.ts";
import type { Transaction } from "../transaction.ts";
import { confirmTarget, failTarget } from "./settle.ts";

/** By each plan's `messageId`. Saving a draft during the push gives its id to other content, but keys stay. */
export type PlannedKeys = ReadonlyMap<string, number | undefined>;

export type MessagePush = { readonly keys: PlannedKeys } & (
  | { readonly kind: "keywords" | "mailboxes"; readonly plans: readonly MessagePlan[] }
  | { readonly kind: "append"; readonly plans: readonly AppendPlan[] }
);

const PLANS_PER_PUSH = 10_000;
const APPENDS_PER_PUSH = 2000;
const MAX_MISSES = 3;

const GONE: ApiErrorBody = { code: "not_found", message: "The message is no longer on the server." };
const MOVED: ApiErrorBody = { code: "conflict", message: "The message is no longer in that mailbox on the server." };
const LAST_MAILBOX: ApiErrorBody = {
  code: "conflict",
  message: "That is now the message's last mailbox on the server.",
};
const NO_MAILBOX: ApiErrorBody = { code: "not_found", message: "The mailbox does not exist on the server." };
const ELUSIVE: ApiErrorBody = {
  code: "provider_error",
  message: "The server does not have the message where it lists it.",
};

/**
 * What the server must do for the mutation's next targets: the difference between each base and the base with the
 * effect applied. A push that was cut short therefore does only what is left. Targets that need nothing, or cannot be
 * done, are closed here. "look" means that the base is not firm enough to plan on.
 */
export function planMessages(tx: Transaction, mutation: MutationRow): MessagePush | "look" {
  // A mutation's pending effects are of one kind at a time: a draft is appended, and then its older versions destroyed.
  const kind = targetsInState(tx.db, mutation.position, "pending", 1)[0]?.effect.kind;
  const keys = new Map<string, number | undefined>();
  const paths = new Map(collectionsOf(tx.db, mutation.accountId).map(({ id, path }) => [id, path]));
  const pathsOf = (ids: readonly string[]): string[] => ids.flatMap((id) => tx.mailbox(id)?.base?.path ?? []);
  const plans: AppendPlan[] = [];
  let unsettled = false;
  for (const target of targetsInState(
    tx.db,
    mutation.position,
    "pending",
    kind === "append" ? APPENDS_PER_PUSH : PLANS_PER_PUSH,
  )) {
    const { messageId, effect } = target;
    const rows = copiesOfMessage(tx.db, messageId);
    if (rows.some(({ state }) => state !== "present")) {
      unsettled = true;
      noteMiss(tx, target);
      continue;
    }
    const isOnlyHere = rows.length === 0 && effect.kind !== "append" && versionOfMessage(tx.db, messageId)?.kept;
    const need = isOnlyHere ? null : needOf(effect, rows);
    if (need === null) confirmTarget(tx, target);
    else if ("code" in need) failTarget(tx, target, need);
    else {
      const { add, remove } =
        effect.kind === "keywords" ? need : { add: pathsOf(need.add), remove: pathsOf(need.remove) };
      const copies = rows.map((row): RemoteCopy => {
        const collection = paths.get(row.collectionId) ?? "";
        return {
          collection,
          remoteId: row.remoteId,
          keywords: row.keywords ?? [],
          mailboxPaths: pathsOf(row.mailboxIds ?? []),
        };
      });
      const [keywords, receivedAt] =
        effect.kind === "append" ? [effect.keywords, getMessage(tx.db, messageId)?.receivedAt] : [];
      keys.set(messageId, keyOfMessage(tx.db, messageId));
      if (add.length < need.add.length) failTarget(tx, target, NO_MAILBOX);
      else plans.push({ messageId, copies, add, remove, keywords: keywords ?? [], receivedAt: receivedAt ?? 0 });
    }
  }
  if (unsettled) return "look";
  return { kind: kind === "append" || kind === "keywords" ? kind : "mailboxes", plans, keys };
}

/** Counts one more time that the server was not as the base says, and gives up after a few. */
export function noteMiss(tx: Transaction, target: TargetRow): void {
  if (target.misses >= MAX_MISSES) failTarget(tx, target, ELUSIVE);
  else putTarget(tx.db, { ...target, misses: target.misses + 1 });
}

/** Null where the server is as the effect wants it already. */
function needOf(effect: Effect, copies: readonly CopyRow[]): Pick<MessagePlan, "add" | "remove"> | ApiErrorBody | null {
  if (copies.length === 0 && effect.kind !== "append") return effect.kind === "destroy" ? null : GONE;
  // Sent even if the base agrees, since the base may be behind.
  if (effect.kind === "keywords") return effect;
  const before = baseOf(copies);
  const after = apply(before, effect);
  const need = {
    add: without(after.mailboxIds, before.mailboxIds),
    remove: without(before.mailboxIds, after.mailboxIds),
  };
  if (need.add.length + need.remove.length > 0) return need;
  if (effect.kind === "move" && !before.mailboxIds.includes(effect.to)) return MOVED;
  if (effect.kind === "mailboxes" && effect.remove.some((id) => before.mailboxIds.includes(id))) return LAST_MAILBOX;
  return null;
}
