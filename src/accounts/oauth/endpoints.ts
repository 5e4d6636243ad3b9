import { ApiError } from "../../model/errors.ts";
import { isLoopbackHost } from "../../model/loopback.ts";
import type { OAuthClient } from "../../model/oauth.ts";

export type Endpoints = {
  /** Null where it depends on who signs in. */
  readonly issuer: string | null;
  readonly authorizationUrl: string;
  readonly tokenUrl: string;
  readonly deviceUrl?: string;
  readonly scope: string;
  /** What the server must be told so that it issues a refresh token. */
  readonly offlineParameters: Readonly<Record<string, string>>;
};

/** Google's device flow refuses the mail scope. */
const GOOGLE: Endpoints = {
  issuer: "https://accounts.google.com",
  authorizationUrl: "https://accounts.google.com/o/oauth2/v2/auth",
  tokenUrl: "https://oauth2.googleapis.com/token",
  scope: "https://mail.google.com/",
  offlineParameters: { access_type: "offline", prompt: "consent" },
};

function microsoft(tenant: string = "common"): Endpoints {
  const base = `https://login.microsoftonline.com/${tenant}/oauth2/v2.0`;
  return {
    issuer: null,
    authorizationUrl: `${base}/authorize`,
    tokenUrl: `${base}/token`,
    deviceUrl: `${base}/devicecode`,
    scope: "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access",
    offlineParameters: {},
  };
}

export function endpointsOf({ server, tenant }: OAuthClient): Endpoints {
  if (server === "microsoft") return microsoft(tenant);
  if (tenant !== undefined) throw new ApiError("invalid_request", '"tenant" is for the server "microsoft" only.');
  if (server === "google") return GOOGLE;
  for (const url of [server.authorizationUrl, server.tokenUrl, server.deviceUrl]) if (url) requireEncrypted(url);
  // OpenID Connect Core 11: `offline_access` is ignored without this prompt.
  return { ...server, offlineParameters: /\boffline_access\b/.test(server.scope) ? { prompt: "consent" } : {} };
}

export function isEncrypted(text: string): boolean {
  const url = URL.parse(text);
  return url?.protocol === "https:" || (url?.protocol === "http:" && isLoopbackHost(url.hostname));
}

export function requireEncrypted(url: string): void {
  if (!isEncrypted(url)) throw new ApiError("invalid_request", `${url} must be an HTTPS URL, or be on loopback.`);
}
