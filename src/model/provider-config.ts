import Type, { type Static } from "typebox";
import { OAuthClient, OAuthCredentials } from "./oauth.ts";
import { described, named, nullable, strict } from "./schema.ts";

export const Credential = Type.String({ minLength: 1, maxLength: 8192, pattern: "^[^\\r\\n\\u0000]*$" });

const serverFields = {
  host: Type.String({ minLength: 1, maxLength: 253, pattern: "^[^\\s/@]+$" }),
  port: Type.Integer({ minimum: 1, maximum: 65535 }),
  security: described("`none` is allowed to loopback hosts only.", Type.Enum(["tls", "starttls", "none"])),
  certificate: Type.Optional(
    described(
      "A PEM certificate to trust for this server, in place of the system's.",
      Type.String({ maxLength: 65536 }),
    ),
  ),
};

export const Server = named("Server", "Where a mail server listens.", strict(serverFields));
export type Server = Static<typeof Server>;

const PasswordAuth = strict({ username: Credential, password: Credential });

const Auth = named(
  "Auth",
  "How to sign in to a server: with a password, or with OAuth credentials.",
  Type.Union([PasswordAuth, strict({ username: Credential, oauth: OAuthCredentials })]),
);
export type Auth = Static<typeof Auth>;

const SmtpServer = named(
  "SmtpServer",
  "Where to submit mail. Without `auth`, the account's own is used.",
  strict({ ...serverFields, auth: Type.Optional(Auth) }),
);

const ImapConfig = strict({ kind: Type.Literal("imap"), imap: Server, smtp: Type.Optional(SmtpServer), auth: Auth });
export type ImapConfig = Static<typeof ImapConfig>;

const SessionUrl = described(
  "The JMAP session resource. HTTPS, or HTTP to a loopback host.",
  Type.String({ minLength: 1, maxLength: 2048 }),
);

const JmapAuth = named(
  "JmapAuth",
  "How to sign in to a JMAP server: a username and password, or an API token.",
  Type.Union([PasswordAuth, strict({ token: Type.String({ maxLength: 8192, pattern: "^[!-~]+$" }) })]),
);

const TrustedDomains = described(
  "Domains, subdomains included, that may get the credentials besides the origin of `sessionUrl`.",
  Type.Array(Type.String({ maxLength: 253, pattern: "^[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)+$" }), { maxItems: 10 }),
);

const JmapConfig = strict({
  kind: Type.Literal("jmap"),
  sessionUrl: SessionUrl,
  trustedDomains: Type.Optional(TrustedDomains),
  auth: JmapAuth,
});
export type JmapConfig = Static<typeof JmapConfig>;

export const ProviderKind = Type.Enum(["imap", "jmap", "local"]);

export const ProviderConfig = named(
  "ProviderConfig",
  "The server behind an account. A `local` account holds imported mail and has none.",
  Type.Union([ImapConfig, JmapConfig, strict({ kind: Type.Literal("local") })]),
);
export type ProviderConfig = Static<typeof ProviderConfig>;

export const ProviderChange = named(
  "ProviderChange",
  "Connection settings to replace. A changed server needs `auth` again.",
  strict({
    kind: Type.Optional(ProviderKind),
    imap: Type.Optional(Server),
    smtp: Type.Optional(nullable(SmtpServer)),
    sessionUrl: Type.Optional(SessionUrl),
    trustedDomains: Type.Optional(TrustedDomains),
    auth: Type.Optional(Type.Union([Auth, JmapAuth])),
  }),
);
export type ProviderChange = Static<typeof ProviderChange>;

export const PublicProviderConfig = strict({
  kind: ProviderKind,
  username: Type.Optional(Type.String()),
  imap: Type.Optional(Server),
  smtp: Type.Optional(Server),
  sessionUrl: Type.Optional(Type.String()),
  trustedDomains: Type.Optional(TrustedDomains),
  oauth: Type.Optional(strict(Type.Omit(OAuthClient, ["clientSecret"]).properties)),
});
export type PublicProviderConfig = Static<typeof PublicProviderConfig>;
