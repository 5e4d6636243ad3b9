import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cliOf, newFolder } from "../cli/support.ts";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { startProxy } from "../lab/proxy.ts";
import { addAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { startPostOffice } from "../support/post-office.ts";

test("no secret appears in the log, an error, an event, the audit trail or an export", async () => {
  const dataDir = newFolder();
  const [office, daemon] = await Promise.all([
    startPostOffice(),
    startDaemonProcess(dataDir, { args: ["--log-level", "debug"] }),
  ]);
  const network = await startProxy(office.dovecot.imapPort);
  onTestFinished(() => Promise.all([daemon.stop(), office.stop(), network.stop()]));
  const api = apiClient(daemon.url, daemon.adminToken);
  const user = office.dovecot.addUser();
  const fields = office.account(user, { imapPort: network.port });
  const withAuth = (auth) => ({ body: { ...fields, provider: { ...fields.provider, auth } } });
  const wrong = "not-the-password-7f3a";
  const { token } = await api.post("/tokens", { name: "agent", actions: ["read"] });

  const seen = [
    await api.request("POST", "/accounts", withAuth({ username: user.username, password: wrong })),
    await api.request("POST", "/accounts", withAuth({ password: wrong })),
    await api.request("POST", "/accounts", {
      body: `{"password": ${wrong}}`,
      headers: { "content-type": "application/json" },
    }),
    await api.request("GET", "/accounts", { query: { token } }),
    await apiClient(daemon.url, token).request("GET", "/settings"),
    await apiClient(daemon.url, `${token}x`).request("GET", "/accounts"),
  ];
  expect(seen.map(({ status }) => status)).toEqual([502, 400, 400, 400, 403, 401]);

  const account = await addAccount(api, fields);
  // An IMAP server answers no HTTP, so each delivery fails.
  const hook = await api.post("/webhooks", { url: `http://127.0.0.1:${network.port}/url-secret-9c1d` });
  await account.command("/send", { to: [{ email: "kim@example.org" }], subject: "Hello", text: "Hi" });
  network.refuse(true);
  await account.reach("offline");
  await expect.poll(async () => (await api.get(`/webhooks/${hook.id}`)).failure).not.toBeNull();

  const cli = cliOf(dataDir);
  const exported = join(newFolder(), "all.ndjson");
  await cli.ok(["export", "--format", "ndjson", "--output", exported, "in:anywhere"]);
  const everything = JSON.stringify([
    seen.map(({ body }) => body),
    await (await api.stream({ mode: "catch-up", afterSeq: 0 })).ended,
    await Promise.all(["/audit", "/tokens", "/accounts", `${account.path}/settings`].map((path) => api.get(path))),
    (await api.get(`/webhooks/${hook.id}`)).failure,
    String(await api.get("/metrics")),
    await cli.run(["doctor"]),
    readFileSync(exported, "utf8"),
    daemon.output(),
  ]);
  expect(everything).toContain("sync failed");
  const secrets = {
    password: user.password,
    login: btoa(`\0${user.username}\0${user.password}`),
    wrong,
    token,
    adminToken: daemon.adminToken,
    signing: hook.secret,
    url: "url-secret-9c1d",
    key: readFileSync(join(dataDir, "secret-key"), "utf8").trim(),
  };
  expect(Object.keys(secrets).filter((name) => everything.includes(secrets[name]))).toEqual([]);
});
