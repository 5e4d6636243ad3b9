import { isDeepStrictEqual } from "node:util";
import { ApiError } from "../model/errors.ts";
import { isLoopbackHost } from "../model/loopback.ts";
import type { JmapConfig, ProviderChange, ProviderConfig, PublicProviderConfig } from "../model/provider-config.ts";

export function checkSessionUrl(sessionUrl: string): void {
  const url = URL.canParse(sessionUrl) ? new URL(sessionUrl) : null;
  if (url?.protocol !== "https:" && url?.protocol !== "http:")
    throw invalid('"sessionUrl" must be a whole URL, such as https://api.fastmail.com/jmap/session.');
  if (url.protocol === "http:" && !isLoopbackHost(url.hostname))
    throw invalid(`"sessionUrl" would send the credentials to ${url.hostname} unencrypted. Use https.`);
  if (url.username !== "" || url.password !== "")
    throw invalid('Give the username and password as "auth", not inside "sessionUrl".');
}

/** `old` is read only if needed, so a whole change mends settings that can no longer be decrypted. */
export function changedJmapConfig(
  old: () => ProviderConfig,
  { sessionUrl, trustedDomains, auth, ...others }: Omit<ProviderChange, "kind">,
): JmapConfig {
  if (Object.keys(others).length > 0)
    throw invalid('A JMAP account has only "sessionUrl", "trustedDomains" and "auth".');
  if (auth && "oauth" in auth) throw invalid('A JMAP account signs in with a password or a "token", not "oauth".');
  const given = { ...(sessionUrl !== undefined && { sessionUrl }), ...(trustedDomains && { trustedDomains }) };
  if (sessionUrl !== undefined && auth) return { kind: "jmap", ...given, sessionUrl, auth };
  const before = old();
  if (before.kind !== "jmap" || !(auth || isDeepStrictEqual(before, { ...before, ...given })))
    throw invalid('Changing "sessionUrl" or "trustedDomains" needs "auth" again.');
  return { ...before, ...given, ...(auth && { auth }) };
}

export function publicJmapConfig({ auth, ...server }: JmapConfig): PublicProviderConfig {
  return { ...server, ...("username" in auth && { username: auth.username }) };
}

function invalid(message: string): ApiError {
  return new ApiError("invalid_request", message);
}
