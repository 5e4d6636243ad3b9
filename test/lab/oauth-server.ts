// oidc-provider on loopback. It requires PKCE, rotates every refresh token, and ends a grant whose token is used twice.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const SCOPE = "mail offline_access";
const MAIL = "urn:lab:mail";
const CLIENT = {
  application_type: "native",
  redirect_uris: ["http://127.0.0.1/oauth/callback"],
  grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
};

export async function startOAuthServer() {
  const http = createServer();
  await once(http.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${http.address().port}`;
  const grants = new Map();
  const server = {
    issuer,
    authorizationUrl: `${issuer}/auth`,
    tokenUrl: `${issuer}/token`,
    deviceUrl: `${issuer}/device/auth`,
    scope: SCOPE,
  };
  const lab = {
    client: { server, clientId: "public" },
    confidentialClient: { server, clientId: "confidential", clientSecret: "app secret" },
    /** For Dovecot's `oauthUrl`. */
    checkUrl: `${issuer}/check`,
    accessSeconds: 3600,
    /** Each request to the token endpoint: `{grantType, error, accessToken, refreshToken}`. */
    tokenRequests: [],
    /** While set, it sees token requests first, and answers one itself by returning true. */
    intercept: null,
    visit,
    /** A refresh token, as a user might have got with another tool. */
    async refreshTokenFor(username) {
      const client = await provider.Client.find("public");
      const grantId = await newGrant(username, "public");
      return new provider.RefreshToken({ accountId: username, client, grantId, scope: SCOPE, resource: MAIL }).save();
    },
    async revoke(username) {
      await provider.AccessToken.revokeByGrantId(grants.get(username));
      await (await provider.Grant.find(grants.get(username))).destroy();
    },
    async withdraw(accessToken) {
      await (await provider.AccessToken.find(accessToken)).destroy();
    },
    async stop() {
      http.closeAllConnections();
      await once(http.close(), "close");
    },
  };

  const provider = new Provider(issuer, {
    clients: [
      { ...CLIENT, client_id: "public", token_endpoint_auth_method: "none" },
      { ...CLIENT, client_id: "confidential", client_secret: "app secret" },
    ],
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["lab"] },
    features: {
      devInteractions: { enabled: false },
      deviceFlow: { enabled: true },
      resourceIndicators: {
        defaultResource: () => MAIL,
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: "mail" }),
      },
    },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    rotateRefreshToken: true,
    ttl: {
      AccessToken: () => lab.accessSeconds,
      ...Object.fromEntries(
        ["DeviceCode", "Grant", "Interaction", "RefreshToken", "Session"].map((kind) => [kind, 600]),
      ),
    },
    clockTolerance: 0,
  });
  provider.use(async (context, next) => {
    await next();
    if (context.path === "/device/auth" && context.status === 200) context.body.interval = 0.05;
    if (context.path !== "/token") return;
    const { error, access_token: accessToken, refresh_token: refreshToken } = context.body;
    lab.tokenRequests.push({ grantType: context.oidc.params?.grant_type, error, accessToken, refreshToken });
  });

  async function newGrant(accountId, clientId) {
    const grant = new provider.Grant({ accountId, clientId });
    grant.addOIDCScope("offline_access");
    grant.addResourceScope(MAIL, "mail");
    grants.set(accountId, await grant.save());
    return grants.get(accountId);
  }

  async function interact(request, response) {
    const accountId = request.headers["x-user"];
    const { params } = await provider.interactionDetails(request, response);
    const result = accountId
      ? { login: { accountId }, consent: { grantId: await newGrant(accountId, params.client_id) } }
      : { error: "access_denied", error_description: "<b>The user said no</b>" };
    await provider.interactionFinished(request, response, result);
  }

  const serve = provider.callback();
  http.on("request", async (request, response) => {
    if (request.url.startsWith("/interaction/")) return interact(request, response);
    if (request.url === "/token" && (await lab.intercept?.(request, response))) return;
    if (request.url !== "/check") return serve(request, response);
    const token = await provider.AccessToken.find(new URLSearchParams(await text(request)).get("token"));
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ active: token !== undefined, username: token?.accountId }));
  });

  /** Acts as the browser of `username`, or with null of one who declines. Gives the URL at which it is sent back. */
  async function visit({ url, userCode }, username) {
    const cookies = new Map();
    for (let next = new URL(url), body; next.origin === issuer; ) {
      const headers = { cookie: [...cookies.values()].join("; "), ...(username && { "x-user": username }) };
      const response = await fetch(next, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
      for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
      const [, xsrf] = /name="xsrf" value="([^"]+)"/.exec(await response.text()) ?? [];
      const location = response.headers.get("location");
      if (!location && (!xsrf || body || next.href !== url)) return null;
      body = location ? undefined : new URLSearchParams({ xsrf, user_code: userCode, confirm: "yes" });
      next = new URL(location ?? next, next);
      if (next.origin !== issuer) return next.href;
    }
    throw new Error(`${url} is not the lab's`);
  }

  return lab;
}
