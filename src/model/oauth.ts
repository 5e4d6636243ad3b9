import Type, { type Static } from "typebox";
import { described, named, strict } from "./schema.ts";

/** RFC 6749 appendix A: ids, secrets and tokens are printable ASCII. */
const Printable = Type.String({ minLength: 1, maxLength: 8192, pattern: "^[ -~]*$" });
export const WebUrl = Type.String({ format: "uri", pattern: "^https?://", maxLength: 2048 });

export const OAuthPreset = Type.Enum(["google", "microsoft"]);
export type OAuthPreset = Static<typeof OAuthPreset>;

const OAuthServer = named(
  "OAuthServer",
  "An authorization server that is not built in. Its URLs must be HTTPS, unless it is on loopback.",
  strict({
    issuer: WebUrl,
    authorizationUrl: WebUrl,
    tokenUrl: WebUrl,
    deviceUrl: Type.Optional(WebUrl),
    scope: described("Scopes, with spaces between them.", Printable),
  }),
);

const clientFields = {
  server: Type.Union([OAuthPreset, OAuthServer]),
  clientId: Printable,
  clientSecret: Type.Optional(Printable),
  tenant: Type.Optional(
    described(
      "For `microsoft`: the directory's id or domain, if the app is registered for that directory only.",
      Type.String({ pattern: "^[A-Za-z0-9][A-Za-z0-9.-]{0,252}$" }),
    ),
  ),
};

export const OAuthClient = named("OAuthClient", "The app that you registered with the provider.", strict(clientFields));
export type OAuthClient = Static<typeof OAuthClient>;

export const OAuthCredentials = named(
  "OAuthCredentials",
  "An app, and a refresh token that was issued to it.",
  strict({ ...clientFields, refreshToken: Printable }),
);
export type OAuthCredentials = Static<typeof OAuthCredentials>;
