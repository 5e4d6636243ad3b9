/** Commands on messages, and the one pure `apply` that the daemon and every replica share. */

export type MessageCommand =
  | { readonly kind: "keywords"; readonly add?: readonly string[]; readonly remove?: readonly string[] }
  | { readonly kind: "move"; readonly toMailboxId: string; readonly fromMailboxId?: string }
  | { readonly kind: "mailboxes"; readonly add?: readonly string[]; readonly remove?: readonly string[] }
  | { readonly kind: "destroy"; readonly fromMailboxId?: string };

/** Which messages a command is for. Exactly one field is set. */
export type Selection = {
  readonly messageId?: string;
  readonly messageIds?: readonly string[];
  readonly conversationIds?: readonly string[];
  readonly q?: string;
};

export type MailboxCommand =
  | { readonly kind: "mailbox.create"; readonly name: string; readonly parentId?: string | null }
  | {
      readonly kind: "mailbox.rename";
      readonly mailboxId: string;
      readonly name?: string;
      readonly parentId?: string | null;
    }
  | { readonly kind: "mailbox.delete"; readonly mailboxId: string; readonly deleteMessages?: boolean };

export type AppendedMessage = {
  readonly bytes: Uint8Array;
  readonly mailboxIds: readonly string[];
  readonly keywords: readonly string[];
  readonly receivedAt: number | null;
};

/** The part of a message that commands change. A message in no mailbox does not exist. */
export type Placement = { readonly mailboxIds: readonly string[]; readonly keywords: readonly string[] };

/**
 * A command pinned to one message as its sender saw it. If another client takes the message out of `from` first,
 * a move or destroy does nothing, so mail rescued from Trash survives a queued "empty Trash".
 */
export type Effect =
  | { readonly kind: "keywords" | "mailboxes"; readonly add: readonly string[]; readonly remove: readonly string[] }
  | { readonly kind: "move"; readonly from: readonly string[]; readonly to: string }
  | { readonly kind: "destroy"; readonly from: readonly string[] }
  | { readonly kind: "append"; readonly mailboxIds: readonly string[]; readonly keywords: readonly string[] };

export const NOWHERE: Placement = { mailboxIds: [], keywords: [] };

export function normalizeKeyword(keyword: string): string {
  return keyword.toLowerCase().normalize("NFC");
}

export function effectOf(command: MessageCommand, seen: Placement): Effect {
  if (command.kind === "keywords") {
    const { add = [], remove = [] } = command;
    return { kind: "keywords", add: add.map(normalizeKeyword), remove: remove.map(normalizeKeyword) };
  }
  if (command.kind === "mailboxes") return { kind: "mailboxes", add: command.add ?? [], remove: command.remove ?? [] };
  const from = command.fromMailboxId === undefined ? seen.mailboxIds : [command.fromMailboxId];
  return command.kind === "move" ? { kind: "move", from, to: command.toMailboxId } : { kind: "destroy", from };
}

/** Idempotent, so a replica may apply an effect to state that already includes it. */
export function apply(placement: Placement, effect: Effect): Placement {
  const { mailboxIds, keywords } = placement;
  if (effect.kind === "append") {
    if (effect.mailboxIds.every((id) => mailboxIds.includes(id))) return placement;
    return {
      mailboxIds: changeSet(mailboxIds, effect.mailboxIds, []),
      keywords: changeSet(keywords, effect.keywords, []),
    };
  }
  if (mailboxIds.length === 0) return placement;
  switch (effect.kind) {
    case "keywords":
      return { mailboxIds, keywords: changeSet(keywords, effect.add, effect.remove) };
    case "mailboxes": {
      const changed = changeSet(mailboxIds, effect.add, effect.remove);
      return changed.length === 0 ? placement : { mailboxIds: changed, keywords };
    }
    case "move":
      if (!effect.from.some((id) => mailboxIds.includes(id))) return placement;
      return { mailboxIds: changeSet(mailboxIds, [effect.to], effect.from), keywords };
    case "destroy":
      return { mailboxIds: changeSet(mailboxIds, [], effect.from), keywords };
  }
}

/** The sorted set with `remove` taken out and then `add` put in. */
export function changeSet(values: readonly string[], add: readonly string[], remove: readonly string[]): string[] {
  return [...new Set([...without(values, remove), ...add])].sort();
}

export function without(values: readonly string[], others: readonly string[]): string[] {
  return values.filter((value) => !others.includes(value));
}

/** For sorted lists. */
export function sameValues(left: readonly string[], right: readonly string[]): boolean {
  return left.length === right.length && left.every((value, index) => value === right[index]);
}
