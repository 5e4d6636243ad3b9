import type { Command } from "commander";
import { answer } from "../mail/answer.ts";
import { addComposeOptions, type ComposeFlags } from "../mail/compose.ts";

export function declare(command: Command): void {
  addComposeOptions(command)
    .description("Reply to a message, with the text from standard input")
    .argument("<id>", "the message's id")
    .option("--all", "to everyone who got it")
    .option("--no-quote", "send your text alone")
    .action((id: string, flags: ComposeFlags & { all?: boolean }) =>
      answer(id, flags.all ? "reply-all" : "reply", flags, command),
    );
}
