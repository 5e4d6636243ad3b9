import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { addPlace } from "../access/world.ts";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { bearer, wire } from "./wire.ts";

const dataDir = mkdtempSync(join(tmpdir(), "letterd-test-"));
let daemon;
let api;
beforeAll(async () => {
  daemon = await startDaemonProcess(dataDir);
  api = apiClient(daemon.url, daemon.adminToken);
});
afterAll(async () => {
  await daemon.stop();
  rmSync(dataDir, { recursive: true, force: true });
});

const logged = () =>
  daemon
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{") && line.endsWith("}"))
    .map((line) => JSON.parse(line));

test.each([
  ["/", {}],
  ["/missing.js", {}],
  ["/v1/docs", {}],
  ["/v1/health", { "x-request-id": "chosen" }],
  ["/v1/health", { host: "foreign.example" }],
  ["/v1/accounts", {}],
  ["/v1/%zz", {}],
])("%s with %j has the security headers, and a request id that is in the log", async (path, sent) => {
  const { status, headers } = await wire(daemon, "GET", path, sent);
  expect(headers).toMatchObject({
    "content-security-policy": expect.stringMatching(/^default-src 'self';.*frame-ancestors 'none'/),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "x-request-id": expect.stringMatching(/^[0-9a-f-]{36}$/),
  });
  await expect
    .poll(() => logged().filter(({ reqId }) => reqId === headers["x-request-id"]))
    .toMatchObject([{ status }]);
});

test("neither the log nor the metrics hold a token, a search or mail", async () => {
  const created = { ...localAccount(), name: "zebra" };
  const account = await addAccount(api, created);
  await addPlace(api, account, "inbox", { subject: "zebra", text: "zebra" });
  const { id, token } = await api.post("/tokens", { name: "zebra" });
  const holder = apiClient(daemon.url, token);
  await holder.get("/search", { q: "zebra" });
  await holder.request("GET", "/search", { query: { q: "larger:zebra" } });
  await holder.request("POST", "/tokens", { body: '{"zebra', headers: { "content-type": "application/json" } });
  await wire(daemon, "GET", `/v1/zebra?token=${token}`, { ...bearer("zebra"), referer: `${daemon.url}/zebra` });
  const stream = await holder.stream();
  const metrics = await api.request("GET", "/metrics");
  stream.close();

  await expect.poll(logged).toContainEqual(expect.objectContaining({ operation: "streamEvents", tokenId: id }));
  expect(logged()).toContainEqual(expect.objectContaining({ operation: "search", status: 200, tokenId: id }));
  expect(metrics.headers.get("content-type")).toMatch(/^text\/plain; version=0.0.4/);
  expect(metrics.body.toString().split("\n")).toEqual(
    expect.arrayContaining([
      'letterd_http_request_duration_seconds_count{operation="search",status="400"} 1',
      'letterd_accounts{state="idle"} 1',
      "letterd_open_streams 1",
      "letterd_pending_mutations 0",
    ]),
  );
  for (const secret of ["zebra", created.email, token, daemon.adminToken])
    expect(daemon.output() + metrics.body).not.toContain(secret);
});

test("the web app is the fallback for pages outside /v1 only", async () => {
  const home = await wire(daemon, "GET", "/");
  expect(home.headers["content-type"]).toMatch(/^text\/html/);
  expect(await wire(daemon, "GET", "/inbox/42?a=b.c")).toMatchObject({ status: 200, text: home.text });
  for (const path of [
    "/missing.js",
    "/../package.json",
    "/%2e%2e/package.json",
    "/v1/inbox",
    "/v1/docs/static/missing",
  ])
    expect(await wire(daemon, "GET", path, bearer(api.token)), path).toMatchObject({ status: 404, code: "not_found" });
  expect((await wire(daemon, "POST", "/inbox")).code).toBe("not_found");
});
