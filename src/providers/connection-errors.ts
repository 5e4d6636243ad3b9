import { ApiError } from "../model/errors.ts";
import type { Server } from "../model/provider-config.ts";

const CERTIFICATE_FAULT = /CERT|SELF_SIGNED|UNABLE_TO_(VERIFY|GET)|INVALID_CA|HOSTNAME_MISMATCH/;

/** Says what to change when a server cannot be reached or trusted, whatever the protocol. */
export function connectionError(
  error: { code?: string | undefined; message: string },
  { host, port }: Pick<Server, "host" | "port">,
): ApiError {
  const code = error.code ?? "";
  const server = `${host}:${port}`;
  if (CERTIFICATE_FAULT.test(code)) {
    const advice = 'Check the host name. To trust a self-signed certificate, give it as "certificate".';
    return new ApiError("provider_error", `The certificate of ${server} is not trusted (${error.message}). ${advice}`, {
      reason: "certificate",
    });
  }
  if (code.startsWith("ERR_SSL") || code === "EPROTO") {
    const message = `${server} did not answer with TLS. Check the port, or set "security" to "starttls".`;
    return new ApiError("provider_error", message, { reason: "tls" });
  }
  if (code === "ENOTFOUND" || code === "EAI_AGAIN")
    return unavailable("dns", `The host ${host} was not found. Check its spelling and the network.`);
  if (code === "ECONNREFUSED")
    return unavailable("refused", `${server} refused the connection. Check the host and port.`);
  if (code.includes("TIME"))
    return unavailable("timeout", `${server} did not answer in time. Check the host, port and "security".`);
  return unavailable(
    "disconnected",
    `The connection to ${server} ended. If that lasts, check the port and "security".`,
  );
}

export function unavailable(reason: string, message: string): ApiError {
  return new ApiError("provider_unavailable", message, { reason });
}
