import { type Command, Option } from "commander";
import type { Schemas } from "../client/http.ts";
import { accountOption, collectWords } from "./options.ts";

type EventKinds = Pick<Schemas["WebhookFilter"], "topic" | "cause">;
export type EventFlags = EventKinds & { new?: boolean; account?: string };

export function addEventOptions(command: Command): Command {
  return command
    .addOption(new Option("--new", "only newly received mail").conflicts(["topic", "cause"]))
    .option("--topic <topics>", "only these, such as message.changed,mutation.settled", collectWords)
    .option("--cause <causes>", "of arrival, backfill, command and remote", collectWords)
    .addOption(accountOption("only this account"));
}

export function eventKindsOf({ new: isNew, topic, cause }: EventFlags): EventKinds {
  return isNew
    ? { topic: ["message.changed"], cause: ["arrival"] }
    : { ...(topic && { topic }), ...(cause && { cause }) };
}
