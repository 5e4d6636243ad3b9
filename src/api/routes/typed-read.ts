import Type from "typebox";
import { decoded } from "../../model/encoded.ts";
import { ApiErrorBody } from "../../model/error-body.ts";
import { ApiError, type ErrorCode, toErrorBody } from "../../model/errors.ts";
import { Id, Seq, strict } from "../../model/schema.ts";
import { validator } from "../../model/validate.ts";
import { audit } from "../audit.ts";
import { STATUS_OF_CODE } from "../errors.ts";
import { ACCOUNT, listWith, MAILBOX, SEQ } from "../examples.ts";
import { ANY_MAIL, authorize } from "../perimeter/access.ts";
import { authorizationMap } from "../perimeter/index.ts";
import { operationKey, pathParameters, type Route, type RouteGroup, type RouteRequest, route } from "../route.ts";

const MAX_CALLS = 50;

type Outcome = { result: unknown } | { error: ApiErrorBody };
type Call = (
  request: Omit<RouteRequest, "params" | "query" | "body">,
  args: Record<string, unknown>,
) => Promise<Outcome>;

/** A local route as a call: its path and query parameters together are the arguments. */
function callOf(target: Route): Call {
  const names = pathParameters(target.path);
  const checkArgs = validator(
    strict({ ...Object.fromEntries(names.map((name) => [name, Id])), ...target.query }),
    "field",
  );
  const access = authorizationMap([target]).get(operationKey(target));
  return async (request, args) => {
    const given = names.filter((name) => typeof args[name] === "string");
    const params = Object.fromEntries(given.map((name) => [name, String(args[name])]));
    const query = Object.fromEntries(Object.entries(args).filter(([name]) => !names.includes(name)));
    const record = (status: number, errorCode: ErrorCode | null): void =>
      audit({ ...request, params }, { operationId: target.operationId, status, errorCode });
    try {
      checkArgs(args);
      await authorize(request.runtime, request.grant, access, { params, query });
      const result = await target.handle({ ...request, params, query, body: {} });
      record(200, null);
      return { result: decoded(result) };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      record(STATUS_OF_CODE[error.code], error.code);
      return { error: toErrorBody(error) };
    }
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
    handle: ({ runtime: outer, grant, requestId, body }) =>
      outer.consistently(async (runtime, seq) => {
        const results = [];
        for (const { id, op, args = {} } of body.calls) {
          const outcome = await calls.get(op)?.({ runtime, grant, requestId, headers: {} }, args);
          if (outcome) results.push({ id, ...outcome });
        }
        return { seq, results };
      }),
  });
  return { name: "Typed reads", description: "Several local reads on one consistent state.", routes: [read] };
}
