import type { Command } from "commander";
import { connect } from "../daemon/connect.ts";
import { usageError } from "../failure.ts";
import { type ChoiceFlags, changeKeywords, takeMessages } from "../mail/change.ts";
import { collect } from "../options.ts";

type Flags = ChoiceFlags & { add?: string[]; remove?: string[] };

export function declare(command: Command): void {
  takeMessages(command)
    .description("Add and remove tags")
    .option("--add <tag>", "may be repeated", collect)
    .option("--remove <tag>", "may be repeated", collect)
    .action(tag);
}

async function tag(ids: string[], { add, remove, ...flags }: Flags, command: Command): Promise<void> {
  if (!add && !remove) throw usageError("Name a tag with --add or --remove.");
  await changeKeywords(await connect(command), ids, { ...flags, verb: "Tagged" }, { add, remove });
}
