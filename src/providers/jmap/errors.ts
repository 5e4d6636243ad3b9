import { ApiError } from "../../model/errors.ts";
import { connectionError, unavailable } from "../connection-errors.ts";

const MAX_QUOTED_LENGTH = 300;

/** A method's error (RFC 8620 3.6.2), or one object's within a /set (5.3). */
export type Problem = { readonly type: string; readonly description?: string | null; readonly existingId?: string };

export function problemError({ type, description }: Problem): ApiError {
  const said = `${type}${description ? `: ${description}` : ""}`.slice(0, MAX_QUOTED_LENGTH);
  if (type === "rateLimit") return unavailable("throttled", `The server asks for a pause (${said}).`);
  if (type === "serverUnavailable" || type === "serverPartialFail")
    return unavailable("busy", `The server cannot do that now (${said}).`);
  return new ApiError("provider_error", `The server refused (${said}).`, { reason: "refused", responseCode: type });
}

export function statusError({ status, headers }: Response, body: string, url: URL): ApiError {
  if (status === 401 || status === 403) {
    const advice = "Check the token, or the username and password.";
    return new ApiError("provider_auth_failed", `${url.hostname} rejected the login (HTTP ${status}). ${advice}`);
  }
  // RFC 8620 3.6.1: other clients' requests count towards these limits too.
  if (status === 429 || (status === 503 && headers.has("retry-after")) || body.includes("maxConcurrent"))
    return unavailable("throttled", `The server asks for a pause (HTTP ${status}).`);
  if (status >= 500 || status === 408) return unavailable("server", `${url.host} failed with HTTP ${status}.`);
  const said = headers.get("content-type")?.includes("json") ? `: ${body.slice(0, MAX_QUOTED_LENGTH)}` : ".";
  return new ApiError("provider_error", `${url.host} refused with HTTP ${status}${said}`, {
    reason: "refused",
    status,
  });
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
