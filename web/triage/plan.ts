/** The commands that carry out a piece of triage, and those that put back exactly what it changed. */
import type { MessageCommand, Schemas } from "../../src/client/index.ts";
import { groupBy } from "../../src/model/collections.ts";

export type Message = Schemas["MessageSummaryState"];

type Step = { readonly message: Message; readonly command: MessageCommand };
export type Batch = { readonly accountId: string; readonly command: MessageCommand; readonly messageIds: string[] };
export type Plan = { readonly forward: readonly Batch[]; readonly back: readonly Batch[] };

function batched(steps: readonly Step[]): Batch[] {
  const groups = groupBy(steps, ({ message, command }) => JSON.stringify([message.accountId, command]));
  return [...groups.values()].map((group) => ({
    accountId: group[0].message.accountId,
    command: group[0].command,
    messageIds: group.map(({ message }) => message.id),
  }));
}

export function keywordPlan(messages: readonly Message[], keyword: string, isSet: boolean): Plan {
  const changing = messages.filter(({ keywords }) => keywords.includes(keyword) !== isSet);
  const setting = (value: boolean): Batch[] =>
    batched(
      changing.map((message) => ({ message, command: { kind: "keywords", [value ? "add" : "remove"]: [keyword] } })),
    );
  return { forward: setting(isSet), back: setting(!isSet) };
}

export type Move = { readonly message: Message; readonly from: readonly string[]; readonly to: string };

export function movePlan(moves: readonly Move[]): Plan {
  const forward: Step[] = [];
  const copiesBack: Step[] = [];
  const movesBack: Step[] = [];
  for (const { message, from, to } of moves) {
    for (const [index, source] of from.filter((id) => id !== to).entries()) {
      forward.push({ message, command: { kind: "move", fromMailboxId: source, toMailboxId: to } });
      // The message can leave its destination only once, and must stay if it was there already.
      if (index > 0 || message.mailboxIds.includes(to))
        copiesBack.push({ message, command: { kind: "mailboxes", add: [source] } });
      else movesBack.push({ message, command: { kind: "move", fromMailboxId: to, toMailboxId: source } });
    }
  }
  return { forward: batched(forward), back: batched([...copiesBack, ...movesBack]) };
}

export function destroyPlan(messages: readonly Message[], fromMailboxId: string): Plan {
  return {
    forward: batched(messages.map((message) => ({ message, command: { kind: "destroy", fromMailboxId } }))),
    back: [],
  };
}
