import { Readable } from "node:stream";
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from "fastify";
import Type from "typebox";
import { OWNER } from "../model/grant.ts";
import { strict } from "../model/schema.ts";
import type { Runtime } from "../runtime/contract/index.ts";
import { authorizationMap, type PerimeterOptions, perimeter } from "./perimeter/index.ts";
import type { Route, RouteRequest } from "./route.ts";
import { validator } from "./validate.ts";

const BODY_LIMIT = 4 * 1024 * 1024;
/** An exempt route's handler gets a grant that allows nothing. */
const NOBODY = { ...OWNER, actions: [] };

/** Builds the `/v1` router, its perimeter included. There is no other way to serve a route. */
export function v1Router(runtime: Runtime, options: PerimeterOptions, routes: readonly Route[]): FastifyPluginAsync {
  return async (app) => {
    app.addHook("onRequest", perimeter(runtime, options, authorizationMap(routes)));
    app.addHook("onSend", (request, reply, _, done) => {
      audit(runtime, request, reply);
      done();
    });
    acceptEmptyJson(app);
    for (const route of routes) {
      if (!route.upload) addRoute(app, runtime, route);
      else {
        await app.register(async (scope) => {
          scope.removeAllContentTypeParsers();
          scope.addContentTypeParser(Object.keys(route.upload ?? {}), { parseAs: "buffer" }, (_, body, done) =>
            done(null, body),
          );
          addRoute(scope, runtime, route);
        });
      }
    }
    for (const url of ["/", "/*"]) app.all(url, { config: { unknownPath: true } }, () => undefined);
  };
}

/** Many clients send the JSON content type with every request, body or none. */
function acceptEmptyJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, body, done) => {
    if (body === "") done(null, undefined);
    else parseJson(request, body, done);
  });
}

function addRoute(app: FastifyInstance, runtime: Runtime, route: Route): void {
  const checkQuery = validator(strict(route.query ?? {}), "query parameter");
  const checkBody = validator(route.body ?? strict({}), "field");
  const lists = Object.entries(route.query ?? {}).flatMap(([name, schema]) => (Type.IsArray(schema) ? name : []));
  app.route({
    method: route.method,
    url: route.path.replace(/\{(\w+)\}/g, ":$1"),
    bodyLimit: route.bodyLimit ?? BODY_LIMIT,
    exposeHeadRoute: false,
    config: { declared: route },
    handler: (request, reply) => {
      const query = { ...(request.query as Record<string, string | string[]>) };
      for (const name of lists)
        if (query[name] !== undefined) query[name] = [query[name]].flat().flatMap((value) => value.split(","));
      return answer(route, reply, {
        runtime,
        grant: request.grant ?? NOBODY,
        params: request.params as Record<string, string>,
        query: checkQuery(query),
        body: route.upload ? request.body : checkBody(request.body === undefined ? {} : request.body),
        headers: request.headers,
      });
    },
  });
}

async function answer(route: Route, reply: FastifyReply, request: RouteRequest): Promise<FastifyReply> {
  if ("mediaType" in route) {
    const { headers, body } = await route.handle(request);
    // The caller has gone while the stream was being prepared, and nothing else would close it.
    if (body instanceof Readable && reply.raw.destroyed) body.destroy();
    return reply.type(route.mediaType).headers(headers).send(body);
  }
  const result = await route.handle(request);
  if ("etag" in route && route.etag) {
    const etag = `"${route.etag(result)}"`;
    reply.header("etag", etag);
    if (request.headers["if-none-match"]?.includes(etag)) return reply.status(304).send();
  }
  return reply.status(route.status ?? 200).send(result);
}

const MAX_AUDITED_ID = 64;

function audit(runtime: Runtime, request: FastifyRequest, reply: FastifyReply): void {
  if (!request.grant) return;
  const { declared } = request.routeOptions.config;
  const ids = declared ? Object.entries(request.params as Record<string, string>) : [];
  runtime.recordRequest(request.grant, {
    operationId: declared?.operationId ?? "unknown",
    resource: Object.fromEntries(ids.map(([name, id]) => [name, id.slice(0, MAX_AUDITED_ID)])),
    status: reply.statusCode,
    errorCode: request.errorCode,
    requestId: request.id,
  });
}
