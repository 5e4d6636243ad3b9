import { ApiError, toErrorBody } from "../../model/errors.ts";
import { unavailable } from "../connection-errors.ts";
import type { Receipt, Submission } from "../provider.ts";
import { importOf } from "./append.ts";
import type { Connection, GetResult, SetResult } from "./connection.ts";
import { isProblem, type Problem, problemError } from "./errors.ts";
import { patchOf } from "./flags.ts";

type Identity = { readonly id: string; readonly email: string };

/** RFC 8621 7.5. The message is stored as a draft, and the call that sends it also moves it to Sent. */
export async function submit(
  connection: Connection,
  { from, recipients, senderCopy, draftsPath, sentPath }: Submission,
  release: () => Promise<void>,
): Promise<Receipt> {
  const identityId = await identityFor(connection, from);
  if (draftsPath === null)
    throw new ApiError("provider_error", "Sending needs a mailbox with the role of Drafts on the server.");
  const draft = await storeDraft(connection, senderCopy, draftsPath);
  const envelope = { mailFrom: { email: from }, rcptTo: recipients.map((email) => ({ email })) };
  const filed = { ...patchOf("mailboxIds", [sentPath ?? ""], [draftsPath]), ...patchOf("keywords", [], ["$draft"]) };
  const request = {
    create: { send: { identityId, emailId: draft.id, envelope } },
    ...(sentPath === null ? { onSuccessDestroyEmail: ["#send"] } : { onSuccessUpdateEmail: { "#send": filed } }),
  };
  await release();
  const refused = await connection.call<SetResult>("EmailSubmission/set", request).then(
    (result) => refusalsIn(result, recipients),
    (error: unknown) => {
      if (!wasTurnedAway(error)) throw error;
      return recipients.map((recipient) => ({ recipient, error: toErrorBody(error) }));
    },
  );
  if (refused.length > 0 && draft.isNew) await connection.call("Email/set", { destroy: [draft.id] }).catch(() => {});
  return { refused };
}

/** The address's own identity, else its domain's (RFC 8621 6), else any: the server knows best which aliases it allows. */
async function identityFor(connection: Connection, from: string): Promise<string> {
  const { list } = (await connection.session()).canSubmit
    ? await connection.call<GetResult<Identity>>("Identity/get", { ids: null })
    : { list: [] };
  const named = (address: string): Identity | undefined =>
    list.find(({ email }) => email.toLowerCase() === address.toLowerCase());
  const identity = named(from) ?? named(from.replace(/^.*@/, "*@")) ?? list[0];
  if (!identity)
    throw new ApiError("provider_error", "The server does not let these credentials send. Check the token's scope.");
  return identity.id;
}

async function storeDraft(
  connection: Connection,
  bytes: Uint8Array,
  draftsPath: string,
): Promise<{ id: string; isNew: boolean }> {
  const placement = { add: [draftsPath], keywords: ["$draft", "$seen"], receivedAt: Date.now() };
  const draft = importOf(await connection.upload(bytes), placement);
  const { created, notCreated } = await connection.call<SetResult>("Email/import", { emails: { draft } });
  const id = created?.draft?.id ?? notCreated?.draft?.existingId;
  if (id === undefined) throw problemError(notCreated?.draft ?? { type: "serverFail" });
  return { id, isNew: created?.draft !== undefined };
}

/** A submission is refused as a whole. Where some addresses were the cause, the others may be tried again. */
function refusalsIn({ created, notCreated }: SetResult, recipients: readonly string[]): Receipt["refused"] {
  if (created?.send) return [];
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
  if (!(error instanceof ApiError) || isProblem(error, "serverFail", "serverPartialFail")) return false;
  const { status, responseCode } = error.details ?? {};
  return responseCode !== undefined || (Number(status) >= 400 && Number(status) < 500);
}
