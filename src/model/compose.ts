import Type, { type Static } from "typebox";
import { Address } from "./address.ts";
import { described, Id, Instant, named, nullable, strict } from "./schema.ts";

const MAX_RECIPIENTS = 1000;

const Email = Type.String({ maxLength: 320 });
const DisplayName = nullable(Type.String({ maxLength: 255 }));

const Recipient = named(
  "Recipient",
  "Someone to write to.",
  strict({ email: Email, name: Type.Optional(DisplayName) }),
);
export type Recipient = Static<typeof Recipient>;
const Recipients = Type.Array(Recipient, { maxItems: MAX_RECIPIENTS });

const Header = strict({ name: Type.String({ maxLength: 76 }), value: Type.String({ maxLength: 65536 }) });
export type Header = Static<typeof Header>;

const UploadedAttachment = strict({
  filename: Type.String({ minLength: 1, maxLength: 255 }),
  contentType: Type.String({ maxLength: 255, pattern: "^[\\w.+-]+/[\\w!#$&^.+-]+(;[ -~]*)?$" }),
  base64: Type.String(),
  cid: Type.Optional(
    Type.String({
      maxLength: 255,
      pattern: "^[!-;=?-~]+$",
      description: "Makes it an inline image, which the HTML shows as `cid:` and this. Without angle brackets.",
    }),
  ),
});
const StoredAttachment = strict({ messageId: Id, attachmentId: Id });

export const compositionFields = {
  to: Type.Optional(Recipients),
  cc: Type.Optional(Recipients),
  bcc: Type.Optional(Recipients),
  subject: Type.Optional(Type.String({ maxLength: 2000 })),
  text: Type.Optional(described("Derived from `html` if absent.", Type.String())),
  html: Type.Optional(nullable(Type.String())),
  identityId: Type.Optional(
    described("Whom it is from. By default the first identity, or in an edit the draft's own.", Id),
  ),
  replyTo: Type.Optional(Recipients),
  inReplyTo: Type.Optional(
    described(
      "The `id` of the message that it answers. An edit keeps the draft's own unless this is null.",
      nullable(Id),
    ),
  ),
  headers: Type.Optional(
    described(
      "Further headers, as a list or by name.",
      Type.Union([
        Type.Array(Header, { maxItems: 100 }),
        Type.Record(Type.String(), Header.properties.value, { maxProperties: 100 }),
      ]),
    ),
  ),
  attachments: Type.Optional(
    described(
      "Uploaded bytes, or parts of the account's messages, which needs `read` on those.",
      Type.Array(Type.Union([UploadedAttachment, StoredAttachment]), { maxItems: 500 }),
    ),
  ),
};
const Composition = strict(compositionFields);
export type Composition = Static<typeof Composition>;

export const sendFields = {
  ...compositionFields,
  draftId: Type.Optional(described("Send this draft as it is, in place of all the fields above.", Id)),
  bodyToken: Type.Optional(described("The draft's, as it was reviewed. Required with `draftId`.", Id)),
  sendAt: Type.Optional(described("Not before this instant. Until it goes, it can be cancelled.", Instant)),
};
const SendRequest = strict(sendFields);
export type SendRequest = Static<typeof SendRequest>;

export const identityFields = {
  email: Email,
  name: described("The name that recipients see.", DisplayName),
  signature: described("Plain text for a client to put below new mail.", nullable(Type.String({ maxLength: 10_000 }))),
};

export const Identity = named(
  "Identity",
  "An address that the account sends as.",
  strict({ id: Id, ...identityFields }),
);
export type Identity = Static<typeof Identity>;
export type IdentityChange = Partial<Omit<Identity, "id">>;

export const ReplyMode = Type.Enum(["reply", "reply-all", "forward"]);
export type ReplyMode = Static<typeof ReplyMode>;

export const ReplyContext = named(
  "ReplyContext",
  "The start of a reply or forward. It is a valid body for a draft or a send.",
  strict({
    identityId: Id,
    to: Type.Array(Address),
    cc: Type.Array(Address),
    subject: Type.String(),
    text: described("The identity's signature and the quoted original, to write above.", Type.String()),
    html: described("The same, where the original has HTML.", nullable(Type.String())),
    inReplyTo: described("Null for a forward.", nullable(Id)),
    headers: described("`In-Reply-To` and `References`.", Type.Array(Header)),
    attachments: described("All parts for a forward, and the inline images for a reply.", Type.Array(StoredAttachment)),
  }),
);
export type ReplyContext = Static<typeof ReplyContext>;

/** Whom the server is asked to deliver to, whatever the headers say. */
export type Envelope = { readonly from: string; readonly recipients: readonly string[] };
