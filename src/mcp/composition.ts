/** The fields of new mail, as an agent gives them and as the API takes them. */
import Type, { type Static, type TObject } from "typebox";
import type { Schemas } from "../client/http.ts";
import { sameName } from "../client/names.ts";
import { ApiError } from "../model/errors.ts";
import { described, strict } from "../model/schema.ts";
import type { Session } from "./session.ts";
import { account, MessageId } from "./views.ts";

export const People = Type.Optional(
  Type.Array(Type.String({ maxLength: 600 }), {
    maxItems: 100,
    description: "Each is `ann@example.org` or `Ann Lee <ann@example.org>`.",
  }),
);

export const letterFields = {
  to: People,
  cc: People,
  bcc: People,
  subject: Type.String(),
  text: described("Plain text.", Type.String()),
  attachments: Type.Optional(
    described(
      "Attachments of messages in the same account.",
      Type.Array(strict({ messageId: MessageId, attachmentId: Type.String() })),
    ),
  ),
  from: Type.Optional(described("One of the account's `sendsAs` addresses. The first by default.", Type.String())),
  account,
};
type Letter = Static<TObject<typeof letterFields>>;

export function recipientsOf(people: readonly string[] | undefined): Schemas["Recipient"][] | undefined {
  return people?.map((person) => {
    const [, name, email = person] = /^([^<>]*)<([^<>]*)>$/.exec(person.trim()) ?? [];
    return { email, name: name?.trim().replace(/^"(.*)"$/, "$1") || null };
  });
}

export async function identitiesOf({ client }: Session, accountId: string): Promise<Schemas["Identity"][]> {
  return (await client.get("/v1/accounts/{accountId}/identities", { path: { accountId } })).items;
}

async function identityIdOf(session: Session, accountId: string, from: string): Promise<string> {
  const items = await identitiesOf(session, accountId);
  const identity = items.find(({ email }) => sameName(email, from));
  if (identity) return identity.id;
  throw new ApiError("invalid_request", `Give one of these as "from": ${items.map(({ email }) => email).join(", ")}.`);
}

export async function compositionOf(
  session: Session,
  accountId: string,
  { to, cc, bcc, subject, text, attachments, from }: Partial<Letter>,
): Promise<Schemas["Draft"]> {
  return {
    to: recipientsOf(to),
    cc: recipientsOf(cc),
    bcc: recipientsOf(bcc),
    subject,
    text,
    attachments,
    identityId: from === undefined ? undefined : await identityIdOf(session, accountId, from),
  };
}
