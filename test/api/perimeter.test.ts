import { once } from "node:events";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { plantWorld } from "../access/world.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { bearer, wire } from "./wire.ts";

const APP = "https://app.example.org";
const FOREIGN = "https://foreign.example";
const JSON_BODY = { "content-type": "application/json" };

let daemon;
let world;
let admin;
beforeAll(async () => {
  daemon = await startTestDaemon({ allowHosts: ["Mail.Example.org", "nas.example:8443"], allowOrigins: [`${APP}/`] });
  admin = bearer(daemon.api.token);
});
beforeEach(async () => {
  world ??= await plantWorld(daemon.api);
});
afterAll(() => daemon.stop());

const verdict = async (...request) => {
  const { status, code } = await wire(daemon, ...request);
  return code ?? status;
};

describe("the five checks", () => {
  test("come in order, and each answers before the body is sent", async () => {
    const reader = bearer((await daemon.mint({ actions: ["read"] })).token);
    const post = (headers) =>
      verdict("POST", "/v1/tokens", { ...JSON_BODY, "content-length": "99999999", ...headers }, { held: true });
    expect(await post({ host: "foreign.example", origin: FOREIGN })).toBe("host_not_allowed");
    expect(await post({ origin: FOREIGN })).toBe("origin_not_allowed");
    expect(await post({})).toBe("unauthorized");
    expect(await post(reader)).toBe("forbidden");
    expect(await post(admin)).toBe("too_large");
  });

  test.each(["/v1/health", "/v1/openapi.json", "/v1/asyncapi.json", "/v1/docs", "/", "/inbox"])(
    "host-before-exempt: %s needs no token, but an allowed Host",
    async (path) => {
      expect(await verdict("GET", path, { origin: FOREIGN })).toBe(200);
      expect(await verdict("GET", path, { host: "foreign.example" })).toBe("host_not_allowed");
    },
  );

  test.each(["GET", "POST", "OPTIONS", "PROPFIND"])(
    "%s of an unknown path is a 404 after checks 1 to 4",
    async (method) => {
      for (const path of ["/v1", "/v1/", "/v1/nothing/here"]) {
        expect(await verdict(method, path, { ...admin, host: "foreign.example" })).toBe("host_not_allowed");
        expect(await verdict(method, path, { ...admin, origin: FOREIGN })).toBe("origin_not_allowed");
        expect(await verdict(method, path)).toBe("unauthorized");
        expect(await verdict(method, path, admin)).toBe("not_found");
      }
    },
  );

  test("the token counts in the Authorization header only", async () => {
    const { token } = daemon.api;
    for (const [query, headers] of [
      [`?token=${token}&access_token=${token}`, {}],
      ["", { cookie: `token=${token}` }],
      ["", { authorization: token }],
      ["", { authorization: `Basic ${token}` }],
    ]) {
      const answer = await wire(daemon, "GET", `/v1/whoami${query}`, headers);
      expect([answer.code, answer.headers["www-authenticate"]]).toEqual(["unauthorized", "Bearer"]);
    }
    expect(await verdict("GET", "/v1/whoami", { authorization: `bearer  ${token}` })).toBe(200);
  });

  test("a token revoked while its request's body is on the way does nothing", async () => {
    const { id, token } = await daemon.mint({});
    const headers = { ...bearer(token), ...JSON_BODY, "transfer-encoding": "chunked", expect: "100-continue" };
    const answer = wire(daemon, "POST", "/v1/smart-mailboxes", headers, { held: true });
    await once(answer.outgoing, "continue");
    await daemon.api.delete(`/tokens/${id}`);
    answer.outgoing.end(JSON.stringify({ name: "Late", query: "late" }));
    expect((await answer).code).toBe("unauthorized");
    expect((await daemon.api.get("/smart-mailboxes")).items.filter(({ builtIn }) => !builtIn)).toEqual([]);
  });
});

describe("odd spellings", () => {
  test.each([
    "localhost",
    "LOCALHOST:1",
    "127.0.0.1:80",
    "[::1]",
    "[::1]:7325",
    "mail.example.org:443",
    "nas.example:8443",
  ])("Host %s is allowed, and still needs a token", async (host) =>
    expect(await verdict("GET", "/v1/whoami", { host })).toBe("unauthorized"),
  );

  test.each([
    "foreign.example:7325",
    "localhost.foreign.example",
    "foreign.example@localhost",
    "localhost:80@foreign.example",
    "localhost:",
    "[::2]",
    "[::1].foreign.example",
    "::1",
    "nas.example",
    "nas.example:8444",
    "",
  ])("Host %j is refused, whatever a proxy header says", async (host) => {
    const headers = { ...admin, host, "x-forwarded-host": "localhost" };
    for (const path of ["/v1/health", "/v1/%zz"]) expect(await verdict("GET", path, headers)).toBe("host_not_allowed");
  });

  test("two Host headers are refused", async () => {
    const { status } = await wire(daemon, "GET", "/v1/health", { host: ["localhost", "foreign.example"] });
    expect([400, 403]).toContain(status);
  });

  test("the daemon's own origins and the named ones pass, also as a Referer", async () => {
    const proxied = { host: "mail.example.org", origin: "https://mail.example.org" };
    const own = [daemon.url, daemon.url.replace("127.0.0.1", "localhost"), APP];
    for (const headers of [proxied, ...own.flatMap((origin) => [{ origin }, { referer: `${origin}/a?b` }])])
      expect(await verdict("GET", "/v1/whoami", { ...admin, ...headers })).toBe(200);
  });

  test.each([
    { origin: "null" },
    { origin: "" },
    { origin: "http://localhost:1" },
    { origin: "http://app.example.org" },
    { origin: `${APP}.foreign.example` },
    { origin: `${APP}@foreign.example` },
    { origin: [APP, FOREIGN] },
    { origin: "null", referer: `${APP}/` },
    { referer: `${FOREIGN}/${APP}` },
    { referer: "about:blank" },
  ])("%j is refused", async (headers) => {
    expect(await verdict("GET", "/v1/whoami", { ...admin, ...headers })).toBe("origin_not_allowed");
  });

  test("no other method or spelling of a path gives what the plain one refuses", async () => {
    const { accountId, messageId } = world.beside;
    const scoped = bearer((await daemon.mint({ mailboxId: world.inside.mailboxId })).token);
    const tail = `accounts/${accountId}/messages/${messageId}`;
    const paths = [
      `/v1/${tail}`,
      `/v1/${tail}/`,
      `/v1/${tail};x`,
      `/v1/${tail}%00`,
      `/v1/${tail}#/health`,
      `/v1//${tail}`,
      `//v1/${tail}`,
      `/V1/${tail}`,
      `/%761/${tail}`,
      `/v1/${tail.replaceAll("_", "%5F")}`,
      `/v1/${tail.replaceAll("/", "%2F")}`,
      `/v1/health/../${tail}`,
      `/v1/docs/../${tail}`,
      `/v1/docs/static/%2e%2e/%2e%2e/${tail}`,
      `/v1/accounts/${accountId}/messages/${world.inside.messageId}/../${messageId}`,
      `/v1/accounts/${accountId}/messages/${world.inside.messageId}%2F..%2F${messageId}`,
      `${daemon.url}/v1/${tail}`,
    ];
    expect(await verdict("GET", paths[0], admin)).toBe(200);
    for (const path of paths) {
      for (const method of ["GET", "HEAD", "OPTIONS"]) {
        for (const headers of [{}, scoped, { ...admin, origin: FOREIGN }, { ...admin, host: "foreign.example" }])
          expect([401, 403, 404], `${method} ${path}`).toContain((await wire(daemon, method, path, headers)).status);
      }
    }
  });

  test("a repeated filter meets no caveat", async () => {
    const [inside, abroad] = [world.inside.accountId, world.abroad.accountId];
    const scoped = bearer((await daemon.mint({ accountId: inside })).token);
    for (const path of ["/v1/search", "/v1/events", "/v1/conversations"]) {
      for (const query of [`${inside}&accountId=${abroad}`, `${abroad}&accountId=${inside}`, `${inside},${abroad}`])
        expect(await verdict("GET", `${path}?accountId=${query}`, scoped)).toBe("forbidden");
    }
    expect(await verdict("GET", `/v1/search?accountId=${inside}&accountId=${abroad}`, admin)).toBe("invalid_request");
    expect(await verdict("GET", `/v1/accounts/${inside}/messages?accountId=${abroad}`, scoped)).toBe("invalid_request");
  });
});

describe("CORS", () => {
  const preflight = (target, headers) =>
    wire(target, "OPTIONS", "/v1/accounts", { "access-control-request-method": "POST", ...headers });

  test("a named origin gets a preflight without a token, and can read an error", async () => {
    const { status, headers } = await preflight(daemon, { origin: APP });
    expect([status, headers["access-control-allow-origin"]]).toEqual([204, APP]);
    expect(headers["access-control-allow-headers"]).toContain("authorization");
    expect(headers).not.toHaveProperty("access-control-allow-credentials");
    const refusal = await wire(daemon, "GET", "/v1/accounts", { origin: APP });
    expect([refusal.code, refusal.headers["access-control-allow-origin"]]).toEqual(["unauthorized", APP]);
  });

  test("is off for another origin, for a foreign Host, and by default", async () => {
    const plain = await startTestDaemon();
    onTestFinished(() => plain.stop());
    for (const [target, headers] of [
      [daemon, { origin: FOREIGN }],
      [daemon, { origin: "null" }],
      [daemon, { origin: APP, host: "foreign.example" }],
      [plain, { origin: APP }],
    ]) {
      const answer = await preflight(target, headers);
      expect([answer.status, answer.headers["access-control-allow-origin"]]).toEqual([403, undefined]);
    }
  });

  test.each(["*", "null", "app.example.org"])("%s cannot be named as an origin", async (origin) => {
    await expect(startTestDaemon({ allowOrigins: [origin] })).rejects.toThrow("is not an origin");
  });
});

describe("--no-auth", () => {
  test("drops the token check alone", async () => {
    const open = await startTestDaemon({ noAuth: true });
    onTestFinished(() => open.stop());
    const reader = bearer((await open.mint({ actions: ["read"] })).token);
    const answers = [{}, { host: "foreign.example" }, { origin: FOREIGN }, reader].map((headers) =>
      wire(open, "GET", "/v1/settings", headers),
    );
    expect((await Promise.all(answers)).map(({ code, status }) => code ?? status)).toEqual([
      200,
      "host_not_allowed",
      "origin_not_allowed",
      "forbidden",
    ]);
  });

  test("lets any placeholder through, but never turns a revoked token into the admin", async () => {
    const open = await startTestDaemon({ noAuth: true });
    onTestFinished(() => open.stop());
    const { id, token } = await open.mint({ actions: ["read"] });
    await open.api.delete(`/tokens/${id}`);
    expect((await wire(open, "GET", "/v1/settings", bearer("placeholder"))).status).toBe(200);
    expect((await wire(open, "GET", "/v1/settings", bearer(token))).code).toBe("unauthorized");
  });

  test.each(["0.0.0.0", "::"])("is refused on %s", async (host) => {
    await expect(startTestDaemon({ noAuth: true, host })).rejects.toThrow("needs a loopback --host");
  });
});
