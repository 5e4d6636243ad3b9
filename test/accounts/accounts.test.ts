import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { addAccount, imapAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { startTestDaemon } from "../support/daemon.ts";

let dovecot;
let daemon;
let api;
beforeAll(async () => {
  [dovecot, daemon] = await Promise.all([startDovecot({ tls: true }), startTestDaemon()]);
  api = daemon.api;
});
afterAll(() => Promise.all([daemon.stop(), dovecot.stop()]));

const withServer = (user, server) => imapAccount(user, 0, { imap: { host: "127.0.0.1", ...server } });
const create = (body) => api.request("POST", "/accounts", { body });
const filesHolding = (dataDir, text) =>
  readdirSync(dataDir).filter(
    (name) =>
      name !== "lock" && statSync(join(dataDir, name)).isFile() && readFileSync(join(dataDir, name)).includes(text),
  );

describe("adding an account", () => {
  test.each(["tls", "starttls"])("over %s needs a certificate that it trusts", async (security) => {
    const user = dovecot.addUser();
    const server = { port: security === "tls" ? dovecot.imapsPort : dovecot.imapPort, security };
    expect(await create(withServer(user, server))).toMatchObject({
      status: 502,
      body: { code: "provider_error", details: { reason: "certificate" } },
    });
    expect(await create(withServer(user, { ...server, certificate: dovecot.certificate }))).toMatchObject({
      status: 201,
      body: { status: { state: "syncing" } },
    });
  });

  test("trusting one certificate trusts no other", async () => {
    const server = { port: dovecot.imapsPort, security: "tls" };
    const elsewhere = await startDovecot({ tls: true });
    const reply = await create(withServer(dovecot.addUser(), { ...server, certificate: elsewhere.certificate }));
    await elsewhere.stop();
    expect(reply.body.details).toEqual({ reason: "certificate" });
  });

  test("no password goes to a server that does not start TLS", async () => {
    const plain = await startDovecot();
    const proxy = await startProxy(plain.imapPort);
    const reply = await create(withServer(plain.addUser(), { port: proxy.port, security: "starttls" }));
    await Promise.all([proxy.stop(), plain.stop()]);
    expect(reply).toMatchObject({ status: 502, body: { details: { reason: "tls" } } });
    expect(proxy.sent().filter((line) => /LOGIN|AUTHENTICATE/.test(line))).toEqual([]);
  });

  test("each wrong setting gets an error that says what to change, and adds nothing", async () => {
    const user = dovecot.addUser();
    const closed = await startProxy(dovecot.imapPort);
    await closed.stop();
    const cases = [
      [imapAccount({ ...user, password: "wrong-guess" }, dovecot.imapPort), 502, "provider_auth_failed", /password/],
      [imapAccount(user, closed.port), 503, "provider_unavailable", /host and port/],
      [withServer(user, { port: dovecot.imapPort, security: "tls" }), 502, "provider_error", /starttls/],
      [
        withServer(user, { port: dovecot.imapPort, security: "tls", certificate: "junk" }),
        400,
        "invalid_request",
        /PEM/,
      ],
      [
        withServer(user, { host: "imap.example.invalid", port: 143, security: "none" }),
        400,
        "invalid_request",
        /unencrypted/,
      ],
    ];
    for (const [body, status, code, advice] of cases) {
      const reply = await create(body);
      expect(reply).toMatchObject({ status, body: { code, message: expect.stringMatching(advice) } });
      expect(JSON.stringify(reply.body)).not.toContain(body.provider.auth.password);
    }
    expect((await api.get("/accounts")).items.filter(({ email }) => email.startsWith(user.username))).toEqual([]);
  });

  test("a duplicate is refused, also when both come at once", async () => {
    const body = imapAccount(dovecot.addUser(), dovecot.imapPort);
    const replies = await Promise.all([create(body), create(body)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  });
});

describe("changing an account", () => {
  test("a rejected password is not tried again, and a new one resumes with the mail kept", async () => {
    const user = dovecot.addUser();
    await otherClient(dovecot, user).append("INBOX", mail({ subject: "kept" }));
    const proxy = await startProxy(dovecot.imapPort);
    const account = await addAccount(api, imapAccount(user, proxy.port));
    const before = await account.messages();
    dovecot.setPassword(user.username, "a-new-password");
    await expect
      .poll(async () => (await api.request("POST", `${account.path}/verify`)).body.code)
      .toBe("provider_auth_failed");
    proxy.cut();
    await account.reach("auth_failed");
    proxy.clearSent();
    const { clientMutationId } = await api.post(`${account.path}/messages/${before[0].id}/keywords`, { add: ["x"] });
    await addAccount(api, imapAccount(dovecot.addUser(), dovecot.imapPort));
    expect(proxy.sent()).toEqual([]);

    await api.patch(account.path, { provider: { auth: { username: user.username, password: "a-new-password" } } });
    expect((await account.settled({ clientMutationId })).status).toBe("confirmed");
    expect((await account.messages()).map(({ id }) => id)).toEqual([before[0].id]);
    await api.delete(account.path);
    await proxy.stop();
  });

  test("another port needs the secret again, and messages keep their ids", async () => {
    const user = dovecot.addUser();
    await otherClient(dovecot, user).append("INBOX", mail({ subject: "kept" }));
    const account = await addAccount(api, imapAccount(user, dovecot.imapPort));
    const before = await account.messages();
    const imap = { host: "127.0.0.1", port: dovecot.imapsPort, security: "tls", certificate: dovecot.certificate };
    expect((await api.request("PATCH", account.path, { body: { provider: { imap } } })).status).toBe(400);
    const stream = await api.stream({ accountId: account.id, topic: "message.changed" });
    await api.patch(account.path, {
      name: "Renamed",
      provider: { imap, auth: { username: user.username, password: user.password } },
    });
    await account.sync();
    await account.reach("idle");
    stream.close();
    expect([await account.messages(), stream.events()]).toEqual([before, []]);
    expect(await api.get(`${account.path}/settings`)).toEqual({
      enabled: true,
      sync: {},
      provider: { kind: "imap", username: user.username, imap },
    });
  });

  test("a disabled account keeps its mail and closes its connections", async () => {
    const proxy = await startProxy(dovecot.imapPort);
    const account = await addAccount(api, imapAccount(dovecot.addUser(), proxy.port));
    expect((await api.patch(account.path, { enabled: false })).status.state).toBe("disabled");
    await expect.poll(proxy.connections).toBe(0);
    expect((await api.request("POST", `${account.path}/sync`)).status).toBe(409);
    await api.patch(account.path, { enabled: true });
    await account.reach("idle");
    await api.delete(account.path);
    await proxy.stop();
  });
});

describe("the data folder", () => {
  let own;
  beforeAll(async () => {
    own = await startTestDaemon();
  });
  afterAll(() => own.stop());

  test("never holds a password, and after a removal holds nothing of the mail", async () => {
    const user = dovecot.addUser();
    const password = "correct-horse-battery";
    dovecot.setPassword(user.username, password);
    const other = otherClient(dovecot, { ...user, password });
    await expect
      .poll(() =>
        other.append("INBOX", mail({ subject: "quokkamarker", from: "quokkamarker@example.org" })).then(() => true),
      )
      .toBe(true);
    const account = await addAccount(own.api, imapAccount({ ...user, password }, dovecot.imapPort));
    await own.restart(async () => {
      expect(filesHolding(own.dataDir, password)).toEqual([]);
      expect(filesHolding(own.dataDir, "quokkamarker")).not.toEqual([]);
    });
    await own.api.delete(account.path);
    expect((await own.api.request("GET", account.path)).status).toBe(404);
    await own.restart(async () => expect(filesHolding(own.dataDir, "quokkamarker")).toEqual([]));
    expect((await other.contents()).INBOX).toHaveLength(1);
  });

  test("with another secret key an account asks for its settings again, and keeps its mail", async () => {
    const user = dovecot.addUser();
    await otherClient(dovecot, user).append("INBOX", mail());
    const { provider, ...fields } = imapAccount(user, dovecot.imapPort);
    const { path } = await addAccount(own.api, { ...fields, provider });
    await own.restart(async () => writeFileSync(join(own.dataDir, "secret-key"), "k".repeat(40)));
    const admin = apiClient(own.url, readFileSync(join(own.dataDir, "admin-token"), "utf8").trim());
    await expect
      .poll(async () => (await admin.get(path)).status)
      .toMatchObject({ state: "auth_failed", error: { details: { reason: "secret_key" } } });
    await admin.patch(path, { provider });
    await admin.post(`${path}/sync`);
    expect((await admin.get(`${path}/messages`)).items).toHaveLength(1);
  });

  test("a database from a newer version is refused, and says so", async () => {
    const raiseVersion = async () =>
      new Sqlite(join(own.dataDir, "letterd.db")).exec("PRAGMA user_version = 999").close();
    await expect(own.restart(raiseVersion)).rejects.toThrow(/format 999.*Upgrade letterd/);
  });
});
