import { X509Certificate } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { ApiError } from "../model/errors.ts";
import { isLoopbackHost } from "../model/loopback.ts";
import type { OAuthClient } from "../model/oauth.ts";
import type { ProviderChange, ProviderConfig, PublicProviderConfig, Server } from "../model/provider-config.ts";
import { changedJmapConfig, checkSessionUrl, publicJmapConfig } from "./jmap-config.ts";
import { endpointsOf } from "./oauth/endpoints.ts";

/** What makes two accounts the same one. */
export function identityOf(email: string, config: ProviderConfig): string {
  if (config.kind === "jmap")
    return JSON.stringify([config.kind, new URL(config.sessionUrl).origin, email]).toLowerCase();
  const parts = config.kind === "local" ? [email] : [config.imap.host, config.imap.port, config.auth.username];
  return JSON.stringify([config.kind, ...parts]).toLowerCase();
}

export function checkConfig(config: ProviderConfig): void {
  if (config.kind === "jmap") checkSessionUrl(config.sessionUrl);
  if (config.kind !== "imap") return;
  for (const server of [config.imap, config.smtp]) if (server) checkServer(server);
  for (const auth of [config.auth, config.smtp?.auth]) if (auth && "oauth" in auth) endpointsOf(auth.oauth);
}

function checkServer({ host, security, certificate }: Server): void {
  if (security === "none" && !isLoopbackHost(host)) {
    throw new ApiError(
      "invalid_request",
      `"security": "none" would send the password to ${host} unencrypted. Use "tls" or "starttls".`,
    );
  }
  try {
    if (certificate !== undefined) new X509Certificate(certificate);
  } catch {
    throw new ApiError("invalid_request", '"certificate" must be a certificate in PEM form.');
  }
}

/** A stored secret never goes to a server other than the one that it was given for. `old` is read only if needed. */
export function changedConfig(
  kind: ProviderConfig["kind"],
  old: () => ProviderConfig,
  change: ProviderChange,
): ProviderConfig {
  const { kind: newKind = kind, ...fields } = change;
  if (newKind !== kind) throw new ApiError("invalid_request", "An account's kind cannot change. Add another account.");
  if (kind === "local") {
    if (Object.keys(fields).length > 0)
      throw new ApiError("invalid_request", "A local account has no server settings.");
    return { kind };
  }
  if (kind === "jmap") return changedJmapConfig(old, fields);
  if (change.sessionUrl !== undefined || change.trustedDomains || (change.auth && "token" in change.auth))
    throw new ApiError("invalid_request", '"sessionUrl", "trustedDomains" and "token" are for JMAP accounts.');
  const before = readIfPossible(old, change);
  const imap = change.imap ?? before?.imap;
  const smtp = change.smtp === undefined ? before?.smtp : (change.smtp ?? undefined);
  const movesImap = !isDeepStrictEqual(imap, before?.imap);
  const exposesAuth = smtp !== undefined && smtp.auth === undefined && !isDeepStrictEqual(smtp, before?.smtp);
  const auth = change.auth ?? (movesImap || exposesAuth ? undefined : before?.auth);
  if (!imap || !auth)
    throw new ApiError("invalid_request", 'Changing a host, port, security or certificate needs "auth" again.');
  return { kind, imap, auth, ...(smtp && { smtp }) };
}

/** A change that is complete in itself mends an account whose old settings can no longer be decrypted. */
function readIfPossible(
  old: () => ProviderConfig,
  change: ProviderChange,
): Extract<ProviderConfig, { kind: "imap" }> | undefined {
  try {
    const config = old();
    return config.kind === "imap" ? config : undefined;
  } catch (error) {
    if (change.imap && change.auth) return undefined;
    throw error;
  }
}

export function publicConfig(config: ProviderConfig): PublicProviderConfig {
  if (config.kind === "local") return config;
  if (config.kind === "jmap") return publicJmapConfig(config);
  const withoutAuth = ({ host, port, security, certificate }: Server): Server => ({
    host,
    port,
    security,
    ...(certificate && { certificate }),
  });
  return {
    kind: config.kind,
    username: config.auth.username,
    imap: config.imap,
    ...(config.smtp && { smtp: withoutAuth(config.smtp) }),
    ...("oauth" in config.auth && { oauth: publicClient(config.auth.oauth) }),
  };
}

function publicClient({ server, clientId, tenant }: OAuthClient): PublicProviderConfig["oauth"] {
  return { server, clientId, ...(tenant && { tenant }) };
}
