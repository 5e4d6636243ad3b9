import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { ApiErrorBody } from "../model/error-body.ts";
import { ApiError, type ErrorCode, toErrorBody } from "../model/errors.ts";
import { MAX_REQUEST_HEAD_BYTES } from "../model/limits.ts";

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
function errorBodyOf(error: unknown, { routeOptions }: FastifyRequest): ApiErrorBody {
  const { statusCode = 500, message } = error as FastifyError;
  if (error instanceof ApiError || statusCode >= 500) return toErrorBody(error);
  if (statusCode === 413) {
    const limit = Math.round(routeOptions.bodyLimit / 2 ** 20);
    return { code: "too_large", message: `The body of this request can have at most ${limit} MB.` };
  }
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
  const body = errorBodyOf(error, reply.request);
  // A stop hangs up on every caller and then closes the store and the parsers under their requests.
  const level = reply.server.server.listening ? "error" : "debug";
  if (body.code === "internal") reply.log[level]({ err: error }, "request failed");
  if (body.code === "unauthorized") reply.header("www-authenticate", "Bearer");
  // Fastify would hang up, and a caller that is still sending would see a broken pipe in place of this answer.
  if (body.code === "too_large") reply.removeHeader("connection");
  reply.request.errorCode = body.code;
  return reply.status(STATUS_OF_CODE[body.code]).type("application/json").send(body);
}

/** Answers what Node's HTTP parser gave up on, for which there is no request to reply to. */
export function refuseUnreadable({ code }: NodeJS.ErrnoException, socket: Duplex): void {
  const body: ApiErrorBody =
    code === "HPE_HEADER_OVERFLOW"
      ? {
          code: "too_large",
          message: `A request's URL and headers can have at most ${MAX_REQUEST_HEAD_BYTES / 1024} KB.`,
        }
      : { code: "invalid_request", message: `The request could not be read as HTTP (${code}).` };
  const [status, json] = [STATUS_OF_CODE[body.code], JSON.stringify(body)];
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\ncontent-type: application/json\r\nconnection: close`;
  if (socket.writable) socket.write(`${head}\r\ncontent-length: ${json.length}\r\n\r\n${json}`);
  socket.destroy();
}
