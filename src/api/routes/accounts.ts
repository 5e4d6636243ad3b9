import { AccountChange, AccountSettings, AccountState, NewAccount } from "../../model/account.ts";
import { listOf } from "../../model/page.ts";
import { ACCOUNT, listWith } from "../examples.ts";
import { accountId } from "../parameters.ts";
import { ANY_MAIL, MANAGE_DAEMON, onAccount } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

const imap = { host: "imap.example.org", port: 993, security: "tls" } as const;
const account = { result: AccountState, example: ACCOUNT };

export const accountRoutes: RouteGroup = {
  name: "Accounts",
  description: "The mail accounts that the daemon syncs.",
  routes: [
    route({
      operationId: "listAccounts",
      method: "GET",
      path: "/accounts",
      summary: "List accounts",
      description: "Every account, with how its sync stands.",
      access: { action: "read", mode: "filter", accountId: "query", ...ANY_MAIL },
      query: { accountId },
      result: listOf(AccountState),
      example: listWith(ACCOUNT),
      local: true,
      handle: ({ runtime, grant, query }) => runtime.listAccounts(grant, query.accountId),
    }),
    route({
      operationId: "createAccount",
      method: "POST",
      path: "/accounts",
      summary: "Add an account",
      description: "Signs in to check the settings, refuses a duplicate, and starts the first sync.",
      access: MANAGE_DAEMON,
      body: NewAccount,
      bodyExample: {
        email: ACCOUNT.email,
        provider: { kind: "imap", imap, auth: { username: ACCOUNT.email, password: "an app password" } },
      },
      status: 201,
      ...account,
      handle: ({ runtime, grant, body }) => runtime.createAccount(grant, body),
    }),
    route({
      operationId: "getAccount",
      method: "GET",
      path: "/accounts/{accountId}",
      summary: "Read an account",
      description: "The account, with how its sync stands.",
      access: onAccount("read", ANY_MAIL),
      ...account,
      local: true,
      handle: ({ runtime, grant, params }) => runtime.getAccount(grant, params.accountId),
    }),
    route({
      operationId: "getAccountSettings",
      method: "GET",
      path: "/accounts/{accountId}/settings",
      summary: "Read an account's settings",
      description: "Its servers, its user name and what it leaves out. No secret is ever returned.",
      access: onAccount("manage"),
      result: AccountSettings,
      example: { enabled: true, provider: { kind: "imap", username: ACCOUNT.email, imap }, sync: {} },
      handle: ({ runtime, grant, params }) => runtime.getAccountSettings(grant, params.accountId),
    }),
    route({
      operationId: "changeAccount",
      method: "PATCH",
      path: "/accounts/{accountId}",
      summary: "Change an account",
      description: "New connection settings are checked by signing in before they are saved. Synced mail is kept.",
      access: onAccount("manage"),
      body: AccountChange,
      bodyExample: { name: "Work" },
      ...account,
      handle: ({ runtime, grant, params, body }) => runtime.changeAccount(grant, params.accountId, body),
    }),
    route({
      operationId: "removeAccount",
      method: "DELETE",
      path: "/accounts/{accountId}",
      summary: "Remove an account",
      description: "Deletes its local mail, events, pending commands and secrets. Nothing changes on its server.",
      access: onAccount("manage"),
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.removeAccount(grant, params.accountId),
    }),
    route({
      operationId: "verifyAccount",
      method: "POST",
      path: "/accounts/{accountId}/verify",
      summary: "Check an account's settings",
      description:
        "Signs in with the stored settings. If that works, an account that was offline or locked out resumes.",
      access: onAccount("manage"),
      ...account,
      handle: ({ runtime, grant, params }) => runtime.verifyAccount(grant, params.accountId),
    }),
    route({
      operationId: "syncAccount",
      method: "POST",
      path: "/accounts/{accountId}/sync",
      summary: "Sync now",
      description:
        "Answers once a pass that began after the call has ended. It does not wait for the first sync's older mail.",
      access: onAccount("manage"),
      ...account,
      handle: ({ runtime, grant, params }) => runtime.syncAccount(grant, params.accountId),
    }),
  ],
};
