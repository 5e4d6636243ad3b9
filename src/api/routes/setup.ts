import { AccountState, NewAccount } from "../../model/account.ts";
import { Discovery } from "../../model/discovery.ts";
import { strict } from "../../model/schema.ts";
import { NewSignIn, SignInState } from "../../model/sign-in.ts";
import { ACCOUNT } from "../examples.ts";
import { MANAGE_DAEMON } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

const EMAIL = "you@outlook.com";
const SIGN_IN: SignInState = {
  id: "0b0e7c3a-52c1-4a53-9d3e-6f1f4f6f2b10",
  status: "pending",
  url: "https://login.microsoftonline.com/common/oauth2/v2.0/authorize?response_type=code",
  userCode: null,
  expiresAt: "2026-03-02T09:45:00.000Z",
  accountId: null,
  error: null,
};

export const setupRoutes: RouteGroup = {
  name: "Account setup",
  description: "Finding an address's servers, and signing in with OAuth.",
  routes: [
    route({
      operationId: "discover",
      method: "POST",
      path: "/discover",
      summary: "Find an address's servers",
      description:
        "Big providers are answered with no look-up. Others are looked up over HTTPS and DNS; finding nothing is a 404.",
      access: MANAGE_DAEMON,
      body: strict({ email: NewAccount.properties.email }),
      bodyExample: { email: EMAIL },
      result: Discovery,
      example: {
        source: "built-in",
        name: "Outlook.com",
        imap: { host: "outlook.office365.com", port: 993, security: "tls" },
        smtp: { host: "smtp-mail.outlook.com", port: 587, security: "starttls" },
        username: EMAIL,
        smtpUsername: null,
        signIn: ["oauth"],
        oauthServer: "microsoft",
        note: "Microsoft takes no passwords over IMAP.",
      },
      handle: ({ runtime, grant, body }) => runtime.discover(grant, body.email),
    }),
    route({
      operationId: "startSignIn",
      method: "POST",
      path: "/oauth/start",
      summary: "Start an OAuth sign-in",
      description:
        "Gives a page for the user to open. Once they agree, the account is verified and added, or gets its new credentials and keeps its mail. `client` may be left out for an account that uses OAuth already.",
      access: MANAGE_DAEMON,
      body: NewSignIn,
      bodyExample: { account: { email: EMAIL }, client: { server: "microsoft", clientId: "your-client-id" } },
      result: SignInState,
      example: SIGN_IN,
      handle: ({ runtime, grant, body, headers }) => runtime.startSignIn(grant, body, String(headers.host)),
    }),
    route({
      operationId: "getSignIn",
      method: "GET",
      path: "/oauth/sign-ins/{signInId}",
      summary: "Read a sign-in",
      description: "Ask until its status is no longer `pending`. Sign-ins are forgotten when the daemon stops.",
      access: MANAGE_DAEMON,
      result: SignInState,
      example: { ...SIGN_IN, status: "succeeded", accountId: ACCOUNT.id },
      handle: ({ runtime, grant, params }) => runtime.getSignIn(grant, params.signInId),
    }),
    route({
      operationId: "cancelSignIn",
      method: "POST",
      path: "/oauth/sign-ins/{signInId}/cancel",
      summary: "Cancel a sign-in",
      description: "Gives how it ended, which is `succeeded` if the user had finished first.",
      access: MANAGE_DAEMON,
      result: SignInState,
      example: { ...SIGN_IN, status: "failed", error: { code: "conflict", message: "The sign-in was cancelled." } },
      handle: ({ runtime, grant, params }) => runtime.cancelSignIn(grant, params.signInId),
    }),
    route({
      operationId: "addSampleAccount",
      method: "POST",
      path: "/sample-account",
      summary: "Add sample mail",
      description:
        "Adds a local account of fictional mail, to try letterd with. It is removed like any other, and a second one is a 409.",
      access: MANAGE_DAEMON,
      status: 201,
      result: AccountState,
      example: { ...ACCOUNT, provider: { kind: "local" } },
      handle: ({ runtime, grant }) => runtime.addSampleAccount(grant),
    }),
  ],
};
