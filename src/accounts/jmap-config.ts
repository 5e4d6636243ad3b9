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
  { sessionUrl, auth, ...others }: Omit<ProviderChange, "kind">,
): JmapConfig {
  if (Object.keys(others).length > 0) throw invalid('A JMAP account has only "sessionUrl" and "auth".');
  if (auth && "oauth" in auth) throw invalid('A JMAP account signs in with a password or a "token", not "oauth".');
  if (sessionUrl !== undefined && auth) return { kind: "jmap", sessionUrl, auth };
  const before = old();
  if (before.kind !== "jmap" || (sessionUrl !== undefined && sessionUrl !== before.sessionUrl))
    throw invalid('Changing "sessionUrl" needs "auth" again.');
  return { ...before, ...(auth && { auth }) };
}

export function publicJmapConfig({ kind, sessionUrl, auth }: JmapConfig): PublicProviderConfig {
  return { kind, sessionUrl, ...("username" in auth && { username: auth.username }) };
}

function invalid(message: string): ApiError {
  return new ApiError("invalid_request", message);
}
