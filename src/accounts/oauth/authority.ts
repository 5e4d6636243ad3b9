import * as oauth from "oauth4webapi";
import { ApiError, quoted } from "../../model/errors.ts";
import type { OAuthClient } from "../../model/oauth.ts";
import { unavailable } from "../../providers/connection-errors.ts";
import { boundedFetch, type Network } from "../network.ts";
import { type Endpoints, endpointsOf, isEncrypted } from "./endpoints.ts";

export type Tokens = oauth.TokenEndpointResponse;
export type BrowserRequest = {
  readonly url: string;
  readonly state: string;
  /** Takes the query with which the browser came back. */
  redeem(query: URLSearchParams): Promise<Tokens>;
};

const REQUEST_MS = 20_000;
/** These say nothing against the grant (RFC 6749 4.1.2.1, RFC 8628 3.5). */
const TEMPORARY_ERRORS = new Set(["server_error", "temporarily_unavailable", "authorization_pending", "slow_down"]);

/** An authorization server, as one client talks to it. It throws `ApiError`s only, and none quotes a token. */
export class Authority {
  readonly #endpoints: Endpoints;
  readonly #server: oauth.AuthorizationServer;
  readonly #client: oauth.Client;
  readonly #clientAuth: oauth.ClientAuth;
  readonly #options: oauth.TokenEndpointRequestOptions;

  constructor(network: Network, client: OAuthClient) {
    const endpoints = endpointsOf(client);
    this.#endpoints = endpoints;
    this.#server = {
      issuer: endpoints.issuer ?? endpoints.tokenUrl,
      token_endpoint: endpoints.tokenUrl,
      device_authorization_endpoint: endpoints.deviceUrl,
    };
    this.#client = { client_id: client.clientId };
    // Google and Microsoft document the secret in the body. Basic is what RFC 6749 2.3.1 requires of all others.
    const withSecret = typeof client.server === "string" ? oauth.ClientSecretPost : oauth.ClientSecretBasic;
    this.#clientAuth = client.clientSecret === undefined ? oauth.None() : withSecret(client.clientSecret);
    this.#options = {
      // `endpointsOf` lets plain HTTP through to loopback only.
      [oauth.allowInsecureRequests]: true,
      [oauth.customFetch]: (url, init) => boundedFetch(network, url, init),
      signal: () => AbortSignal.timeout(REQUEST_MS),
    };
  }

  /** RFC 6749 4.1 with PKCE (RFC 7636). */
  async browserRequest(redirectUri: string, loginHint: string): Promise<BrowserRequest> {
    const { authorizationUrl, scope, offlineParameters, issuer } = this.#endpoints;
    const state = oauth.generateRandomState();
    const verifier = oauth.generateRandomCodeVerifier();
    const url = new URL(authorizationUrl);
    const parameters = {
      ...offlineParameters,
      response_type: "code",
      client_id: this.#client.client_id,
      redirect_uri: redirectUri,
      scope,
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      login_hint: loginHint,
    };
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    const redeem = (query: URLSearchParams): Promise<Tokens> =>
      this.#ask(oauth.processAuthorizationCodeResponse, (server, client, clientAuth) => {
        if (issuer === null) query.delete("iss");
        const answer = oauth.validateAuthResponse(server, client, query, state);
        return oauth.authorizationCodeGrantRequest(
          server,
          client,
          clientAuth,
          answer,
          redirectUri,
          verifier,
          this.#options,
        );
      });
    return { url: url.href, state, redeem };
  }

  /** RFC 8628 3.1. */
  async deviceRequest(): Promise<oauth.DeviceAuthorizationResponse> {
    const { deviceUrl, scope } = this.#endpoints;
    if (!deviceUrl)
      throw new ApiError("invalid_request", 'This server has no device flow for mail. Use "flow": "browser".');
    const answer = await this.#ask(oauth.processDeviceAuthorizationResponse, (...party) =>
      oauth.deviceAuthorizationRequest(...party, { scope }, this.#options),
    );
    // Clients open this URL, so it must be a web page.
    if (!isEncrypted(answer.verification_uri))
      throw new ApiError("provider_error", "The sign-in page that the server named is not an HTTPS URL.");
    return answer;
  }

  redeemDeviceCode(deviceCode: string): Promise<Tokens> {
    return this.#ask(oauth.processDeviceCodeResponse, (...party) =>
      oauth.deviceCodeGrantRequest(...party, deviceCode, this.#options),
    );
  }

  refresh(refreshToken: string): Promise<Tokens> {
    return this.#ask(oauth.processRefreshTokenResponse, (...party) =>
      oauth.refreshTokenGrantRequest(...party, refreshToken, this.#options),
    );
  }

  async #ask<Result>(
    read: (server: oauth.AuthorizationServer, client: oauth.Client, response: Response) => Promise<Result>,
    send: (server: oauth.AuthorizationServer, client: oauth.Client, clientAuth: oauth.ClientAuth) => Promise<Response>,
  ): Promise<Result> {
    try {
      return await read(this.#server, this.#client, await send(this.#server, this.#client, this.#clientAuth));
    } catch (error) {
      throw oauthError(error, new URL(this.#endpoints.tokenUrl).host);
    }
  }
}

/** Only a refusal in OAuth's own terms counts against the grant. An outage or a captive portal never does. */
function oauthError(error: unknown, host: string): ApiError {
  if (error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError) {
    const said = quoted([error.error, error.error_description].filter(Boolean).join(": "));
    if ("status" in error && error.status === 429) return unavailable("throttled", `${host} asks for a pause.`);
    if (TEMPORARY_ERRORS.has(error.error)) return unavailable(error.error, `${host} cannot answer now (${said}).`);
    return refused(host, said);
  }
  if (error instanceof oauth.WWWAuthenticateChallengeError) return refused(host, "invalid_client");
  if (error instanceof oauth.OperationProcessingError)
    return unavailable("oauth", `${host} gave no valid OAuth answer: ${error.message}.`);
  return unavailable("oauth", `${host} could not be reached for a token. Check its URL and the network.`);
}

function refused(host: string, said: string): ApiError {
  const advice = said.includes("_client") ? "Check the client id and secret." : "Sign in again.";
  return new ApiError("provider_auth_failed", `${host} refused the sign-in (${said}). ${advice}`, { reason: "oauth" });
}
