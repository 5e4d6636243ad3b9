/**
 * RFC 8621 7.5. The message is stored as a draft, and the request that sends it also moves it to Sent.
 *
 * A server must take the Bcc header out, but Cyrus 3.6 delivers it. So a message that has one is stored a second time
 * without it, and that carrier is what the server sends.
 */
import { ApiError, hasCode, quoted, toErrorBody } from "../../model/errors.ts";
import { unavailable } from "../connection-errors.ts";
import type { Receipt, Submission } from "../provider.ts";
import { importOf } from "./append.ts";
import type { Call, Connection, GetResult, SetResult } from "./connection.ts";
import { isProblem, type Problem, problemError } from "./errors.ts";
import { CARRIER, type Patch, patchOf } from "./flags.ts";
import { PROMPT_MS } from "./http.ts";
import { identityFor } from "./identities.ts";

/** RFC 8620 3.6.2 and 5.3. An unknown error counts as `serverFail`, after which mail may well have gone. */
const NOTHING_DONE = [
  "serverUnavailable",
  "unknownMethod",
  "invalidArguments",
  "invalidResultReference",
  "forbidden",
  "accountNotFound",
  "accountNotSupportedByMethod",
  "accountReadOnly",
  "requestTooLarge",
  "rateLimit",
];

type Stored = { readonly id: string; readonly isNew: boolean };

type Created = {
  readonly id: string;
  readonly deliveryStatus?: Readonly<Record<string, { readonly delivered: string; readonly smtpReply: string }>> | null;
};

export async function submit(
  connection: Connection,
  { from, recipients, bytes, senderCopy, draftsPath, sentPath }: Submission,
  release: () => Promise<void>,
): Promise<Receipt> {
  const identityId = await identityFor(connection, from);
  if (draftsPath === null)
    throw new ApiError("provider_error", "Sending needs a mailbox with the role of Drafts on the server.");
  const store = (message: Uint8Array, ...keywords: string[]): Promise<Stored> =>
    storeDraft(connection, message, draftsPath, ["$draft", "$seen", ...keywords]);
  const discard = async (email: Stored | null): Promise<void> => {
    if (email?.isNew) await connection.call("Email/set", { destroy: [email.id] }).catch(() => {});
  };
  const refuseAll = (error: unknown): Receipt["refused"] =>
    recipients.map((recipient) => ({ recipient, error: toErrorBody(error) }));
  const hasBcc = bytes.length !== senderCopy.length;
  let kept: Stored | null;
  let sent: Stored;
  try {
    kept = sentPath === null ? null : await store(senderCopy);
    sent = kept && !hasBcc ? kept : await store(bytes, CARRIER);
  } catch (error) {
    // The server has just answered, so this is no outage to wait out for however long.
    if (hasCode(error, "provider_unavailable")) return { refused: refuseAll(error) };
    throw error;
  }
  const filed = { ...patchOf("mailboxIds", [sentPath ?? ""], [draftsPath]), ...patchOf("keywords", [], ["$draft"]) };
  const envelope = { mailFrom: { email: from }, rcptTo: recipients.map((email) => ({ email })) };
  const request = {
    create: { send: { identityId, emailId: sent.id, envelope } },
    ...(sent === kept ? { onSuccessUpdateEmail: { "#send": filed } } : { onSuccessDestroyEmail: ["#send"] }),
  };
  const followUps = kept && sent !== kept ? onceSent({ [kept.id]: filed }) : [];

  let created: Created | undefined;
  try {
    await release();
    const refused = await connection.call<SetResult>("EmailSubmission/set", request, { followUps }).then(
      (result) => {
        created = result.created?.send;
        return created ? undelivered(connection, created, recipients) : refusalsIn(result, recipients);
      },
      (error: unknown) => {
        if (!wasTurnedAway(error)) throw error;
        return refuseAll(error);
      },
    );
    if (refused.length < recipients.length) return { refused };
    // Nobody has it, and a copy in Sent would pass for proof that somebody does.
    if (created && kept && !kept.isNew) {
      const unfiled = {
        ...patchOf("mailboxIds", [draftsPath], [sentPath ?? ""]),
        ...patchOf("keywords", ["$draft"], []),
      };
      await connection.call("Email/set", { update: { [kept.id]: unfiled } }).catch(() => {});
    }
    await discard(kept);
    return { refused };
  } finally {
    // A carrier that was there already is left from an earlier try.
    if (sent !== kept && !created) await discard({ ...sent, isNew: sent.isNew || hasBcc });
  }
}

/** A call whose reference cannot be resolved is not run (RFC 8620 3.7), so this updates only after a submission. */
function onceSent(update: Readonly<Record<string, Patch>>): Call[] {
  return [
    ["Core/echo", { "#id": { resultOf: "0", name: "EmailSubmission/set", path: "/created/send/id" }, update }],
    ["Email/set", { "#update": { resultOf: "1", name: "Core/echo", path: "/update" } }],
  ];
}

async function storeDraft(
  connection: Connection,
  bytes: Uint8Array,
  draftsPath: string,
  keywords: string[],
): Promise<Stored> {
  const draft = importOf(await connection.upload(bytes), { add: [draftsPath], keywords, receivedAt: Date.now() });
  const { created, notCreated } = await connection.call<SetResult>("Email/import", { emails: { draft } });
  const id = created?.draft?.id ?? notCreated?.draft?.existingId;
  if (id === undefined) throw problemError(notCreated?.draft ?? { type: "serverFail" });
  return { id, isNew: created?.draft !== undefined };
}

/**
 * The recipients for whom delivery has failed for good already. The answer to a creation should hold their status
 * (RFC 8620 5.3). Where it does not, the server is asked once, and may have forgotten the submission by then.
 */
async function undelivered(
  connection: Connection,
  { id, deliveryStatus }: Created,
  recipients: readonly string[],
): Promise<Receipt["refused"]> {
  const ask = (): Promise<Created["deliveryStatus"]> =>
    connection
      .call<GetResult<Created>>(
        "EmailSubmission/get",
        { ids: [id], properties: ["deliveryStatus"] },
        { silenceMs: PROMPT_MS },
      )
      .then(({ list }) => list[0]?.deliveryStatus)
      .catch(() => null);
  const statuses = deliveryStatus === undefined ? await ask() : deliveryStatus;
  return recipients.flatMap((recipient) => {
    const status = statuses?.[recipient];
    if (status?.delivered !== "no") return [];
    const message = `The server refused: ${quoted(String(status.smtpReply))}`;
    return { recipient, error: { code: "provider_error", message, details: { reason: "refused" } } };
  });
}

/** A submission is refused as a whole. Where some addresses were the cause, the others may be tried again. */
function refusalsIn({ notCreated }: SetResult, recipients: readonly string[]): Receipt["refused"] {
  const problem: Problem | undefined = notCreated?.send;
  if (!problem) throw unavailable("busy", "The server did not say whether it sent the message.");
  const invalid = recipients.filter((recipient) => problem.invalidRecipients?.includes(recipient));
  const heldBack = unavailable("busy", "The server refused another recipient.");
  return recipients.map((recipient) => ({
    recipient,
    error: toErrorBody(invalid.length === 0 || invalid.includes(recipient) ? problemError(problem) : heldBack),
  }));
}

/** Whether the server said that it did nothing. A fault of its own, or of a gateway, leaves that open. */
function wasTurnedAway(error: unknown): boolean {
  const status = error instanceof ApiError ? Number(error.details?.status) : Number.NaN;
  return isProblem(error, ...NOTHING_DONE) || (status >= 400 && status < 500);
}
