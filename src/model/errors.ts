import type { ApiErrorBody } from "./error-body.ts";

export type ErrorCode = ApiErrorBody["code"];

const MAX_QUOTED_LENGTH = 300;

/** A failure whose code and message are meant for the caller. */
export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: ErrorCode, message: string, details?: Record<string, unknown>) {
    super(message);
    this.name = "ApiError";
    this.code = code;
    this.details = details;
  }

  static fromBody(body: ApiErrorBody): ApiError {
    return new ApiError(body.code, body.message, body.details);
  }
}

/** Any other error may quote mail or a secret, so its text stays out of the reply. */
export function toErrorBody(error: unknown): ApiErrorBody {
  if (!(error instanceof ApiError))
    return { code: "internal", message: "Internal error. The daemon's log has the cause." };
  return { code: error.code, message: error.message, ...(error.details && { details: error.details }) };
}

export function hasCode(error: unknown, code: ErrorCode): error is ApiError {
  return error instanceof ApiError && error.code === code;
}

/** The server said no. An answer that makes no sense leaves open what it did. */
export function isRefusal(error: unknown): error is ApiError {
  return hasCode(error, "provider_error") && error.details?.reason !== "protocol";
}

export function notFound(what: string): ApiError {
  return new ApiError("not_found", `There is no such ${what}.`);
}

export function invalidField(field: string, fault: string): ApiError {
  return new ApiError("invalid_request", `The field "${field}" ${fault}.`, { field });
}

/** Another server's words, fit to stand in an error's message. */
export function quoted(said: string): string {
  return said.replace(/\s+/g, " ").slice(0, MAX_QUOTED_LENGTH);
}
