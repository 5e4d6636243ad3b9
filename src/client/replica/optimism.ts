/**
 * What commands add to the daemon's state until that includes them.
 *
 * - An effect is applied to exactly the objects that do not yet show the mutation's `appliedSeq`, so a change
 *   appears once and stays, whichever of the reply, the events and a page comes first.
 * - Until the reply gives `appliedSeq`, it may be applied to a message that already shows it: `apply` is idempotent.
 */
import {
  apply,
  type Effect,
  effectOf,
  type MessageCommand,
  NOWHERE,
  type Placement,
  type Selection,
  sameValues,
} from "../../model/commands.ts";
import type { MessageChangeAssertion } from "../../model/events.ts";
import type { MailboxState } from "../../model/mailbox.ts";
import type { MessageSummaryState } from "../../model/message.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { Holdings, Stated } from "./holdings.ts";
import { reuse } from "./reuse.ts";

type Counts = { total: number; unread: number };

export type Forecast = {
  readonly effects: ReadonlyMap<string, Effect>;
  readonly counts: ReadonlyMap<string, Counts>;
  /** Where the stream first showed it. Adding to a count is not idempotent, and the reply may come later. */
  sightedSeq: number | null;
};

export type Overlay = { readonly forecast: Forecast | null; readonly state: MutationState | null };

type Shown = { message(id: string): MessageSummaryState | undefined; messages(): readonly MessageSummaryState[] };

/** Only the daemon knows what a search selects, so that has no effect here. */
export function forecastOf(shown: Shown, command: MessageCommand, selection: Selection): Forecast {
  const effects = new Map<string, Effect>();
  const counts = new Map<string, Counts>();
  const count = ({ mailboxIds, keywords }: Placement, sign: number): void => {
    for (const id of mailboxIds) {
      const { total, unread } = counts.get(id) ?? { total: 0, unread: 0 };
      counts.set(id, { total: total + sign, unread: unread + (keywords.includes("$seen") ? 0 : sign) });
    }
  };
  for (const id of new Set(selectedIds(shown, selection))) {
    const before = shown.message(id) ?? NOWHERE;
    const effect = effectOf(command, before);
    effects.set(id, effect);
    count(before, -1);
    count(apply(before, effect), 1);
  }
  return { effects, counts, sightedSeq: null };
}

function selectedIds(shown: Shown, { messageId, messageIds = [], conversationIds }: Selection): readonly string[] {
  if (messageId !== undefined) return [messageId];
  if (conversationIds === undefined) return messageIds;
  const chosen = new Set(conversationIds);
  return shown.messages().flatMap(({ id, conversation }) => (chosen.has(conversation.conversationId) ? id : []));
}

export function sight(
  forecast: Forecast,
  { messageId, cause, before, after }: MessageChangeAssertion,
  seq: number,
): void {
  const effect = forecast.effects.get(messageId);
  if (!effect || cause !== "command") return;
  const shows = (side: Placement | null): boolean => !side || isSame(side, apply(side, effect));
  if (!shows(before) && shows(after)) forecast.sightedSeq ??= seq;
}

function isSame(left: Placement, right: Placement): boolean {
  return sameValues(left.mailboxIds, right.mailboxIds) && sameValues(left.keywords, right.keywords);
}

/** The last variant of each stated object, so that asking twice gives the same one. */
const variants = new WeakMap<object, object>();

function variantOf<State extends object>(state: State, change: Partial<State>): State {
  const variant = reuse(variants.get(state), { ...state, ...change }) as State;
  variants.set(state, variant);
  return variant;
}

export function shownMessage(
  holdings: Holdings,
  held: Stated<MessageSummaryState>,
  overlays: Iterable<Overlay>,
): MessageSummaryState | undefined {
  let placement: Placement = held.state;
  for (const { forecast, state } of overlays) {
    const effect = forecast?.effects.get(held.state.id);
    if (effect && !(state && holdings.includes(held, state.appliedSeq))) placement = apply(placement, effect);
  }
  if (isSame(placement, held.state)) return held.state;
  const { mailboxId } = holdings.filter;
  if (!placement.mailboxIds.some((id) => id === (mailboxId ?? id))) return undefined;
  return variantOf(held.state, { mailboxIds: [...placement.mailboxIds], keywords: [...placement.keywords] });
}

export function shownMailbox(
  holdings: Holdings,
  held: Stated<MailboxState>,
  overlays: Iterable<Overlay>,
): MailboxState {
  const { id, totalMessages, unreadMessages } = held.state;
  let total = 0;
  let unread = 0;
  for (const { forecast, state } of overlays) {
    const counts = forecast?.counts.get(id);
    // A transaction states its mailboxes after its messages.
    const isCounted =
      held.seq > (forecast?.sightedSeq ?? Infinity) || (state && holdings.includes(held, state.appliedSeq));
    if (!counts || isCounted) continue;
    total += counts.total;
    unread += counts.unread;
  }
  if (totalMessages === null || unreadMessages === null || (total === 0 && unread === 0)) return held.state;
  return variantOf(held.state, {
    totalMessages: Math.max(0, totalMessages + total),
    unreadMessages: Math.max(0, unreadMessages + unread),
  });
}
