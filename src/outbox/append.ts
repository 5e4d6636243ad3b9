import { chunked } from "../model/collections.ts";
import type { AppendedMessage } from "../model/commands.ts";
import { ApiError } from "../model/errors.ts";
import { MAX_MESSAGE_BYTES } from "../model/limits.ts";
import type { AppendResult } from "../model/mutation.ts";
import type { Sender, State } from "../state/index.ts";
import type { Parsers } from "../sync/parsers.ts";

const MESSAGES_PER_TASK = 250;

export async function appendMessages(
  state: State,
  parsers: Parsers,
  sender: Sender,
  messages: readonly AppendedMessage[],
): Promise<AppendResult> {
  const { kind } = await state.read.openAccount(sender.grant, sender.accountId);
  const form = { alwaysWhole: kind === "local", maybeSkeleton: kind === "jmap" };
  const raws = messages
    .map(({ bytes }) => wireForm(bytes))
    .map((bytes) => ({ bytes, skeleton: false, size: bytes.length, ...form }));
  const indexed = (
    await Promise.all(chunked(raws, MESSAGES_PER_TASK).map((task) => parsers.run("index", task)))
  ).flat();
  const batch = messages.flatMap(({ mailboxIds, keywords, receivedAt }, index) => {
    const message = indexed[index];
    return message ? [{ message, mailboxIds, keywords, receivedAt }] : [];
  });
  return state.write.acceptAppend(sender, batch);
}

/** Servers store CRLF line ends (RFC 5322 2.3), and the message must be recognized when it comes back from one. */
function wireForm(bytes: Uint8Array): Uint8Array {
  if (bytes.length === 0) throw new ApiError("invalid_request", "The message is empty.");
  if (bytes.length > MAX_MESSAGE_BYTES)
    throw new ApiError("too_large", `A message can have at most ${MAX_MESSAGE_BYTES / 2 ** 20} MB.`);
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
  // A NUL means a binary part, in which a line feed is data.
  const converted = text.includes("\0") ? text : text.replace(/(?<!\r)\n/g, "\r\n");
  return converted.length === text.length ? bytes : Buffer.from(converted, "latin1");
}
