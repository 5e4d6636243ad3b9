import { chunked } from "../model/collections.ts";
import type { AppendedMessage } from "../model/commands.ts";
import { ApiError } from "../model/errors.ts";
import { MAX_MESSAGE_BYTES } from "../model/limits.ts";
import type { AppendResult } from "../model/mutation.ts";
import type { Sender, State } from "../state/index.ts";
import type { Parsers } from "../sync/parsers.ts";

const MESSAGES_PER_TASK = 250;
const LF = 0x0a;
const CR = 0x0d;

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
  const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // A NUL means a binary part, in which a line feed is data.
  if (source.includes(0)) return bytes;
  let missing = 0;
  for (let at = source.indexOf(LF); at >= 0; at = source.indexOf(LF, at + 1)) if (source[at - 1] !== CR) missing++;
  if (missing === 0) return bytes;
  const converted = new Uint8Array(source.length + missing);
  for (let from = 0, to = 0; from < source.length; from++) {
    const byte = source[from] as number;
    if (byte === LF && source[from - 1] !== CR) converted[to++] = CR;
    converted[to++] = byte;
  }
  return converted;
}
