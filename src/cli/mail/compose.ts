// From flags and standard input to the fields of a message.

import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "commander";
import addressparser from "nodemailer/lib/addressparser";
import { detectMimeType } from "nodemailer/lib/mime-funcs";
import type { Schemas } from "../../client/http.ts";
import { byteSize } from "../../model/amounts.ts";
import { MAX_OUTGOING_BYTES } from "../../model/limits.ts";
import type { Connection } from "../daemon/connect.ts";
import { EXIT, Failure, usageError } from "../failure.ts";
import { collect, filled } from "../options.ts";
import { note } from "../terminal/output.ts";
import { addDeliveryOptions, type DeliveryFlags } from "./deliver.ts";

export type Draft = Schemas["Draft"];
type Recipient = Schemas["Recipient"];

export type ComposeFlags = DeliveryFlags &
  Pick<Draft, "to" | "cc" | "bcc" | "subject" | "text"> & { from?: string; attach?: string[] };

export function addComposeOptions(command: Command): Command {
  command
    .option("--to <addresses>", 'such as "Ann <ann@example.org>, bob@example.org"; may be repeated', parseRecipients)
    .option("--cc <addresses>", "likewise", parseRecipients)
    .option("--bcc <addresses>", "likewise", parseRecipients)
    .option("--subject <text>", "the subject")
    .option("--text <text>", "the text, in place of standard input")
    .option("--attach <file>", "may be repeated", collect)
    .option("--from <address>", "one of the account's identities", filled);
  return addDeliveryOptions(command);
}

function parseRecipients(text: string, earlier: readonly Recipient[] = []): Recipient[] {
  const parsed = addressparser(text, { flatten: true });
  // The parser would take the second of "a@x b@y" for a name, and that person would get nothing.
  const isMisread = ({ name, address }: (typeof parsed)[number]): boolean =>
    !address?.includes("@") || (name.includes("@") && !text.includes(`"${name}"`) && name !== address);
  if (parsed.length === 0 || parsed.some(isMisread))
    throw new InvalidArgumentError("Give whole addresses, with commas between them.");
  return [...earlier, ...parsed.map(({ name, address = "" }) => ({ name: name || null, email: address }))];
}

/** Empty input is refused, since it most often comes from a program that failed. */
export async function textOf({ text }: ComposeFlags): Promise<string> {
  if (text !== undefined) return text;
  if (process.stdin.isTTY) note("Type the message. Ctrl-D on a line of its own ends it, and Ctrl-C cancels.");
  const typed = decoded(await buffer(process.stdin), "Standard input");
  if (typed.trim() === "") throw usageError('Standard input held no text. To send none, pass --text "".');
  return typed;
}

export function decoded(bytes: Uint8Array, source: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw usageError(`${source} is not UTF-8 text. Convert it, or send it with --attach.`);
  }
}

export async function attachmentsOf({ attach = [] }: ComposeFlags): Promise<NonNullable<Draft["attachments"]>> {
  let total = 0;
  for (const file of attach) {
    const stats = await stat(file).catch(() => null);
    if (!stats || stats.isDirectory()) throw usageError(`Cannot attach "${file}", which is not a file.`);
    total += stats.size;
  }
  const limit = MAX_OUTGOING_BYTES * 0.75;
  if (total > limit)
    throw usageError(`The attachments take ${byteSize(total)}, and at most ${byteSize(limit)} can be sent.`);
  return Promise.all(
    attach.map(async (file) => ({
      filename: basename(file),
      contentType: detectMimeType(basename(file)),
      base64: await readFile(file, "base64"),
    })),
  );
}

type Sender = { readonly accountId: string; readonly identityId: string };

/** The identity with this address, among those of the accounts. */
export async function senderOf(
  { client }: Connection,
  accountIds: readonly string[],
  address: string,
): Promise<Sender> {
  const all: (Sender & { email: string })[] = [];
  for (const accountId of accountIds) {
    const { items } = await client.get("/v1/accounts/{accountId}/identities", { path: { accountId } });
    all.push(...items.map(({ id, email }) => ({ accountId, identityId: id, email })));
  }
  const matches = all.filter(({ email }) => email.toLowerCase() === address.trim().toLowerCase());
  const [first] = matches;
  if (!first)
    throw new Failure(
      EXIT.notFound,
      `There is no identity "${address}". These exist: ${all.map(({ email }) => email).join(", ")}.`,
    );
  if (matches.some(({ accountId }) => accountId !== first.accountId))
    throw usageError("Several accounts send as that address. Choose one with --account.");
  return first;
}

/** Checked before the person has typed a whole message. */
export function requireRecipient<Flags extends ComposeFlags>(flags: Flags): Flags {
  if (flags.to || flags.cc || flags.bcc || flags.save) return flags;
  throw usageError("Name a recipient with --to, --cc or --bcc.");
}
