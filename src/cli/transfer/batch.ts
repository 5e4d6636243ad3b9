import { ApiError } from "../../model/errors.ts";
import { asBuffer } from "../archive/bytes.ts";
import { fieldPattern, headerBlock, readFields } from "../archive/headers.ts";
import type { ArchivedMessage } from "../archive/message.ts";
import type { Target } from "./destinations.ts";

export type Placed = { readonly message: ArchivedMessage; readonly mailboxIds: readonly string[] };

export type Fate = { readonly message: ArchivedMessage } & (
  | { readonly kind: "added" | "present" }
  | { readonly kind: "refused"; readonly reason: string }
);

const NAMING_FIELDS = fieldPattern("subject|date|message-id");

/** Appends the messages as one mutation, and gives the fate of each once that has settled. */
export async function sendBatch(target: Target, batch: readonly Placed[]): Promise<Fate[]> {
  const mailboxId = batch[0]?.mailboxIds[0];
  if (mailboxId === undefined) return [];
  const accepted = await target.connection.client
    .post("/v1/accounts/{accountId}/mailboxes/{mailboxId}/messages", {
      path: { accountId: target.accountId, mailboxId },
      contentType: "application/x-ndjson",
      body: Buffer.concat(batch.flatMap(lineOf)),
    })
    .catch((error: unknown) => {
      if (error instanceof ApiError && ["invalid_request", "too_large"].includes(error.code)) return error;
      throw error;
    });
  if (accepted instanceof ApiError) return isolate(target, batch, accepted);

  const { status, error, failures } = await target.settle(accepted);
  const reasons = new Map(failures.map((failure) => [failure.target, failure.error.message]));
  const ofAll = status === "confirmed" || reasons.size > 0 ? undefined : (error?.message ?? `It was ${status}.`);
  return batch.map(({ message }, index) => {
    const { id = "", isNew } = accepted.messages[index] ?? {};
    const reason = reasons.get(id) ?? ofAll;
    return reason === undefined ? { message, kind: isNew ? "added" : "present" } : { message, kind: "refused", reason };
  });
}

/** One bad message refuses its whole batch, so the halves are tried until it stands alone. */
async function isolate(target: Target, batch: readonly Placed[], refusal: ApiError): Promise<Fate[]> {
  const reason = refusal.message.replace(/^Line 1: /, "");
  if (batch.length === 1) return batch.map(({ message }) => ({ message, kind: "refused", reason }));
  const middle = batch.length >> 1;
  return [...(await sendBatch(target, batch.slice(0, middle))), ...(await sendBatch(target, batch.slice(middle)))];
}

/** Base64 needs no escaping, which spares JSON.stringify a pass over all the mail. */
function lineOf({ message: { raw, keywords, receivedAt }, mailboxIds }: Placed): Buffer[] {
  const fields = JSON.stringify({ mailboxIds, keywords, receivedAt: receivedAt ?? undefined });
  return [
    Buffer.from(`{"base64":"${asBuffer(raw).toString("base64")}",`, "latin1"),
    Buffer.from(`${fields.slice(1)}\n`),
  ];
}

/** Enough for a person to find the message in the archive. */
export function describe({ raw, folders }: ArchivedMessage): string {
  const fields = readFields(headerBlock(asBuffer(raw)), NAMING_FIELDS);
  const clues = [fields.get("message-id") ?? fields.get("date"), folders[0] && `in ${folders[0].join("/")}`];
  return [`"${fields.get("subject")?.slice(0, 80) ?? ""}"`, ...clues].filter(Boolean).join(" ");
}
