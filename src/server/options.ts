import { isIPv6 } from "node:net";
import type { Network } from "../accounts/network.ts";
import type { PerimeterOptions } from "../api/perimeter/index.ts";
import { ApiError } from "../model/errors.ts";
import { isLoopbackHost } from "../model/loopback.ts";

export type DaemonOptions = {
  readonly dataDir: string;
  readonly host: string;
  /** Zero picks a free one. */
  readonly port: number;
  readonly allowHosts?: readonly string[];
  readonly allowOrigins?: readonly string[];
  readonly noAuth?: boolean;
  /** In place of the key file in the data folder. */
  readonly secretKey?: string;
  readonly logLevel?: string;
  /** In place of the internet, for discovery and OAuth. */
  readonly network?: Network;
};

/** The address at which this machine reaches the daemon, as a URL writes it. */
export function reachableHost(host: string): string {
  if (host === "0.0.0.0") return "127.0.0.1";
  return isIPv6(host) ? `[${host === "::" ? "::1" : host}]` : host;
}

export function perimeterOptions({
  host,
  allowHosts = [],
  allowOrigins = [],
  noAuth = false,
}: DaemonOptions): PerimeterOptions {
  if (noAuth && !isLoopbackHost(host)) {
    throw new ApiError(
      "invalid_request",
      `--no-auth would open all mail to anyone who can reach ${host}. It needs a loopback --host.`,
    );
  }
  const allowedHosts = [host, ...allowHosts].map((name) => {
    if (/[/*\s]/.test(name))
      throw new ApiError("invalid_request", `"${name}" is not a host name. Give one such as mail.example.org.`);
    return reachableHost(name).toLowerCase();
  });
  const allowedOrigins = allowOrigins.map((text) => {
    const origin = URL.parse(text)?.origin ?? "null";
    if (origin === "null")
      throw new ApiError("invalid_request", `"${text}" is not an origin. Give one such as https://app.example.org.`);
    return origin;
  });
  return { allowedHosts, allowedOrigins, noAuth };
}
