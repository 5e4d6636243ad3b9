/** Checks 1 and 3: who a request says it is for, and which page it came from. */
import type { IncomingMessage } from "node:http";
import { ApiError } from "../../model/errors.ts";

export type Allowlists = {
  /** Besides the loopback names. An entry with a port allows that port only. */
  readonly allowedHosts: readonly string[];
  /** Besides the daemon's own. */
  readonly allowedOrigins: readonly string[];
};

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
/** RFC 9110 7.2, and no more: a URL parser would also take `evil@localhost`. */
const HOST = /^([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?$/;

export function isAllowedHost({ allowedHosts }: Allowlists, header: string | undefined): boolean {
  const [host, name] = HOST.exec(header?.toLowerCase() ?? "") ?? [];
  return (
    name !== undefined && [...LOOPBACK_NAMES, ...allowedHosts].some((allowed) => allowed === name || allowed === host)
  );
}

/** Keeps out pages that have pointed a name of their own at this machine. */
export function checkHost(lists: Allowlists, { headers, headersDistinct }: IncomingMessage): void {
  if (isAllowedHost(lists, headers.host) && (headersDistinct?.host?.length ?? 1) === 1) return;
  throw new ApiError(
    "host_not_allowed",
    "The daemon does not answer to this host name. Start it with --allow-host to add one.",
  );
}

export function checkOrigin(lists: Allowlists, { headers, socket }: IncomingMessage): void {
  const source = headers.origin ?? headers.referer;
  if (source === undefined) return;
  const url = URL.parse(source);
  if (url && (headers.origin === undefined || url.origin === source)) {
    const isWeb = url.protocol === "http:" || url.protocol === "https:";
    const isOwnPort =
      url.protocol === "http:" && Number(url.port || 80) === socket.localPort && isAllowedHost(lists, url.host);
    if (lists.allowedOrigins.includes(url.origin) || isOwnPort || (isWeb && url.host === headers.host?.toLowerCase()))
      return;
  }
  throw new ApiError(
    "origin_not_allowed",
    "Pages from this origin may not call the daemon. Start it with --allow-origin to add one.",
  );
}
