// A batch holds its place until it has settled, so neither memory nor the daemon's outbox grows with the archive.
import { hasCode } from "../../model/errors.ts";
import { MAX_KEYWORD_LENGTH, MAX_KEYWORDS } from "../../model/limits.ts";
import type { ArchivedMessage, MessageSource } from "../archive/message.ts";
import type { Connection } from "../daemon/connect.ts";
import { listMailboxes } from "../daemon/mailboxes.ts";
import { type Mutation, settlement } from "../daemon/mutations.ts";
import { EXIT, Failure } from "../failure.ts";
import { describe, type Fate, type Placed, sendBatch } from "./batch.ts";
import { Destinations, type Target } from "./destinations.ts";

export type Upload = {
  readonly accountId: string;
  /** The mailbox that everything goes into or below. Empty for the account's top level. */
  readonly root: readonly string[];
  readonly messages: MessageSource;
  readonly onFate: (fate: Fate) => void;
  /** Hears of a message that is imported without some of its tags. */
  readonly onIncomplete: (text: string) => void;
};

const BATCH_MESSAGES = 500;
const BATCH_BYTES = 4 * 1024 * 1024;
const BATCHES_IN_FLIGHT = 3;
const PATIENCE_MS = 60_000;

export async function upload(connection: Connection, job: Upload): Promise<void> {
  const { accountId, root, onFate } = job;
  const settle = async (accepted: Mutation): Promise<Mutation> => {
    const mutation = await settlement(connection, accountId, accepted, PATIENCE_MS);
    if (mutation.status !== "pending") return mutation;
    throw new Failure(EXIT.mailServer, "The account's server has been out of reach for a minute.");
  };
  const target: Target = { connection, accountId, settle };
  const destinations = new Destinations(target, await listMailboxes(connection, accountId), root);
  const batches = batchesOf(place(destinations, job));
  // The first to fail ends the generator that they share, and the others finish what they hold.
  const send = async (): Promise<void> => {
    for await (const batch of batches) for (const fate of await sendBatch(target, batch)) onFate(fate);
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: BATCHES_IN_FLIGHT }, send))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
}

async function* place(destinations: Destinations, { messages, onFate, onIncomplete }: Upload): AsyncGenerator<Placed> {
  for await (const message of messages) {
    const mailboxIds = new Set<string>();
    for (const folder of message.folders.length > 0 ? message.folders : [[]]) {
      try {
        mailboxIds.add(await destinations.mailboxIdOf(folder));
      } catch (error) {
        if (!hasCode(error, "provider_error")) throw error;
        onFate({ message, kind: "refused", reason: error.message });
      }
    }
    if (mailboxIds.size > 0) yield { message: withValidKeywords(message, onIncomplete), mailboxIds: [...mailboxIds] };
  }
}

/** A tag that the daemon would refuse is not worth losing the message for. */
function withValidKeywords(message: ArchivedMessage, onIncomplete: Upload["onIncomplete"]): ArchivedMessage {
  const keywords = message.keywords
    .map((keyword) => keyword.trim())
    .filter((keyword) => keyword.length <= MAX_KEYWORD_LENGTH && /^(?!\\)[^\p{Cc}\p{Cs}]+$/u.test(keyword))
    .slice(0, MAX_KEYWORDS);
  const lost = message.keywords.filter((keyword) => !keywords.includes(keyword.trim()));
  if (lost.length > 0) onIncomplete(`${describe(message)} cannot have these tags: ${lost.join(", ")}`);
  return { ...message, keywords };
}

async function* batchesOf(messages: AsyncIterable<Placed>): AsyncGenerator<Placed[]> {
  let batch: Placed[] = [];
  let bytes = 0;
  for await (const placed of messages) {
    const { length } = placed.message.raw;
    if (batch.length === BATCH_MESSAGES || (batch.length > 0 && bytes + length > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(placed);
    bytes += length;
  }
  if (batch.length > 0) yield batch;
}
