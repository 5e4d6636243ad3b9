import type { FastifyError, FastifyReply } from "fastify";
import type { ApiErrorBody } from "../model/error-body.ts";
import { ApiError, type ErrorCode, toErrorBody } from "../model/errors.ts";

export const STATUS_OF_CODE: Record<ErrorCode, number> = {
  invalid_request: 400,
  invalid_query: 400,
  invalid_cursor: 400,
  unauthorized: 401,
  forbidden: 403,
  host_not_allowed: 403,
  origin_not_allowed: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  internal: 500,
  provider_auth_failed: 502,
  provider_error: 502,
  provider_unavailable: 503,
};

/** Fastify's own complaints about a request become ours. */
function errorBodyOf(error: unknown): ApiErrorBody {
  const { statusCode = 500, message } = error as FastifyError;
  if (error instanceof ApiError || statusCode >= 500) return toErrorBody(error);
  if (statusCode === 413) return { code: "too_large", message: "The request body is over this route's limit." };
  if (statusCode === 415)
    return {
      code: "invalid_request",
      message: "This route does not take that Content-Type. JSON needs application/json.",
    };
  return statusCode === 403 || statusCode === 404
    ? { code: "not_found", message: "There is no such path." }
    : { code: "invalid_request", message };
}

export function sendError(reply: FastifyReply, error: unknown): FastifyReply {
  const body = errorBodyOf(error);
  // A stop hangs up on every caller and then closes the store and the parsers under their requests.
  const level = reply.server.server.listening ? "error" : "debug";
  if (body.code === "internal") reply.log[level]({ err: error }, "request failed");
  if (body.code === "unauthorized") reply.header("www-authenticate", "Bearer");
  reply.request.errorCode = body.code;
  return reply.status(STATUS_OF_CODE[body.code]).type("application/json").send(body);
}
