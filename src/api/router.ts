import { Readable } from "node:stream";
import type { FastifyInstance, FastifyPluginAsync, FastifyReply, FastifyRequest } from "fastify";
import Type from "typebox";
import { isEncoded } from "../model/encoded.ts";
import { OWNER } from "../model/grant.ts";
import { strict } from "../model/schema.ts";
import { validator } from "../model/validate.ts";
import type { Runtime } from "../runtime/contract/index.ts";
import { audit } from "./audit.ts";
import { authenticate, authorizationMap, type PerimeterOptions, perimeter } from "./perimeter/index.ts";
import type { Route, RouteRequest } from "./route.ts";

const BODY_LIMIT = 4 * 1024 * 1024;
/** An exempt route's handler gets a grant that allows nothing. */
const NOBODY = { ...OWNER, actions: [] };

/** Builds the `/v1` router, its perimeter included. There is no other way to serve a route. */
export function v1Router(runtime: Runtime, options: PerimeterOptions, routes: readonly Route[]): FastifyPluginAsync {
  return async (app) => {
    app.addHook("onRequest", perimeter(runtime, options, authorizationMap(routes)));
    // A body can be slow to come, and its token can expire or be revoked meanwhile.
    app.addHook("preHandler", async (request) => {
      if (request.grant && request.method !== "GET") await authenticate(runtime, options, request);
    });
    app.addHook("onSend", (request, reply, _, done) => {
      auditRequest(runtime, request, reply);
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
    // A method that Fastify does not route, such as PROPFIND, must meet this scope's hooks too.
    app.setNotFoundHandler(() => undefined);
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
        requestId: request.id,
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
    const etag = `"${isEncoded(result) ? result.token : route.etag(result)}"`;
    reply.header("etag", etag);
    if (request.headers["if-none-match"]?.includes(etag)) return reply.status(304).send();
  }
  reply.status(route.status ?? 200);
  return isEncoded(result) ? reply.type("application/json; charset=utf-8").send(result.json) : reply.send(result);
}

function auditRequest(runtime: Runtime, request: FastifyRequest, { statusCode: status }: FastifyReply): void {
  const { grant, errorCode, id: requestId } = request;
  if (!grant) return;
  const { declared } = request.routeOptions.config;
  const params = declared ? (request.params as Record<string, string>) : {};
  audit({ runtime, grant, params, requestId }, { operationId: declared?.operationId ?? "unknown", status, errorCode });
}
