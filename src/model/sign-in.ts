import Type, { type Static } from "typebox";
import { NewAccount } from "./account.ts";
import { ApiErrorBody } from "./error-body.ts";
import { OAuthClient, WebUrl } from "./oauth.ts";
import { Credential, Server } from "./provider-config.ts";
import { described, Id, Instant, named, nullable, strict } from "./schema.ts";

/** Where the provider sends the browser back to. It is outside `/v1`, since that request has no token. */
export const CALLBACK_PATH = "/oauth/callback";

const { name, email, sync } = NewAccount.properties;

export const NewSignIn = named(
  "NewSignIn",
  "An OAuth sign-in: for a new `account`, or for the one with `accountId`.",
  strict({
    account: Type.Optional(
      described(
        "With `google` and `microsoft`, the servers may be left out. `username` is the address by default.",
        strict({
          name,
          email,
          sync,
          username: Type.Optional(Credential),
          imap: Type.Optional(Server),
          smtp: Type.Optional(Server),
        }),
      ),
    ),
    accountId: Type.Optional(Id),
    client: Type.Optional(OAuthClient),
    flow: Type.Optional(
      described(
        "`browser`, the default, comes back to the daemon. `device` gives a code to type on any machine.",
        Type.Enum(["browser", "device"]),
      ),
    ),
    redirectUri: Type.Optional(
      described(`The daemon's \`${CALLBACK_PATH}\` as the browser reaches it, if not on loopback.`, WebUrl),
    ),
  }),
);
export type NewSignIn = Static<typeof NewSignIn>;

export const SignInState = named(
  "SignInState",
  "How an OAuth sign-in stands. It never holds a token.",
  strict({
    id: Id,
    status: Type.Enum(["pending", "succeeded", "failed"]),
    url: described("The page for the user to open.", Type.String()),
    userCode: described("What the user types there, in the device flow.", nullable(Type.String())),
    expiresAt: Instant,
    accountId: described("The account, once there is one.", nullable(Id)),
    error: nullable(ApiErrorBody),
  }),
);
export type SignInState = Static<typeof SignInState>;
