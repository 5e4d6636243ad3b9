import Type from "typebox";
import { Identity, identityFields } from "../../model/compose.ts";
import { listOf } from "../../model/page.ts";
import { strict } from "../../model/schema.ts";
import { ACCOUNT, listWith } from "../examples.ts";
import { ANY_MAIL, onAccount } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

export const IDENTITY: Identity = { id: "i_0hpn2k4x7c0", email: ACCOUNT.email, name: "Support", signature: null };

const { email, name, signature } = identityFields;
const optional = { name: Type.Optional(name), signature: Type.Optional(signature) };

export const identityRoutes: RouteGroup = {
  name: "Identities",
  description: "The addresses that an account sends as. The server decides whether it allows an alias.",
  routes: [
    route({
      operationId: "listIdentities",
      method: "GET",
      path: "/accounts/{accountId}/identities",
      summary: "List identities",
      description: "The first is the default.",
      access: onAccount(["read", "draft", "send"], ANY_MAIL),
      result: listOf(Identity),
      example: listWith(IDENTITY),
      local: true,
      handle: ({ runtime, grant, params }) => runtime.listIdentities(grant, params.accountId),
    }),
    route({
      operationId: "createIdentity",
      method: "POST",
      path: "/accounts/{accountId}/identities",
      summary: "Add an identity",
      description: "An alias, or the same address under another name.",
      access: onAccount("manage"),
      body: strict({ email, ...optional }),
      bodyExample: { email: IDENTITY.email, name: IDENTITY.name },
      status: 201,
      result: Identity,
      example: IDENTITY,
      handle: ({ runtime, grant, params, body }) => runtime.saveIdentity(grant, params.accountId, null, body),
    }),
    route({
      operationId: "changeIdentity",
      method: "PATCH",
      path: "/accounts/{accountId}/identities/{identityId}",
      summary: "Change an identity",
      description: "Drafts that have been saved keep the sender that they have.",
      access: onAccount("manage"),
      body: strict({ email: Type.Optional(email), ...optional }),
      bodyExample: { name: IDENTITY.name },
      result: Identity,
      example: IDENTITY,
      handle: ({ runtime, grant, params, body }) =>
        runtime.saveIdentity(grant, params.accountId, params.identityId, body),
    }),
    route({
      operationId: "removeIdentity",
      method: "DELETE",
      path: "/accounts/{accountId}/identities/{identityId}",
      summary: "Remove an identity",
      description: "The default one cannot be removed.",
      access: onAccount("manage"),
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.removeIdentity(grant, params.accountId, params.identityId),
    }),
  ],
};
