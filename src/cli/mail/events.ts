import { without } from "../../model/commands.ts";
import type { DomainEvent, MessageChangeAssertion } from "../../model/events.ts";
import { addressText } from "../../model/mail-address.ts";
import { stateText } from "../daemon/accounts.ts";

/** What the event is about, and what happened to it. */
export function describeEvent({ topic, payload, accountId }: DomainEvent): [id: string, text: string] {
  switch (topic) {
    case "message.changed":
      return [payload.messageId, describeMessageChange(payload)];
    case "mutation.settled":
      return [payload.clientMutationId, `${payload.kind} ${payload.status} ${payload.error?.message ?? ""}`];
    case "account.changed":
      return [payload.id, payload.after ? `${payload.after.email} is ${stateText(payload.after)}` : "removed"];
    case "mailbox.changed":
    case "smartMailbox.changed":
      return [payload.id, `${verbOf(payload)} ${(payload.after ?? payload.before)?.name ?? ""}`];
    default:
      return [accountId ?? "", ""];
  }
}

function verbOf({ before, after }: { before: unknown; after: unknown }): string {
  if (!after) return "removed";
  return before ? "changed" : "added";
}

function describeMessageChange({ before, after, cause }: MessageChangeAssertion): string {
  const changes =
    before && after
      ? [
          ...(before.mailboxIds.join() === after.mailboxIds.join() ? [] : ["moved"]),
          ...without(after.keywords, before.keywords).map((keyword) => `+${keyword}`),
          ...without(before.keywords, after.keywords).map((keyword) => `-${keyword}`),
        ]
      : [];
  const what = changes.join(" ") || (cause === "arrival" ? "new" : verbOf({ before, after }));
  const { from, subject = "" } = after ?? before ?? {};
  return `[${what}] ${from ? `${addressText(from)}: ` : ""}${subject}`;
}
