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
  const { code, command, response, responseCode = 0 } = fault;
  const said = quoted(response ?? fault.message);
  // RFC 5321 4.2.1: a 4xx reply invites another try. By 4.5.3.1.10, so does a 552 that means 452.
  const isFull = responseCode === 552 && command === "RCPT TO" && /\b5\.5\.3\b|too many recip/i.test(said);
  if ((responseCode >= 400 && responseCode < 500) || isFull)
    return unavailable("busy", `The server cannot take the message now: ${said}`);
  // A strange greeting is another matter: it comes from a wrong port.
  if (response !== undefined && !isRefusal(fault) && code !== "EPROTOCOL")
    return unavailable("protocol", `The server's answer makes no sense: ${said}`);
  if (code === "EAUTH") {
    const advice =
      secret === "token"
        ? "Sign in again, and check that the account may use SMTP."
        : "Check the username and password. Many providers need an app password.";
    return new ApiError("provider_auth_failed", `${server.host} rejected the login for sending (${said}). ${advice}`);
  }
  if (command === "STARTTLS" && responseCode > 0) {
    const message = `${server.host}:${server.port} did not start TLS (${said}). Use "security": "tls" with its TLS port, usually 465.`;
    return new ApiError("provider_error", message, { reason: "tls" });
  }
  if (responseCode > 0 || code === "EMESSAGE" || code === "EPROTOCOL")
    return new ApiError("provider_error", `The server refused: ${said}`, {
      reason: "refused",
      ...(responseCode > 0 && { responseCode }),
    });
  return connectionError({ code: fault.originalCode ?? code, message: fault.message }, server);
}
