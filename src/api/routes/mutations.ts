import Type from "typebox";
import { MutationState, MutationStatus } from "../../model/mutation.ts";
import { cursorListOf } from "../../model/page.ts";
import { described } from "../../model/schema.ts";
import { listWith, mutationOf, SEQ } from "../examples.ts";
import { paging } from "../parameters.ts";
import { ANY_MAIL, onAccount } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

/** The runtime then asks for the command's own action. */
const access = onAccount(["tag", "move", "delete", "draft", "send", "manage"], ANY_MAIL);

export const mutationRoutes: RouteGroup = {
  name: "Mutations",
  description: "The outbox. A token sees its own mutations, and with `manage` everyone's.",
  routes: [
    route({
      operationId: "listMutations",
      method: "GET",
      path: "/accounts/{accountId}/mutations",
      summary: "List mutations",
      description: "Newest first. A settled mutation is kept for 30 days.",
      access,
      query: {
        status: Type.Optional(described("Only those with this status.", MutationStatus)),
        kind: Type.Optional(described("Only those of this kind, such as `send`.", Type.String({ maxLength: 32 }))),
        ...paging,
      },
      result: cursorListOf(MutationState),
      example: { ...listWith(mutationOf("move")), nextCursor: null },
      local: true,
      handle: ({ runtime, grant, params, query }) => runtime.listMutations(grant, params.accountId, query),
    }),
    route({
      operationId: "getMutation",
      method: "GET",
      path: "/accounts/{accountId}/mutations/{clientMutationId}",
      summary: "Read a mutation",
      description: "How the command stands now.",
      access,
      result: MutationState,
      example: { ...mutationOf("move"), status: "confirmed", settledSeq: SEQ + 1 },
      local: true,
      handle: ({ runtime, grant, params }) => runtime.getMutation(grant, params),
    }),
    route({
      operationId: "cancelMutation",
      method: "POST",
      path: "/accounts/{accountId}/mutations/{clientMutationId}/cancel",
      summary: "Cancel a mutation",
      description: "Rolls back a command that has not gone to the provider. After that it is a 409.",
      access,
      result: MutationState,
      example: { ...mutationOf("move"), status: "cancelled", settledSeq: SEQ + 4 },
      handle: ({ runtime, grant, params }) => runtime.cancelMutation(grant, params),
    }),
    route({
      operationId: "retryMutation",
      method: "POST",
      path: "/accounts/{accountId}/mutations/{clientMutationId}/retry",
      summary: "Retry a mutation",
      description: "Queues again what did not go through, under the same `clientMutationId`. It settles again.",
      access,
      status: 202,
      result: MutationState,
      example: mutationOf("move"),
      handle: ({ runtime, grant, params }) => runtime.retryMutation(grant, params),
    }),
  ],
};
