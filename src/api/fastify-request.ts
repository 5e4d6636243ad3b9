import type { FastifyInstance } from "fastify";
import type { ErrorCode } from "../model/errors.ts";
import type { Grant } from "../model/grant.ts";
import type { Route } from "./route.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Set once the token has been recognized, even if the request is then refused. */
    grant: Grant | null;
    errorCode: ErrorCode | null;
  }
  interface FastifyContextConfig {
    declared?: Route;
    /** The catch-all for paths under `/v1` that no route has. */
    unknownPath?: true;
  }
}

export function decorateRequests(app: FastifyInstance): void {
  app.decorateRequest("grant", null);
  app.decorateRequest("errorCode", null);
}
