import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startOAuthServer } from "../lab/oauth-server.ts";
import { freePort } from "../lab/processes.ts";
import { startProxy } from "../lab/proxy.ts";
import { startRelay } from "../lab/relay.ts";
import { addAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { startPostOffice } from "../support/post-office.ts";
import { letter } from "./scene.ts";

let authority, office, daemon;
beforeAll(async () => {
  authority = await startOAuthServer();
  const extraConfig = "auth_mechanisms = plain oauthbearer";
  [office, daemon] = await Promise.all([
    startPostOffice({ tls: true, oauthUrl: authority.checkUrl, extraConfig }),
    startTestDaemon(),
  ]);
});
afterAll(async () => {
  await daemon.stop();
  await Promise.all([office.stop(), authority.stop()]);
});

function withSmtp(smtp, user = office.dovecot.addUser()) {
  const account = office.account(user);
  Object.assign(account.provider.smtp, smtp);
  return account;
}

async function oauthOf({ username }) {
  return { username, oauth: { ...authority.client, refreshToken: await authority.refreshTokenFor(username) } };
}

test.each([
  ["tls", "submissionsPort"],
  ["starttls", "submissionPort"],
])("mail goes over %s, to a server whose certificate is trusted and to no other", async (security, port) => {
  const smtp = { security, port: office.dovecot[port] };
  const { status, body } = await daemon.api.request("POST", "/accounts", { body: withSmtp(smtp) });
  expect([status, body.details]).toEqual([502, { reason: "certificate" }]);
  const account = await addAccount(daemon.api, withSmtp({ ...smtp, certificate: office.dovecot.certificate }));
  expect((await account.command("/send", letter(security))).status).toBe("confirmed");
  await office.arrival(security);
});

test("an account whose SMTP settings do not work is refused with the cause", async () => {
  const causeOf = async (smtp) => {
    const { body } = await daemon.api.request("POST", "/accounts", { body: withSmtp(smtp) });
    return body.details?.reason ?? body.code;
  };
  expect(await causeOf({ auth: { username: office.dovecot.addUser().username, password: "wrong" } })).toBe(
    "provider_auth_failed",
  );
  expect(await causeOf({ port: await freePort() })).toBe("refused");
  expect(await causeOf({ security: "tls" })).toBe("tls");
  expect(await causeOf({ security: "starttls", port: office.relay.port })).toBe("tls");
});

test("OAUTHBEARER signs in, with a fresh token when the last was withdrawn", async () => {
  const user = office.dovecot.addUser();
  const proxy = await startProxy(office.dovecot.submissionPort);
  onTestFinished(proxy.stop);
  const account = await addAccount(daemon.api, withSmtp({ port: proxy.port, auth: await oauthOf(user) }, user));
  await authority.withdraw(authority.tokenRequests.at(-1).accessToken);
  proxy.clearSent();
  expect((await account.command("/send", letter("Bearer"))).status).toBe("confirmed");
  expect(proxy.sent().filter((line) => /^(AUTH|MAIL) /.test(line))).toEqual([
    "AUTH OAUTHBEARER",
    "AUTH OAUTHBEARER",
    expect.stringContaining("MAIL"),
  ]);
  await office.arrival("Bearer");
});

test("XOAUTH2 signs in, and mail over the server's size limit fails with that limit", async () => {
  const logins = [];
  const server = await startRelay({
    ...{
      disabledCommands: ["STARTTLS"],
      authMethods: ["XOAUTH2"],
      allowInsecureAuth: true,
      authOptional: false,
      size: 5000,
    },
    onAuth: ({ username, accessToken }, _, done) => done(null, { user: logins.push({ username, accessToken }) }),
  });
  onTestFinished(server.stop);
  const user = office.dovecot.addUser();
  const account = await addAccount(daemon.api, withSmtp({ port: server.port, auth: await oauthOf(user) }, user));
  expect((await account.command("/send", letter("Small"))).status).toBe("confirmed");
  expect(logins.at(-1)).toEqual({ username: user.username, accessToken: authority.tokenRequests.at(-1).accessToken });
  const { status, error } = await account.command("/send", letter("Large", { text: "word ".repeat(2000) }));
  expect([status, error.message, server.arrived.length]).toEqual(["failed", expect.stringContaining("5000"), 1]);
});
