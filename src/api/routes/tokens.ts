import Type from "typebox";
import { cursorListOf, listOf } from "../../model/page.ts";
import { described, Id } from "../../model/schema.ts";
import { AuditEntry, MintedToken, NewToken, TokenState } from "../../model/token.ts";
import { ACCOUNT, INSTANT, listWith, MESSAGE } from "../examples.ts";
import { paging } from "../parameters.ts";
import { type Access, ANY_MAIL, MANAGE_DAEMON } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

const TOKEN: TokenState = {
  id: "t_0hpn2k7e5f2",
  name: "Triage agent",
  createdAt: INSTANT,
  actions: ["read", "tag"],
  accountId: ACCOUNT.id,
};

/** A token reaches only those minted from it, and they inherit all its caveats. */
const ownTokens: Access = { action: "manage", mode: "gate", accountId: "runtime", ...ANY_MAIL };

export const tokenRoutes: RouteGroup = {
  name: "Tokens",
  description: "Capability tokens and their audit log.",
  routes: [
    route({
      operationId: "whoami",
      method: "GET",
      path: "/whoami",
      summary: "Describe this token",
      description: "Its effective caveats, from which a client knows which filters to send.",
      access: { ...ownTokens, action: "any" },
      result: TokenState,
      example: TOKEN,
      local: true,
      handle: ({ runtime, grant }) => runtime.whoami(grant),
    }),
    route({
      operationId: "mintToken",
      method: "POST",
      path: "/tokens",
      summary: "Mint a token",
      description: "The new token has the minter's caveats and these, and ends when the minter is revoked.",
      access: ownTokens,
      body: NewToken,
      bodyExample: { name: TOKEN.name, actions: TOKEN.actions, accountId: ACCOUNT.id },
      status: 201,
      result: MintedToken,
      example: { id: TOKEN.id, token: "AgINdF8waHBuMms3ZTVmMgAC…" },
      handle: ({ runtime, grant, body }) => runtime.mintToken(grant, body),
    }),
    route({
      operationId: "listTokens",
      method: "GET",
      path: "/tokens",
      summary: "List tokens",
      description: "Those minted from this token and not revoked. The tokens themselves are not stored.",
      access: ownTokens,
      result: listOf(TokenState),
      example: listWith(TOKEN),
      handle: ({ runtime, grant }) => runtime.listTokens(grant),
    }),
    route({
      operationId: "revokeToken",
      method: "DELETE",
      path: "/tokens/{id}",
      summary: "Revoke a token",
      description: "Ends it, all that was minted or narrowed from it, and their open streams.",
      access: ownTokens,
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.revokeToken(grant, params.id),
    }),
    route({
      operationId: "replaceAdminToken",
      method: "POST",
      path: "/tokens/admin/replace",
      summary: "Replace the admin token",
      description:
        "Ends every token. The new admin token is written to `admin-token` in the data folder, and is not in the reply.",
      access: MANAGE_DAEMON,
      status: 204,
      handle: ({ runtime, grant }) => runtime.replaceAdminToken(grant),
    }),
    route({
      operationId: "listAudit",
      method: "GET",
      path: "/audit",
      summary: "Read the audit log",
      description: "What this token and those that came from it did and were refused, newest first.",
      access: MANAGE_DAEMON,
      query: { tokenId: Type.Optional(described("Only this token.", Id)), ...paging },
      result: cursorListOf(AuditEntry),
      example: {
        ...listWith({
          at: INSTANT,
          tokenId: TOKEN.id,
          narrowed: false,
          operationId: "destroyMessage",
          resource: { accountId: ACCOUNT.id, messageId: MESSAGE.id },
          status: 403,
          errorCode: "forbidden",
          requestId: "0b8f6c1e-5d2a-4c77-9a31-6e4f2d8b7c10",
        }),
        nextCursor: null,
      },
      handle: ({ runtime, grant, query }) => runtime.listAudit(grant, query),
    }),
  ],
};
