import type { Schemas } from "../../client/http.ts";
import { usageError } from "../failure.ts";

export type Server = Schemas["Server"];
export type Protocol = "imap" | "smtp";

/** RFC 8314 sections 3 and 7. Port 25 is SMTP's older port that begins in the clear. */
const PORTS = { imap: { tls: 993, clear: [143] }, smtp: { tls: 465, clear: [587, 25] } } as const;

export const SECURITIES = ["tls", "starttls", "none"] as const;

const HOST_AND_PORT = /^(?:\[([\da-f:.]+)\]|([^\s/@:[\]]+))(?::(\d{1,5}))?$/i;

export function serverFault(text: string): string | undefined {
  const match = HOST_AND_PORT.exec(text.trim());
  const port = Number(match?.[3] ?? 1);
  if (match && port >= 1 && port <= 65535) return undefined;
  return "Give a host name, with a port if it is not the usual one: mail.example.org or mail.example.org:1993.";
}

/** Reads `host` or `host:port`. The port and the security each follow from the other, and the connection is encrypted. */
export function parseServer(protocol: Protocol, text: string, security: Server["security"] | undefined): Server {
  const fault = serverFault(text);
  if (fault) throw usageError(`--${protocol}: ${fault}`);
  const [, address, name = "", given] = HOST_AND_PORT.exec(text.trim()) ?? [];
  const { tls, clear } = PORTS[protocol];
  const port = Number(given ?? ((security ?? "tls") === "tls" ? tls : clear[0]));
  const usual = clear.some((candidate) => candidate === port) ? "starttls" : "tls";
  return { host: address ?? name, port, security: security ?? usual };
}

/** The form that `parseServer` reads. */
export function hostAndPort({ host, port }: Server): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

export function serverText(server: Server | null | undefined): string | undefined {
  return server ? `${hostAndPort(server)} (${server.security})` : undefined;
}
