import { Argument, type Command } from "commander";
import { connect } from "../daemon/connect.ts";
import { type ChoiceFlags, changeKeywords, takeMessages } from "../mail/change.ts";
import { MARKS } from "../mail/marks.ts";

export function declare(command: Command): void {
  command.addArgument(new Argument("<as>", "what they become").choices(Object.keys(MARKS)));
  takeMessages(command).description("Mark messages as read, unread, flagged or unflagged").action(mark);
}

async function mark(state: string, ids: string[], flags: ChoiceFlags, command: Command): Promise<void> {
  await changeKeywords(await connect(command), ids, { ...flags, verb: "Marked" }, { ...MARKS[state] });
}
