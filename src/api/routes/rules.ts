import Type from "typebox";
import { NewRule, RuleChange, RuleState } from "../../model/automation.ts";
import { MutationState } from "../../model/mutation.ts";
import { listOf, MessagePage } from "../../model/page.ts";
import { Id, strict } from "../../model/schema.ts";
import { ACCOUNT, INSTANT, listWith, MESSAGE, mutationOf, pageWith } from "../examples.ts";
import { paging } from "../parameters.ts";
import { MANAGE_DAEMON } from "../perimeter/access.ts";
import { type RouteGroup, route } from "../route.ts";

const FIELDS = {
  name: "Receipts",
  query: "subject:receipt",
  actions: { addKeywords: ["receipts"], moveTo: "archive" },
};
const RULE: RuleState = {
  id: "r_0hpn2k6c3d9",
  ...FIELDS,
  accountId: null,
  enabled: true,
  suspended: null,
  matches: 12,
  lastMatchAt: INSTANT,
  error: null,
};
const answer = { access: MANAGE_DAEMON, result: RuleState, example: RULE };

export const ruleRoutes: RouteGroup = {
  name: "Rules",
  description: "Tagging and moving new mail. A rule runs once for each arrival, under the token that last shaped it.",
  routes: [
    route({
      operationId: "listRules",
      method: "GET",
      path: "/rules",
      summary: "List rules",
      description: "In the order in which they run.",
      access: MANAGE_DAEMON,
      local: true,
      result: listOf(RuleState),
      example: listWith(RULE),
      handle: ({ runtime, grant }) => runtime.listRules(grant),
    }),
    route({
      ...answer,
      operationId: "createRule",
      method: "POST",
      path: "/rules",
      summary: "Add a rule",
      description: "It comes last in the order. The token needs `read` too, and every action that the rule takes.",
      body: NewRule,
      bodyExample: FIELDS,
      status: 201,
      handle: ({ runtime, grant, body }) => runtime.createRule(grant, body),
    }),
    route({
      ...answer,
      operationId: "getRule",
      method: "GET",
      path: "/rules/{id}",
      summary: "Read a rule",
      description: "With how often it has matched, and whether it could act.",
      local: true,
      handle: ({ runtime, grant, params }) => runtime.getRule(grant, params.id),
    }),
    route({
      ...answer,
      operationId: "changeRule",
      method: "PATCH",
      path: "/rules/{id}",
      summary: "Change a rule",
      description:
        "Anything but renaming, reordering or disabling it needs what adding it would, and makes it the caller's.",
      body: RuleChange,
      bodyExample: { enabled: false },
      handle: ({ runtime, grant, params, body }) => runtime.changeRule(grant, params.id, body),
    }),
    route({
      operationId: "removeRule",
      method: "DELETE",
      path: "/rules/{id}",
      summary: "Delete a rule",
      description: "What it has done stays done.",
      access: MANAGE_DAEMON,
      status: 204,
      handle: ({ runtime, grant, params }) => runtime.removeRule(grant, params.id),
    }),
    route({
      operationId: "previewRule",
      method: "GET",
      path: "/rules/{id}/matches",
      summary: "Preview a rule",
      description: "A page of the existing mail that it matches. The token needs `read` too.",
      access: MANAGE_DAEMON,
      local: true,
      query: { ...paging, total: Type.Optional(Type.Boolean({ description: "Also count all matches." })) },
      result: MessagePage,
      example: pageWith(MESSAGE, { kind: "search", q: RULE.query }),
      handle: ({ runtime, grant, params, query }) => runtime.previewRule(grant, params.id, query),
    }),
    route({
      operationId: "applyRule",
      method: "POST",
      path: "/rules/{id}/apply",
      summary: "Apply a rule to existing mail",
      description: "Issues its commands as the caller, for each account with matches. A disabled rule can be applied.",
      access: MANAGE_DAEMON,
      status: 202,
      result: strict({ items: Type.Array(strict({ accountId: Id, mutation: MutationState })) }),
      example: { items: [{ accountId: ACCOUNT.id, mutation: mutationOf("move", null) }] },
      handle: async ({ runtime, grant, params }) => ({ items: await runtime.applyRule(grant, params.id) }),
    }),
  ],
};
