import { ApiError, quoted } from "../../model/errors.ts";
import type { Server } from "../../model/provider-config.ts";
import { connectionError, unavailable } from "../connection-errors.ts";

/** What nodemailer adds to an error. */
export type SmtpFault = Error & {
  readonly code?: string | undefined;
  readonly originalCode?: string | undefined;
  readonly command?: string | undefined;
  readonly response?: string | undefined;
  readonly responseCode?: number | undefined;
};

/**
 * A 421 says that the server is going away, not what became of the message: Dovecot's submission service answers so
 * when it loses its relay, even after passing the message on.
 */
export function isRefusal({ responseCode = 0 }: SmtpFault): boolean {
  return responseCode >= 400 && responseCode < 600 && responseCode !== 421;
}

export function smtpError(fault: SmtpFault, server: Server, secret: "password" | "token" = "password"): ApiError {
  if (fault instanceof ApiError) return fault;
  const { code, command, responseCode } = fault;
  const said = quoted(fault.response ?? fault.message);
  // RFC 5321 4.2.1: a 4xx reply invites another try.
  if (responseCode !== undefined && responseCode >= 400 && responseCode < 500)
    return unavailable("busy", `The server cannot take the message now: ${said}`);
  if (code === "EAUTH") {
    const advice =
      secret === "token"
        ? "Sign in again, and check that the account may use SMTP."
        : "Check the username and password. Many providers need an app password.";
    return new ApiError("provider_auth_failed", `${server.host} rejected the login for sending (${said}). ${advice}`);
  }
  if (command === "STARTTLS" && responseCode !== undefined) {
    const message = `${server.host}:${server.port} did not start TLS (${said}). Use "security": "tls" with its TLS port, usually 465.`;
    return new ApiError("provider_error", message, { reason: "tls" });
  }
  if (responseCode !== undefined || code === "EMESSAGE" || code === "EPROTOCOL")
    return new ApiError("provider_error", `The server refused: ${said}`, {
      reason: "refused",
      ...(responseCode && { responseCode }),
    });
  return connectionError({ code: fault.originalCode ?? code, message: fault.message }, server);
}
