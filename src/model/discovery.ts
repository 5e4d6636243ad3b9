import Type, { type Static } from "typebox";
import { OAuthPreset } from "./oauth.ts";
import { Server } from "./provider-config.ts";
import { described, named, nullable, strict } from "./schema.ts";

export const Discovery = named(
  "Discovery",
  "Proposed settings for an address. Show them to the user before a password is sent.",
  strict({
    source: described(
      "Where they came from. `mx` and `srv` rest on DNS, which others on the network may be able to forge.",
      Type.Enum(["built-in", "autoconfig", "well-known", "ispdb", "mx", "srv"]),
    ),
    name: described("The provider's name.", Type.String()),
    imap: Server,
    smtp: nullable(Server),
    username: Type.String(),
    smtpUsername: described("If it is not `username`, give `smtp` an `auth` of its own.", nullable(Type.String())),
    signIn: described(
      "The ways to sign in, the easiest first.",
      Type.Array(Type.Enum(["password", "app-password", "oauth"]), { minItems: 1 }),
    ),
    oauthServer: described("The `server` for `POST /oauth/start`, if it is a built-in one.", nullable(OAuthPreset)),
    note: described("What the user must do at the provider first.", nullable(Type.String())),
  }),
);
export type Discovery = Static<typeof Discovery>;
