import { ApiError, type ErrorCode, quoted } from "../../model/errors.ts";
import { retryAfterMs } from "../../model/retry-after.ts";
import { connectionError, unavailable } from "../connection-errors.ts";

/** A method's error (RFC 8620 3.6.2), or one object's within a /set (5.3). */
export type Problem = {
  readonly type: string;
  readonly description?: string | null;
  readonly existingId?: string;
  readonly invalidRecipients?: readonly string[];
};

export function problemError({ type, description }: Problem): ApiError {
  const said = quoted(`${type}${description ? `: ${description}` : ""}`);
  const error = (code: ErrorCode, reason: string, verdict: string): ApiError =>
    new ApiError(code, `The server ${verdict} (${said}).`, { reason, responseCode: type });
  if (type === "rateLimit") return error("provider_unavailable", "throttled", "asks for a pause");
  if (type === "serverUnavailable" || type === "serverPartialFail")
    return error("provider_unavailable", "busy", "cannot do that now");
  return error("provider_error", "refused", "refused");
}

export function statusError({ status, headers }: Response, body: string, url: URL): ApiError {
  if (status === 401) {
    const advice = "Check the token, or the username and password.";
    return new ApiError("provider_auth_failed", `${url.hostname} rejected the login (HTTP ${status}). ${advice}`, {
      status,
    });
  }
  // RFC 8620 3.6.1: other clients' requests count towards these limits too.
  const retryAfter = headers.get("retry-after");
  if (status === 429 || (status === 503 && retryAfter !== null) || body.includes("maxConcurrent")) {
    const message = `The server asks for a pause (HTTP ${status}).`;
    return new ApiError("provider_unavailable", message, {
      reason: "throttled",
      status,
      retryAfterMs: retryAfterMs(retryAfter ?? "") || undefined,
    });
  }
  if (status >= 500 || status === 408) return unavailable("busy", `${url.host} failed with HTTP ${status}.`);
  const said = headers.get("content-type")?.includes("json") ? `: ${quoted(body)}` : ".";
  return new ApiError("provider_error", `${url.host} refused with HTTP ${status}${said}`, {
    reason: "refused",
    status,
  });
}

export function isProblem(error: unknown, ...types: string[]): boolean {
  return error instanceof ApiError && types.includes(String(error.details?.responseCode));
}

/** fetch wraps the socket's error. */
export function networkError(error: unknown, url: URL): ApiError {
  if (error instanceof ApiError) return error;
  const { cause = error } = error as Error;
  const { code, message } = cause as NodeJS.ErrnoException;
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  const { code: kind, details } = connectionError({ code: String(code), message }, { host: url.hostname, port });
  const advice =
    details?.reason === "certificate"
      ? "To trust a private certificate, name its file in NODE_EXTRA_CA_CERTS."
      : 'If that lasts, check "sessionUrl" and the network.';
  return new ApiError(kind, `The connection to ${url.host} failed (${code ?? message}). ${advice}`, details);
}
