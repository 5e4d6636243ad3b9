import type { Command } from "commander";
import { answer } from "../mail/answer.ts";
import { addComposeOptions, type ComposeFlags, requireRecipient } from "../mail/compose.ts";

export function declare(command: Command): void {
  addComposeOptions(command)
    .description("Forward a message and its attachments, with a note from standard input")
    .argument("<id>", "the message's id")
    .action((id: string, flags: ComposeFlags) => answer(id, "forward", requireRecipient(flags), command));
}
