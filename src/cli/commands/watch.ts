import { type Command, InvalidArgumentError } from "commander";
import { type FollowFilter, type FollowStatus, followEvents } from "../../client/follow.ts";
import type { DomainEvent } from "../../model/events.ts";
import { accountFilter, accountIdOf } from "../daemon/accounts.ts";
import { connect } from "../daemon/connect.ts";
import { mailboxIdOf } from "../daemon/mailboxes.ts";
import { addEventOptions, type EventFlags, eventKindsOf } from "../event-options.ts";
import { describeEvent } from "../mail/events.ts";
import { filled, limitOption } from "../options.ts";
import { time } from "../terminal/format.ts";
import { note, oneLine, print, toJson } from "../terminal/output.ts";

type Flags = EventFlags & { mailbox?: string; after?: number; limit: number };

export function declare(command: Command): void {
  addEventOptions(command)
    .description("Print events as they happen, one a line, across restarts of the daemon")
    .option("--mailbox <mailbox>", "only this mailbox", filled)
    .option("--after <seq>", "first print what came after this event; 0 is the start of the log", parseSeq)
    .addOption(limitOption(Infinity).default(Infinity, "all"))
    .action(watch);
}

function parseSeq(text: string): number {
  if (!/^\d{1,16}$/.test(text)) throw new InvalidArgumentError("Give an event's seq, or 0.");
  return Number(text);
}

async function watch({ account, mailbox, ...flags }: Flags, command: Command): Promise<void> {
  const connection = await connect(command);
  const accountId = await (mailbox ? accountIdOf : accountFilter)(connection, account);
  const filter: FollowFilter = {
    ...eventKindsOf(flags),
    accountId,
    mailboxId: mailbox && accountId && (await mailboxIdOf(connection, accountId, mailbox)),
  };
  const enough = new AbortController();
  let left = flags.limit;
  const onEvents = (events: DomainEvent[]): void => {
    const lines = events.slice(0, left).map(connection.json ? toJson : lineOf);
    if (lines.length > 0) void print(lines.join("\n"));
    left -= lines.length;
    if (left === 0) enough.abort();
  };
  let told: FollowStatus["state"] | undefined;
  const onStatus = ({ state }: FollowStatus): void => {
    if (state === told || (state !== "live" && state !== "offline") || left === 0) return;
    told = state;
    note(state === "live" ? "Watching. Ctrl-C stops it." : "The daemon is away. Waiting for it.");
  };
  await followEvents(connection.client, { filter, afterSeq: flags.after, onEvents, onStatus, signal: enough.signal });
}

function lineOf(event: DomainEvent): string {
  const cells = [time(event.occurredAt), event.topic, ...describeEvent(event)].map(oneLine);
  return process.stdout.isTTY ? cells.join("  ") : [event.seq, ...cells].join("\t");
}
