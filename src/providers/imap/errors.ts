import type { ImapFlowError } from "imapflow";
import { ApiError } from "../../model/errors.ts";
import type { Server } from "../../model/provider-config.ts";
import { connectionError, unavailable } from "../connection-errors.ts";

/** RFC 5530: these say nothing against the request or the password. */
const TEMPORARY_CODES = new Set(["UNAVAILABLE", "INUSE", "SERVERBUG"]);
const MAX_QUOTED_LENGTH = 300;
const LOGIN_ADVICE = {
  password: "Check the username and password. Many providers need an app password.",
  token: "Check that IMAP is turned on for the account, and sign in again as the user that it names.",
};

export function imapError(
  error: ImapFlowError,
  server: Server,
  secret: keyof typeof LOGIN_ADVICE = "password",
): ApiError {
  if (error instanceof ApiError) return error;
  const code = error.serverResponseCode?.toUpperCase() ?? "";
  const said = (error.responseText ?? error.message).slice(0, MAX_QUOTED_LENGTH);
  if (error.code === "ETHROTTLE" || code === "THROTTLED" || (error.authenticationFailed && code === "LIMIT")) {
    return unavailable("throttled", `The server asks for a pause: ${said}`);
  }
  if (TEMPORARY_CODES.has(code))
    return unavailable(error.authenticationFailed ? "login" : "busy", `The server cannot do that now: ${said}`);
  if (code === "TRYCREATE" || code === "NONEXISTENT") return collectionChanged();
  if (error.authenticationFailed) {
    return new ApiError("provider_auth_failed", `${server.host} rejected the login (${said}). ${LOGIN_ADVICE[secret]}`);
  }
  if (error.responseStatus !== undefined || code !== "") {
    return new ApiError("provider_error", `The server refused: ${said}`, {
      reason: "refused",
      ...(code && { responseCode: code }),
    });
  }
  if (error.tlsFailed && error.code === undefined) {
    const message = `${server.host}:${server.port} did not start TLS (${said}). Use "security": "tls" with its TLS port, usually 993.`;
    return new ApiError("provider_error", message, { reason: "tls" });
  }
  return connectionError(error, server);
}

export function collectionChanged(): ApiError {
  return new ApiError("conflict", "The folder was renamed, deleted or renumbered on the server.");
}
