import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { Http } from "../../dist/providers/jmap/http.js";
import { startJmapFront } from "../lab/jmap-front.ts";
import { mail } from "../lab/mail.ts";
import { addAccount } from "../support/account.ts";
import { jmapScenes } from "../support/jmap-scene.ts";

const scene = jmapScenes();
const changed = (account, fields) => ({ ...account, provider: { ...account.provider, ...fields } });
const refusalOf = async (api, body) => (await api.request("POST", "/accounts", { body })).body;

test("a token signs in, is never shown, and can be replaced after it was revoked", async () => {
  const { api, account, network, subjects } = await scene({ INBOX: ["one"] }, { token: "fmu1-secret" });
  const before = await account.messages();
  expect(JSON.stringify([await api.get(account.path), await api.get(`${account.path}/settings`)])).not.toContain(
    "secret",
  );
  const lift = network.intercept(/./, () => ({ status: 401 }));
  await api.request("POST", `${account.path}/sync`);
  await account.reach("auth_failed");
  lift();
  await api.patch(account.path, { provider: { auth: { token: "fmu1-secret" } } });
  await account.reach("idle");
  expect([await subjects(), await account.messages()]).toEqual([["one"], before]);
});

test("wrong settings are refused with their cause", async () => {
  const { api, user, network, newAccount } = await scene({}, { add: false });
  const refusal = (fields) => refusalOf(api, changed(newAccount, fields));
  const saying = (code, text) => ({ code, message: expect.stringContaining(text) });
  expect(await refusal({ auth: { ...user, password: "wrong" } })).toMatchObject(
    saying("provider_auth_failed", "rejected"),
  );
  expect(await refusal({ sessionUrl: "jmap.lab.test" })).toMatchObject(saying("invalid_request", "whole URL"));
  expect(await refusal({ trustedDomains: ["com"] })).toMatchObject(saying("invalid_request", "trustedDomains"));
  network.intercept(/session/, () => ({ status: 200, body: "<html>" }), 1);
  expect(await refusal({})).toMatchObject(saying("provider_error", "as a JMAP server"));
  network.rewrite(/session/, (session) => Object.assign(session, { primaryAccounts: {} }));
  expect(await refusal({})).toMatchObject(saying("provider_auth_failed", "no access to mail"));
});

test("plain HTTP goes to loopback only, whoever names the address", async () => {
  const { api, network, newAccount } = await scene({}, { add: false });
  // This reaches the lab too, but is no name for loopback.
  const apiUrl = `http://[::ffff:127.0.0.1]:${network.port}/jmap/`;
  expect(await refusalOf(api, changed(newAccount, { sessionUrl: apiUrl }))).toMatchObject({ code: "invalid_request" });
  network.rewrite(/session/, (session) => Object.assign(session, { apiUrl }));
  expect((await refusalOf(api, newAccount)).message).toContain("not HTTPS");
  expect(network.exchanges.filter(({ method }) => method !== "session")).toEqual([]);
});

test("credentials go to another origin only once the account names its domain", async ({ onTestFinished }) => {
  const { api, cyrus, network, newAccount } = await scene({ INBOX: ["one"] }, { add: false });
  const elsewhere = await startJmapFront(cyrus.httpPort);
  onTestFinished(elsewhere.stop);
  const origin = `http://127.0.0.1:${elsewhere.port}`;
  const redirect = (method) =>
    network.intercept(method, () => ({ status: 307, headers: { location: `${origin}/jmap/` } }));
  const point = (name) =>
    network.rewrite(/session/, (session) => Object.assign(session, { [name]: origin + session[name] }));
  for (const mislead of [
    () => redirect(/session/),
    () => redirect(/echo/),
    () => point("apiUrl"),
    () => point("downloadUrl"),
  ]) {
    const lift = mislead();
    expect(await refusalOf(api, newAccount)).toMatchObject({
      details: { reason: "untrusted_origin", host: "127.0.0.1" },
    });
    lift();
  }
  const lift = point("eventSourceUrl");
  const account = await addAccount(api, newAccount);
  lift();
  expect(elsewhere.exchanges).toEqual([]);

  point("apiUrl");
  const trustedDomains = ["127.0.0.1"];
  expect((await api.request("PATCH", account.path, { body: { provider: { trustedDomains } } })).status).toBe(400);
  await api.patch(account.path, { provider: { trustedDomains, auth: newAccount.provider.auth } });
  await account.sync();
  expect(elsewhere.exchanges.map(({ method }) => method)).toContain("Mailbox/get");
});

test("a download follows a redirect to storage, without the credentials", async ({ onTestFinished }) => {
  const raw = mail({ subject: "stored" });
  const { api, network, pathOf } = await scene({ INBOX: [raw] });
  const presented = [];
  const storage = createServer(({ headers }, response) => {
    presented.push(headers.authorization);
    response.end(raw);
  });
  await once(storage.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => storage.close().closeAllConnections());
  network.intercept(/download/, () => ({
    status: 302,
    headers: { location: `http://127.0.0.1:${storage.address().port}/` },
  }));
  expect([await api.get(`${await pathOf("stored")}/raw`), presented]).toEqual([raw, [undefined]]);
});

test("Fastmail's own domains are trusted for Fastmail alone", () => {
  const asks = (sessionUrl, url) => () => new Http({ sessionUrl, auth: { token: "t" } }).requireTrusted(new URL(url));
  const fastmail = "https://api.fastmail.com/jmap/session";
  expect(asks(fastmail, "https://phl.api.fastmail.com/jmap/api/")).not.toThrow();
  expect(asks(fastmail, "https://www.fastmailusercontent.com/jmap/download/")).not.toThrow();
  expect(asks(fastmail, "https://notfastmail.com/")).toThrow(/trustedDomains/);
  expect(asks("https://jmap.lab.test/", "https://www.fastmailusercontent.com/")).toThrow(/trustedDomains/);
});
