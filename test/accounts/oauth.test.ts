import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startDialect } from "../lab/dialect.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { startOAuthServer } from "../lab/oauth-server.ts";
import { startProxy } from "../lab/proxy.ts";
import { accountHandle, addAccount, imapAccount, localAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";

let authority, dovecot, proxy, daemon, api;

beforeAll(async () => {
  authority = await startOAuthServer();
  dovecot = await startDovecot({ oauthUrl: authority.checkUrl });
  proxy = await startProxy(dovecot.imapPort);
  daemon = await startTestDaemon();
  api = daemon.api;
});
afterEach(async () => {
  Object.assign(authority, { intercept: null, accessSeconds: 3600 });
  for (const { id } of (await api.get("/accounts")).items) await api.delete(`/accounts/${id}`);
  authority.tokenRequests.length = 0;
  proxy.clearSent();
});
afterAll(async () => {
  await daemon.stop();
  await Promise.all([proxy.stop(), dovecot.stop(), authority.stop()]);
});

const server = (port = proxy.port) => ({ host: "127.0.0.1", port, security: "none" });
const details = ({ username }) => ({ email: `${username}@lab.test`, username, imap: server() });
const start = (user, fields) =>
  api.post("/oauth/start", { account: details(user), client: authority.client, ...fields });
const refreshes = () => authority.tokenRequests.filter(({ grantType }) => grantType === "refresh_token");
const refusals = () => refreshes().filter(({ error }) => error);
const mail = (subject) => `From: a@lab.test\r\nSubject: ${subject}\r\n\r\nText\r\n`;

async function ending({ id }) {
  await expect.poll(async () => (await api.get(`/oauth/sign-ins/${id}`)).status).not.toBe("pending");
  return api.get(`/oauth/sign-ins/${id}`);
}

async function comeBack(url) {
  const response = await fetch(url, { headers: { referer: "https://login.example.org/" } });
  return { status: response.status, type: response.headers.get("content-type"), text: await response.text() };
}

async function oauthAccount(user, port = proxy.port) {
  const oauth = { ...authority.client, refreshToken: await authority.refreshTokenFor(user.username) };
  return imapAccount(user, port, { auth: { username: user.username, oauth } });
}

function storedTokens() {
  const db = new Sqlite(join(daemon.dataDir, "letterd.db"), { readonly: true });
  const rows = db.prepare("SELECT hex(sealed) FROM rotated_tokens").pluck().all();
  db.close();
  return rows;
}

describe("signing in", () => {
  test.each(["client", "confidentialClient"])("a browser sign-in adds an account that syncs: %s", async (client) => {
    const user = dovecot.addUser();
    const signIn = await start(user, { client: authority[client] });
    expect(signIn).toMatchObject({ status: "pending", userCode: null, accountId: null });
    const callback = await authority.visit(signIn, user.username);
    expect(callback.split("?")[0]).toBe(`${daemon.url}/oauth/callback`);
    expect(await comeBack(callback)).toMatchObject({ status: 200, text: expect.stringContaining("signed in") });
    const account = accountHandle(api, (await ending(signIn)).accountId);
    await account.reach("idle");
    expect(proxy.sent().join("\n")).toContain("AUTHENTICATE OAUTHBEARER");

    const { provider } = await api.get(`${account.path}/settings`);
    expect(provider.oauth).toEqual({ server: authority.client.server, clientId: authority[client].clientId });
    const files = readdirSync(daemon.dataDir).filter((name) => name.startsWith("letterd.db"));
    const disk = files.map((name) => readFileSync(join(daemon.dataDir, name), "latin1")).join("");
    for (const { accessToken, refreshToken } of authority.tokenRequests)
      for (const secret of [accessToken, refreshToken, "app secret"]) expect(disk.includes(secret)).toBe(false);
  });

  test("a server that offers XOAUTH2 alone, as Microsoft's does, is signed in to with that", async () => {
    const dialect = () => ({ response: (text) => text.replace(/ AUTH=(PLAIN|LOGIN|OAUTHBEARER)/g, "") });
    const front = await startDialect(proxy.port, dialect);
    await addAccount(api, await oauthAccount(dovecot.addUser(), front.port));
    await front.stop();
    expect(proxy.sent().join("\n")).toContain("AUTHENTICATE XOAUTH2");
  });

  test("a state works once, and a wrong one spends nothing", async () => {
    const user = dovecot.addUser();
    const callback = await authority.visit(await start(user), user.username);
    expect((await comeBack(callback.replace("state=", "state=x"))).status).toBe(400);
    const answers = await Promise.all([comeBack(callback), comeBack(callback)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
    expect(authority.tokenRequests.filter(({ grantType }) => grantType === "authorization_code")).toHaveLength(1);
  });

  test("a code from another sign-in or another issuer is not taken", async () => {
    const user = dovecot.addUser();
    const [first, second] = [await start(user), await start(user)];
    const callback = new URL(await authority.visit(first, user.username));
    const swapped = new URL(callback);
    swapped.searchParams.set("state", new URL(second.url).searchParams.get("state"));
    expect((await comeBack(swapped)).text).toContain("invalid_grant");
    callback.searchParams.set("iss", "https://other.example.org");
    expect((await comeBack(callback)).text).toContain("issuer");
    expect((await api.get("/accounts")).items).toEqual([]);
  });

  test("a refusal is shown as text, and told to the client", async () => {
    const signIn = await start(dovecot.addUser());
    expect(await comeBack(await authority.visit(signIn, null))).toEqual({
      status: 400,
      type: "text/plain; charset=utf-8",
      text: expect.stringContaining("<b>The user said no</b>"),
    });
    expect(await ending(signIn)).toMatchObject({ status: "failed", error: { code: "provider_auth_failed" } });
  });

  test("the device flow waits for the user, then adds the account", async () => {
    const user = dovecot.addUser();
    const signIn = await start(user, { flow: "device" });
    await expect.poll(() => authority.tokenRequests.at(-1)?.error).toBe("authorization_pending");
    await authority.visit(signIn, user.username);
    await accountHandle(api, (await ending(signIn)).accountId).reach("idle");

    const declined = await start(dovecot.addUser(), { flow: "device" });
    await authority.visit(declined, null);
    expect((await ending(declined)).error.message).toContain("access_denied");
  });

  test("a sign-in ends when it is cancelled, or its token is revoked or expires", async () => {
    const user = dovecot.addUser();
    const body = { account: details(user), client: authority.client };
    const device = await start(user, { flow: "device" });
    expect((await api.post(`/oauth/sign-ins/${device.id}/cancel`)).error.details).toEqual({ reason: "cancelled" });

    const manager = await daemon.mint({ actions: ["manage"] });
    expect((await manager.request("GET", `/oauth/sign-ins/${device.id}`)).status).toBe(404);
    const callback = await authority.visit(await manager.post("/oauth/start", body), user.username);
    await api.delete(`/tokens/${manager.id}`);
    expect((await comeBack(callback)).status).toBe(400);

    const brief = await daemon.mint({ expiresAt: new Date(Date.now() + 3000).toISOString() });
    expect((await ending(await brief.post("/oauth/start", body))).error.details).toEqual({ reason: "expired" });
    expect((await api.get("/accounts")).items).toEqual([]);
  });

  test("what cannot work is refused before the user is sent anywhere", async () => {
    const user = dovecot.addUser();
    const known = await addAccount(api, imapAccount(user, proxy.port));
    const local = await addAccount(api, localAccount());
    const { client } = authority;
    const account = details(dovecot.addUser());
    const plainHttp = { ...client, server: { ...client.server, tokenUrl: "http://login.lab.test/token" } };
    for (const [body, status, words] of [
      [{ client }, 400, "either"],
      [{ client, account, accountId: known.id }, 400, "either"],
      [{ account }, 400, '"client"'],
      [{ accountId: known.id }, 400, '"client"'],
      [{ client, accountId: local.id }, 400, "IMAP"],
      [{ client, accountId: "missing" }, 404, "account"],
      [{ client, account: details(user) }, 409, "already"],
      [{ client, account: { email: account.email } }, 400, '"imap"'],
      [{ client, account: { ...account, imap: { ...server(), host: "imap.lab.test" } } }, 400, "unencrypted"],
      [{ client: plainHttp, account }, 400, "HTTPS"],
      [{ client, account, redirectUri: "http://mail.lab.test/oauth/callback" }, 400, "HTTPS"],
      [{ client: { server: "google", clientId: "id" }, account, flow: "device" }, 400, "no device flow"],
    ]) {
      const answer = await api.request("POST", "/oauth/start", { body });
      expect([answer.status, answer.body.message]).toEqual([status, expect.stringContaining(words)]);
    }
  });

  test("a password account moves to OAuth, but not as another user", async () => {
    const user = dovecot.addUser();
    const account = await addAccount(api, imapAccount(user, proxy.port));
    const signInAs = async (username) => {
      const signIn = await api.post("/oauth/start", { accountId: account.id, client: authority.client });
      await comeBack(await authority.visit(signIn, username));
      return ending(signIn);
    };
    expect((await signInAs(dovecot.addUser().username)).error.code).toBe("provider_auth_failed");
    expect((await api.get(`${account.path}/settings`)).provider.oauth).toBeUndefined();
    expect((await signInAs(user.username)).status).toBe("succeeded");
    dovecot.setPassword(user.username, "changed");
    await api.post(`${account.path}/verify`);
  });
});

describe("staying signed in", () => {
  test("a rotated token survives a restart, and goes with its account", async () => {
    const before = storedTokens().length;
    const account = await addAccount(api, await oauthAccount(dovecot.addUser()));
    expect(refreshes()).toHaveLength(1);
    await daemon.restart();
    await Promise.all([account.sync(), api.post(`${account.path}/verify`), api.post(`${account.path}/verify`)]);
    expect(refreshes().map(({ error }) => error)).toEqual([undefined, undefined]);
    expect(storedTokens()).toHaveLength(before + 1);
    await api.delete(account.path);
    expect(storedTokens()).toHaveLength(before);
  });

  test("a token is on disk before the mail server sees what came with it", async () => {
    const before = storedTokens().length;
    const stored = proxy.cutBefore(/AUTHENTICATE/).then(() => storedTokens().length);
    const body = await oauthAccount(dovecot.addUser());
    expect((await api.request("POST", "/accounts", { body })).status).toBeGreaterThan(500);
    expect(await stored).toBe(before + 1);
    // The token in the request is spent, and yet the same request works.
    await daemon.restart();
    await addAccount(api, body);
    expect(refusals()).toEqual([]);
  });

  test("a stop waits for the refresh under way", async () => {
    const account = await addAccount(api, await oauthAccount(dovecot.addUser()));
    const arrived = new Promise((resolve) => {
      authority.intercept = () => new Promise((proceed) => resolve(proceed));
    });
    await daemon.restart();
    const proceed = await arrived;
    authority.intercept = null;
    const restarted = daemon.restart();
    await expect.poll(() => fetch(`${daemon.url}/v1/health`).catch(() => "down")).toBe("down");
    proceed(false);
    await restarted;
    await account.sync();
    expect(refusals()).toEqual([]);
  });

  test("changes to an account never bring back a spent token", async () => {
    authority.accessSeconds = 2;
    const account = await addAccount(api, await oauthAccount(dovecot.addUser()));
    while (refreshes().length < 3) {
      const change = api.patch(account.path, { provider: { smtp: null } });
      await Promise.allSettled([change, api.post(`${account.path}/verify`)]);
    }
    authority.accessSeconds = 3600;
    await daemon.restart();
    await account.sync();
    expect(refusals()).toEqual([]);
  });

  test("a session that the server ends with its token goes on with a new one", async () => {
    const account = await addAccount(api, await oauthAccount(dovecot.addUser()));
    const stream = await api.stream({ topic: "account.changed" });
    await authority.withdraw(refreshes()[0].accessToken);
    proxy.cut();
    await expect.poll(() => refreshes().length).toBe(2);
    await account.append("inbox", mail("After"));
    await account.sync();
    stream.close();
    expect(refreshes()).toHaveLength(2);
    expect(stream.events().filter(({ payload }) => payload.after.status.error)).toEqual([]);
  });

  test.each([
    [503, "application/json", '{"error":"temporarily_unavailable"}', "offline"],
    [200, "text/html", "<h1>Hotel Wi-Fi</h1>", "offline"],
    [429, "application/json", '{"error":"rate_limited"}', "throttled"],
  ])("a token endpoint that answers %i %s has not revoked the grant", async (status, type, body, state) => {
    const account = await addAccount(api, await oauthAccount(dovecot.addUser()));
    authority.intercept = (_, response) => response.writeHead(status, { "content-type": type }).end(body);
    await daemon.restart();
    await account.reach(state);
    authority.intercept = null;
    await account.reach("idle");
  });

  test("a revoked grant gives auth_failed, and signing in again keeps the mail and the queue", async () => {
    const user = dovecot.addUser();
    const account = await addAccount(api, await oauthAccount(user));
    const id = await account.append("inbox", mail("Kept"));
    await authority.revoke(user.username);
    proxy.cut();
    await account.reach("auth_failed");
    expect((await account.status()).error.message).toMatch(/invalid_grant.*Sign in again/);
    const queued = await api.post(`${account.path}/messages/${id}/keywords`, { add: ["$flagged"] });
    expect(refusals()).toHaveLength(1);

    proxy.clearSent();
    const signIn = await api.post("/oauth/start", { accountId: account.id });
    await comeBack(await authority.visit(signIn, user.username));
    expect(await ending(signIn)).toMatchObject({ status: "succeeded", accountId: account.id });
    expect((await account.settled(queued)).status).toBe("confirmed");
    await account.reach("idle");
    expect(await account.messages()).toMatchObject([{ id, keywords: ["$flagged"] }]);
    expect(proxy.sent().join("\n")).not.toContain("BODY.PEEK");
  });
});
