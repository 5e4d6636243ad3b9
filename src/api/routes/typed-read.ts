import Type from "typebox";
import { ApiErrorBody } from "../../model/error-body.ts";
import { ApiError, toErrorBody } from "../../model/errors.ts";
import { Id, Seq, strict } from "../../model/schema.ts";
import { ACCOUNT, listWith, MAILBOX, SEQ } from "../examples.ts";
import { ANY_MAIL, authorize } from "../perimeter/access.ts";
import { authorizationMap } from "../perimeter/index.ts";
import { operationKey, pathParameters, type Route, type RouteGroup, type RouteRequest, route } from "../route.ts";
import { validator } from "../validate.ts";

const MAX_CALLS = 50;

type Call = (
  request: Omit<RouteRequest, "params" | "query" | "body">,
  args: Record<string, unknown>,
) => Promise<unknown>;

/** A local route as a call: its path and query parameters together are the arguments. */
function callOf(target: Route): Call {
  const names = pathParameters(target.path);
  const checkArgs = validator(
    strict({ ...Object.fromEntries(names.map((name) => [name, Id])), ...target.query }),
    "field",
  );
  const access = authorizationMap([target]).get(operationKey(target));
  return async (request, args) => {
    checkArgs(args);
    const params = Object.fromEntries(names.map((name) => [name, String(args[name])]));
    const query = Object.fromEntries(Object.entries(args).filter(([name]) => !names.includes(name)));
    await authorize(request.runtime, request.grant, access, { params, query });
    return target.handle({ ...request, params, query, body: {} });
  };
}

export function typedReadRoutes(routes: readonly Route[]): RouteGroup {
  const calls = new Map(
    routes.filter((candidate) => "local" in candidate).map((target) => [target.operationId, callOf(target)]),
  );
  const id = Type.String({ maxLength: 128, description: "The caller's own name for the call." });
  const call = strict({
    id,
    op: Type.Enum([...calls.keys()]),
    args: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  });
  const read = route({
    operationId: "read",
    method: "POST",
    path: "/read",
    summary: "Read several things at once",
    description:
      "Every call sees the state as of one `seq`. Each is authorized as its own route, and fails on its own.",
    access: { action: "read", mode: "filter", accountId: "runtime", ...ANY_MAIL },
    body: strict({ calls: Type.Array(call, { maxItems: MAX_CALLS }) }),
    bodyExample: { calls: [{ id: "folders", op: "listMailboxes", args: { accountId: ACCOUNT.id } }] },
    result: strict({
      seq: Seq,
      results: Type.Array(Type.Union([strict({ id, result: Type.Unknown() }), strict({ id, error: ApiErrorBody })])),
    }),
    example: { seq: SEQ, results: [{ id: "folders", result: listWith(MAILBOX) }] },
    handle: ({ runtime: outer, grant, body }) =>
      outer.consistently(async (runtime, seq) => {
        const results = [];
        for (const { id, op, args = {} } of body.calls) {
          try {
            results.push({ id, result: await calls.get(op)?.({ runtime, grant, headers: {} }, args) });
          } catch (error) {
            if (!(error instanceof ApiError)) throw error;
            results.push({ id, error: toErrorBody(error) });
          }
        }
        return { seq, results };
      }),
  });
  return { name: "Typed reads", description: "Several local reads on one consistent state.", routes: [read] };
}
