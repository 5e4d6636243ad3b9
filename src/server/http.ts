/** The layers around `/v1`, outside in: CORS, tracing, the Host check, then the router, its docs or the web app. */
import { randomUUID } from "node:crypto";
import cors from "@fastify/cors";
import swagger, { type StaticDocumentSpec } from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import Fastify, {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  LogController,
} from "fastify";
import { refuseUnreadable, sendError } from "../api/errors.ts";
import { decorateRequests } from "../api/fastify-request.ts";
import type { Api } from "../api/index.ts";
import type { PerimeterOptions } from "../api/perimeter/index.ts";
import { checkHost, isAllowedHost } from "../api/perimeter/origins.ts";
import { v1Router } from "../api/router.ts";
import { notFound } from "../model/errors.ts";
import { MAX_REQUEST_HEAD_BYTES } from "../model/limits.ts";
import type { Runtime } from "../runtime/contract/index.ts";
import { MCP_HEADERS, serveMcp } from "./mcp.ts";
import { serveOAuthCallback } from "./oauth-callback.ts";
import { serveWebApp } from "./web-app.ts";

const SECURITY_HEADERS = {
  "content-security-policy":
    "default-src 'self'; img-src 'self' data: blob:; media-src blob:; frame-src 'self' blob:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

export async function createHttpServer(
  runtime: Runtime,
  api: Api,
  options: PerimeterOptions,
  log: FastifyBaseLogger,
  urlOf: (app: FastifyInstance) => string,
): Promise<FastifyInstance> {
  const admit = (request: FastifyRequest, reply: FastifyReply): void => {
    trace(api, request, reply);
    reply.headers(SECURITY_HEADERS);
    checkHost(options, request.raw);
  };
  const app = Fastify({
    loggerInstance: log,
    // Fastify's own lines hold the URL, and so what was searched for.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    forceCloseConnections: true,
    http: { maxHeaderSize: MAX_REQUEST_HEAD_BYTES },
    clientErrorHandler: refuseUnreadable,
    routerOptions: { maxParamLength: 2048 },
    frameworkErrors: (error, request, reply) => {
      try {
        admit(request, reply);
        sendError(reply, error);
      } catch (refusal) {
        sendError(reply, refusal);
      }
    },
  });
  decorateRequests(app);
  app.setErrorHandler((error, _, reply) => sendError(reply, error));
  app.setNotFoundHandler((request, reply) =>
    isPage(request) ? reply.sendFile("index.html") : sendError(reply, notFound("path")),
  );

  if (options.allowedOrigins.length > 0) await allowOrigins(app, options);
  app.addHook("onRequest", async (request, reply) => admit(request, reply));

  await app.register(v1Router(runtime, options, api.routes), { prefix: "/v1" });
  await app.register(swagger, {
    mode: "static",
    specification: { document: api.documents.openapi() as StaticDocumentSpec["document"] },
  });
  await app.register(swaggerUi, {
    routePrefix: "/v1/docs",
    uiConfig: { urls: [{ name: "letterd", url: "/v1/openapi.json" }] },
    theme: { title: "letterd API" },
  });
  serveMcp(app, runtime, options, () => urlOf(app));
  serveOAuthCallback(app, runtime);
  await serveWebApp(app);
  return app;
}

/** One line for each request, also for a stream that its reader ends. It holds nothing that the caller wrote. */
function trace({ metrics }: Api, request: FastifyRequest, reply: FastifyReply): void {
  const start = performance.now();
  reply.header("x-request-id", request.id).raw.once("close", () => {
    const operation = request.routeOptions.config?.declared?.operationId ?? "other";
    const status = reply.statusCode;
    const elapsed = performance.now() - start;
    metrics.observeRequest(operation, status, elapsed);
    const { method, grant } = request;
    request.log.info({ method, operation, status, tokenId: grant?.tokenId, ms: Math.round(elapsed) }, "request");
  });
}

/** A path that the web app answers for: outside `/v1`, and not a missing file. */
function isPage({ method, url }: FastifyRequest): boolean {
  return (method === "GET" || method === "HEAD") && !/^\/+v1\b|^[^?]*\./i.test(url);
}

/** A preflight is answered before the Host check runs, so a foreign Host turns CORS off and falls through to it. */
async function allowOrigins(app: FastifyInstance, options: PerimeterOptions): Promise<void> {
  await app.register(cors, {
    delegator: async ({ headers }: FastifyRequest) => ({
      origin: isAllowedHost(options, headers.host) && options.allowedOrigins.includes(headers.origin ?? ""),
      methods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
      allowedHeaders: ["authorization", "content-type", "last-event-id", "if-none-match", ...MCP_HEADERS],
      exposedHeaders: ["etag", "x-request-id", "content-disposition"],
      strictPreflight: false,
      maxAge: 600,
    }),
  });
}
