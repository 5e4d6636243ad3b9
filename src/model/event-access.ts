import type { EventFilter, PayloadOf, Topic } from "./events.ts";
import type { LoggedEvent } from "./frames.ts";
import { allows, type Grant, isMailScoped, isWithin } from "./grant.ts";
import { accountFor, mailboxFor } from "./projections.ts";

type TopicAccess = (grant: Grant, event: LoggedEvent) => LoggedEvent | null;

/** Each topic's authorization entry: a token gets only what it could read over HTTP. */
const topicAccess: Record<Topic, TopicAccess> = {
  "message.changed": assertionFor,
  "mailbox.changed": (grant, event) => redacted<"mailbox.changed">(grant, event, mailboxFor),
  "account.changed": (grant, event) => redacted<"account.changed">(grant, event, accountFor),
  "smartMailbox.changed": (grant, event) => (isMailScoped(grant) ? null : event),
  "settings.changed": (grant, event) =>
    allows(grant, "manage") && grant.accountId === null && !isMailScoped(grant) ? event : null,
  "mutation.settled": (grant, event) => (controlsMutation(grant, event.subject) ? event : null),
  "sync.completed": (_, event) => event,
};

export function controlsMutation(grant: Grant, holder: string): boolean {
  return isWithin(holder, grant.holder) || (allows(grant, "manage") && !isMailScoped(grant));
}

/** The event as this grant may see it, if at all. */
export function eventFor(grant: Grant, event: LoggedEvent): LoggedEvent | null {
  if (grant.homeAccountId !== null && event.accountId !== null && event.accountId !== grant.homeAccountId) return null;
  return topicAccess[event.topic](grant, event);
}

export function passesFilter(filter: EventFilter, event: LoggedEvent): boolean {
  if (filter.accountId !== undefined && event.accountId !== filter.accountId) return false;
  if (filter.topic !== undefined && !filter.topic.includes(event.topic)) return false;
  if (filter.cause !== undefined && (event.cause === null || !filter.cause.includes(event.cause))) return false;
  if (event.topic === "mailbox.changed") return filter.mailboxId === undefined || event.subject === filter.mailboxId;
  return event.topic !== "message.changed" || concernsMail(event, filter.mailboxId ?? null, filter.messageId ?? null);
}

function concernsMail(event: LoggedEvent, mailboxId: string | null, messageId: string | null): boolean {
  if (messageId !== null && event.subject !== messageId) return false;
  return mailboxId === null || (event.mailboxIds ?? "").split(" ").includes(mailboxId);
}

/** Of a side outside the token's mailbox it learns only where the message is, not what was done to it there. */
function assertionFor({ mailboxId, messageId, formerMail }: Grant, event: LoggedEvent): LoggedEvent | null {
  if (!concernsMail(event, mailboxId, messageId) || event.seq <= (formerMail?.get(event.subject) ?? 0)) return null;
  if (mailboxId === null) return event;
  const change = JSON.parse(event.payload) as PayloadOf<"message.changed">;
  const inside = [change.before, change.after].find((side) => side?.mailboxIds.includes(mailboxId));
  if (!inside) return null;
  const [before, after] = [change.before, change.after].map((side) =>
    side === null || side.mailboxIds.includes(mailboxId)
      ? side
      : { ...inside, mailboxIds: side.mailboxIds, conversation: side.conversation },
  );
  return { ...event, payload: JSON.stringify({ ...change, before, after }) };
}

type StateOf<Name extends "mailbox.changed" | "account.changed"> = NonNullable<PayloadOf<Name>["after"]>;

function redacted<Name extends "mailbox.changed" | "account.changed">(
  grant: Grant,
  event: LoggedEvent,
  project: (grant: Grant, state: StateOf<Name>) => StateOf<Name>,
): LoggedEvent | null {
  if (!isMailScoped(grant)) return event;
  const change = JSON.parse(event.payload) as { id: string; before: StateOf<Name> | null; after: StateOf<Name> | null };
  const before = change.before && project(grant, change.before);
  const after = change.after && project(grant, change.after);
  // A change of counts alone would tell the token when mail outside its scope comes and goes.
  if (JSON.stringify(before) === JSON.stringify(after)) return null;
  return { ...event, payload: JSON.stringify({ id: change.id, before, after }) };
}
