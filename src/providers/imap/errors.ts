import type { ImapFlowError } from "imapflow";
import { ApiError, quoted } from "../../model/errors.ts";
import type { Server } from "../../model/provider-config.ts";
import { connectionError, unavailable } from "../connection-errors.ts";

/** RFC 5530: these say nothing against the request or the password. */
const TEMPORARY_CODES = new Set(["UNAVAILABLE", "INUSE", "SERVERBUG"]);
/** These servers say it in words alone, in a NO or a BYE. At login it must not be taken for a wrong password. */
const LIMIT_TEXTS = [
  /exceeded command or bandwidth limits/i, // Gmail
  /too many (\w+ )?(connections|login attempts)/i, // Gmail, Proton Bridge
  /rate limit/i, // Yahoo
  /volume limit exceed|flow over limit/i, // 163
];
/** Microsoft 365, while the mailbox's back end is away. */
const BUSY_TEXT = /Server Unavailable/i;
/** Microsoft says this after a good login, both in passing and when IMAP is off for the mailbox. */
const NOT_CONNECTED_TEXT = /authenticated but not connected/i;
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
  const code = codeOf(error);
  const said = textOf(error);
  if (
    error.code === "ETHROTTLE" ||
    code === "THROTTLED" ||
    (error.authenticationFailed && code === "LIMIT") ||
    LIMIT_TEXTS.some((text) => text.test(said))
  ) {
    return new ApiError("provider_unavailable", `The server asks for a pause: ${said}`, {
      reason: "throttled",
      ...(error.throttleReset && { retryAfterMs: Math.max(error.throttleReset - (error.throttleWaited ?? 0), 0) }),
    });
  }
  if (NOT_CONNECTED_TEXT.test(said)) {
    const advice = "If that lasts, turn on IMAP for the mailbox, and check that you signed in as its user.";
    return unavailable("login", `${server.host} took the login but did not open the mailbox. ${advice}`);
  }
  if (TEMPORARY_CODES.has(code) || BUSY_TEXT.test(said))
    return unavailable(error.authenticationFailed ? "login" : "busy", `The server cannot do that now: ${said}`);
  if (code === "TRYCREATE" || code === "NONEXISTENT") return collectionChanged();
  if (error.authenticationFailed) {
    return new ApiError("provider_auth_failed", `${server.host} rejected the login (${said}). ${LOGIN_ADVICE[secret]}`);
  }
  if (said === "Unsupported authentication mechanism")
    return new ApiError("provider_auth_failed", `${server.host} offers no login with a ${secret}.`);
  // A tagged BYE ends the connection, and says nothing of the command.
  if (error.responseStatus !== "BYE" && (error.responseStatus !== undefined || code !== "")) return refusal(error);
  if (error.tlsFailed && error.code === undefined) {
    const message = `${server.host}:${server.port} did not start TLS (${said}). Use "security": "tls" with its TLS port, usually 993.`;
    return new ApiError("provider_error", message, { reason: "tls" });
  }
  // imapflow puts the text of a BYE in `reason`, a field that Node's TLS errors have too.
  if (error.reason && !error.code?.startsWith("ERR_"))
    return unavailable("disconnected", `${server.host} ended the connection: ${said}`);
  return connectionError(error, server);
}

export function refusal(error: ImapFlowError): ApiError {
  const code = codeOf(error);
  return new ApiError("provider_error", `The server refused: ${textOf(error)}`, {
    reason: "refused",
    ...(code && { responseCode: code }),
  });
}

/** A FETCH's error has the parsed response alone. */
function codeOf({ serverResponseCode, response }: ImapFlowError): string {
  const parsed = response && typeof response === "object" ? response.attributes?.[0]?.section?.[0]?.value : undefined;
  return String(serverResponseCode ?? parsed ?? "").toUpperCase();
}

function textOf({ responseText, reason, response, message }: ImapFlowError): string {
  return quoted(responseText ?? reason ?? (typeof response === "string" ? response : message));
}

export function collectionChanged(): ApiError {
  return new ApiError("conflict", "The folder was renamed, deleted or renumbered on the server.");
}
