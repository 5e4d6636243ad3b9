import { groupBy } from "../../model/collections.ts";
import { ApiError } from "../../model/errors.ts";
import { isMailAddress } from "../../model/mail-address.ts";
import type { RemoteIdentity } from "../../model/remote-identity.ts";
import type { Connection, GetResult } from "./connection.ts";
import { PROMPT_MS } from "./http.ts";

/** RFC 8621 6. An `email` of `*@domain` stands for every address there. */
type Identity = {
  readonly id: string;
  readonly email: string;
  readonly name?: string;
  readonly textSignature?: string;
};

const MAX_NAME_LENGTH = 255;
const MAX_SIGNATURE_LENGTH = 10_000;

async function allIdentities(connection: Connection): Promise<Identity[]> {
  if (!(await connection.session()).canSubmit) return [];
  return (await connection.call<GetResult<Identity>>("Identity/get", { ids: null }, { silenceMs: PROMPT_MS })).list;
}

/** One for each address. Mail is synced without them, and Cyrus has none to give while its SMTP relay is down. */
export async function identities(connection: Connection): Promise<RemoteIdentity[] | null> {
  const all = await allIdentities(connection).catch((error: unknown) => {
    if (error instanceof ApiError && ["refused", "busy"].includes(String(error.details?.reason))) return null;
    throw error;
  });
  if (!all) return null;
  const usable = all.filter(({ email }) => isMailAddress(email) && !email.startsWith("*@"));
  return [...groupBy(usable, ({ email }) => email.toLowerCase()).values()].map(([{ email, name, textSignature }]) => ({
    email,
    name: name?.replace(/\p{Cc}/gu, " ").slice(0, MAX_NAME_LENGTH) || null,
    signature: textSignature?.slice(0, MAX_SIGNATURE_LENGTH) || null,
  }));
}

/** The address's own identity, else its domain's, else any: the server knows best which aliases it allows. */
export async function identityFor(connection: Connection, from: string): Promise<string> {
  const all = await allIdentities(connection);
  const named = (address: string): Identity | undefined =>
    all.find(({ email }) => email.toLowerCase() === address.toLowerCase());
  const identity = named(from) ?? named(from.replace(/^.*@/, "*@")) ?? all[0];
  if (!identity)
    throw new ApiError(
      "provider_error",
      "The server offers no sending. Check the token's scope, and the server's own relay.",
    );
  return identity.id;
}
