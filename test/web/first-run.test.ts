import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { labNetwork } from "../lab/network.ts";
import { startOAuthServer } from "../lab/oauth-server.ts";
import { otherClient } from "../lab/other-client.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { browserPages, seriousViolations } from "./browser.ts";
import { actionsOn } from "./scene.ts";

const network = labNetwork();
const autoconfig = createServer((_, response) =>
  response.end(`<clientConfig version="1.1"><emailProvider id="x"><displayName>Lab Post</displayName>
    <incomingServer type="imap"><hostname>imap.example.org</hostname><port>993</port><socketType>SSL</socketType>
    <username>%EMAILLOCALPART%</username><authentication>password-cleartext</authentication></incomingServer>
    </emailProvider></clientConfig>`),
);
let authority, dovecot, daemon;

beforeAll(async () => {
  await once(autoconfig.listen(0, "127.0.0.1"), "listening");
  network.hosts.set("autoconfig.example.org", `http://127.0.0.1:${autoconfig.address().port}`);
  authority = await startOAuthServer();
  [dovecot, daemon] = await Promise.all([startDovecot({ oauthUrl: authority.checkUrl }), startTestDaemon({ network })]);
});
afterEach(async () => {
  for (const { id } of (await daemon.api.get("/accounts")).items) await daemon.api.delete(`/accounts/${id}`);
});
afterAll(async () => {
  await daemon.stop();
  await Promise.all([dovecot.stop(), authority.stop(), once(autoconfig.close(), "close")]);
});
const openApp = browserPages();

async function userWithMail(subject) {
  const user = dovecot.addUser();
  await otherClient(dovecot, user).append("INBOX", mail({ subject }));
  return user;
}

async function pointAtDovecot(page) {
  const imap = page.getByRole("group", { name: "IMAP" });
  await imap.getByLabel("IMAP server").fill("127.0.0.1");
  await imap.getByLabel("Port").fill(String(dovecot.imapPort));
  await imap.getByLabel("Security").selectOption("none");
}

test("the sign-in link leads through discovery and a password to the inbox, and later to signing in again", async () => {
  const { username, password } = await userWithMail("First light");
  const page = await openApp(daemon);
  const { button, see, expectRows, press } = actionsOn(page);
  await page.getByLabel("Email address").fill(`${username}@example.org`);
  expect(page.url()).toBe(`${daemon.url}/add-account`);
  expect(await seriousViolations(page)).toEqual([]);
  await press("Enter");
  await see("Sign in to Lab Post");
  await see("imap.example.org");
  await button("Change").click();
  expect(await page.getByLabel("User name").inputValue()).toBe(username);
  await pointAtDovecot(page);
  await page.getByLabel("Password", { exact: true }).fill("wrong");
  await press("Enter");
  await page.getByRole("alert").waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await press("Enter");
  await expectRows(["First light"]);

  dovecot.setPassword(username, "a new one");
  await daemon.restart();
  await page.getByRole("link", { name: "Sign in", exact: true }).click();
  await page.getByLabel("Password").fill("a new one");
  await press("Enter");
  await expectRows(["First light"]);
  await expect.poll(() => page.getByText("needs you to sign in").count()).toBe(0);
});

test("an account is added with OAuth, on servers that discovery did not find", async () => {
  const { username } = await userWithMail("By token");
  const page = await openApp(daemon);
  const { button, see, expectRows, press } = actionsOn(page);
  await page.getByLabel("Email address").fill(`${username}@lab.test`);
  await press("Enter");
  await see("No settings were found");
  await page.getByLabel("Connect by").selectOption("oauth");
  await pointAtDovecot(page);
  const { server, clientId } = authority.client;
  const fields = {
    "User name": username,
    Issuer: server.issuer,
    "Authorization URL": server.authorizationUrl,
    "Token URL": server.tokenUrl,
    Scopes: server.scope,
    "Client ID": clientId,
  };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await button("Continue").click();
  const url = await page.getByRole("link", { name: "Open the sign-in page" }).getAttribute("href");
  await fetch(await authority.visit({ url }, username));
  await expectRows(["By token"]);
});

test("without a good token the app asks for one, and a bad link does not sign anyone out", async () => {
  const { id, token } = await daemon.mint({ actions: ["read", "manage"] });
  const page = await openApp(daemon, "/", { token: "nonsense" });
  const { see, press } = actionsOn(page);
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Sign-in link or token").fill(`${daemon.url}/#token=${token}`);
  await press("Enter");
  await see("Welcome to letterd");
  await Promise.all([page.waitForEvent("load"), page.goto(`${daemon.url}/#token=nonsense`)]);
  await see("Welcome to letterd");
  await daemon.api.delete(`/tokens/${id}`);
  await see("expired or was revoked");
});

test("sample mail fills the app, whose screens have no serious accessibility violation", async () => {
  const page = await openApp(daemon);
  const { button, open, press, see } = actionsOn(page);
  const check = async (screen) => expect(await seriousViolations(page), screen).toEqual([]);
  await button("Try it with sample mail").click();
  await open("Coastal path map");
  await press("r");
  await button("Quoted text").waitFor();
  await check("a conversation with a reply");
  await press("Escape", "x", "?");
  await check("the shortcuts");
  await press("Escape", "Control+k");
  await check("the palette");
  await press("Escape", "e", "/");
  await page.keyboard.type("receipt");
  await page.locator("mark").first().waitFor();
  await open("Receipt 2087");
  await check("a search, HTML mail and a toast");

  await page.setViewportSize({ width: 390, height: 780 });
  await button("Back to the list").click();
  await button("Mailboxes").click();
  await check("a phone's list and drawer");
  await page.getByRole("link", { name: "Outbox" }).click();
  await see("Nothing is waiting");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
});
