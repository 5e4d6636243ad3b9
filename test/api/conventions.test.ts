import { describe, expect, onTestFinished, test } from "vitest";
import { declareApi } from "../../dist/api/index.js";
import { ApiError } from "../../dist/model/errors.js";
import { pathFor, routes } from "../access/requests.ts";
import { addPlace, sharedWorld } from "../access/world.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { bearer, wire } from "./wire.ts";

const { daemon, world } = sharedWorld();

async function complaint(method, path, options) {
  const { status, body } = await daemon.api.request(method, path, options);
  expect([status, body.code]).toEqual([400, "invalid_request"]);
  return body.message;
}

describe("bad input", () => {
  test("every route names an unknown query parameter", async () => {
    for (const route of routes) {
      const message = await complaint(route.method, pathFor(route, world.inside), { query: { colour: "red" } });
      expect(message, route.operationId).toBe('There is no query parameter "colour".');
    }
  });

  test("every route names an unknown field", async () => {
    for (const route of routes.filter(({ method, upload }) => method !== "GET" && !upload)) {
      const message = await complaint(route.method, pathFor(route, world.inside), { body: { colour: "red" } });
      expect(message, route.operationId).toBe('There is no field "colour".');
    }
  });

  const imap = { host: "127.0.0.1", port: 1, security: "none" };
  const auth = { username: "me", password: "secret" };
  test.each([
    [{ kind: "pop", imap, auth }, /^The field "provider.kind" must be one of: imap, jmap, local\.$/],
    [{ imap, auth }, /^The field "provider.kind" is required/],
    ["imap", /^The field "provider" must be object/],
    [{ kind: "imap", auth }, /^The field "provider.imap" is required/],
    [{ kind: "imap", imap: { ...imap, port: "993" }, auth }, /^The field "provider.imap.port" must be integer/],
    [{ kind: "imap", imap: { ...imap, security: "ssl" }, auth }, /"provider.imap.security" must be one of: tls, /],
    [{ kind: "imap", imap, auth: { username: "me", pasword: "x" } }, /^There is no field "provider.auth.pasword"/],
    [{ kind: "imap", imap, auth: { username: "me" } }, /^The field "provider.auth.password" is required/],
    [{ kind: "imap", imap, auth: { ...auth, password: null } }, /^The field "provider.auth.password" must be string/],
    [{ kind: "jmap", auth }, /^The field "provider.sessionUrl" is required/],
    [{ kind: "local", imap }, /^There is no field "provider.imap"/],
  ])("the provider %j gets a message about the kind that was meant", async (provider, message) => {
    expect(await complaint("POST", "/accounts", { body: { email: "me@lab.test", provider } })).toMatch(message);
  });

  test.each([
    ["application/json", '{"name":', /not valid JSON/],
    ["application/json", "[]", /^The body must be object/],
    ["application/json", "null", /^The body must be object/],
    ["application/json", "", /^The field "name" is required/],
    ["application/json", '{"name":"a","__proto__":{}}', /JSON/],
    ["application/x-www-form-urlencoded", '{"name":"a"}', /needs application\/json/],
    ["text/plain", '{"name":"a"}', /needs application\/json/],
  ])("a body of type %s that reads %j", async (type, body, message) => {
    expect(await complaint("POST", "/tokens", { body, headers: { "content-type": type } })).toMatch(message);
  });

  test.each(["0", "501", "ten", "", "1.5"])("limit=%s", async (limit) => {
    expect(await complaint("GET", "/search", { query: { limit } })).toMatch(/^The query parameter "limit" must be/);
  });

  test("a JSON body may have 4 MiB and no more, also when its length is not announced", async () => {
    const headers = { ...bearer(daemon.api.token), "content-type": "application/json", "transfer-encoding": "chunked" };
    const send = (size) => {
      const answer = wire(daemon, "POST", "/v1/read", headers, { held: true });
      answer.outgoing[size > 4 * 1024 * 1024 ? "write" : "end"]('{"calls":[]}'.padEnd(size));
      return answer;
    };
    expect((await send(4 * 1024 * 1024)).status).toBe(200);
    expect(await send(4 * 1024 * 1024 + 1)).toMatchObject({ status: 413, code: "too_large" });
  });
});

test("each error code has its status, and an unforeseen error tells nothing of itself", async () => {
  const api = declareApi();
  const failing = {
    ...api.routes.find(({ operationId }) => operationId === "whoami"),
    path: "/fail/{code}",
    handle: async ({ params: { code } }) => {
      throw code === "internal" ? new Error("hunter2") : new ApiError(code, "It failed.", { at: 1 });
    },
  };
  const broken = await startTestDaemon({ logLevel: "silent" }, { ...api, routes: [...api.routes, failing] });
  onTestFinished(() => broken.stop());
  for (const [status, codes] of Object.entries({
    400: ["invalid_request", "invalid_query", "invalid_cursor"],
    401: ["unauthorized"],
    403: ["forbidden"],
    404: ["not_found"],
    409: ["conflict"],
    413: ["too_large"],
    502: ["provider_auth_failed", "provider_error"],
    503: ["provider_unavailable"],
  })) {
    for (const code of codes) {
      const body = { code, message: "It failed.", details: { at: 1 } };
      expect(await broken.api.request("GET", `/fail/${code}`)).toMatchObject({ status: Number(status), body });
    }
  }
  const { status, body } = await broken.api.request("GET", "/fail/internal");
  expect([status, body]).toEqual([500, { code: "internal", message: expect.not.stringContaining("hunter2") }]);
});

describe("downloads", () => {
  async function downloaded(contentType, filename) {
    const attachments = [{ filename, contentType, content: "<script>alert(1)</script>" }];
    const { messageId } = await addPlace(daemon.api, world.home, "Shared", { attachments });
    const path = `${world.home.path}/messages/${messageId}`;
    const answers = await Promise.all(
      ["attachments/1", "raw"].map((part) => daemon.api.request("GET", `${path}/${part}`)),
    );
    for (const { status, headers } of answers) {
      expect(status).toBe(200);
      expect(headers.get("content-disposition")).toMatch(/^attachment; [ -~]+$/);
      expect(headers.get("content-security-policy")).toMatch(/^sandbox; default-src 'none'/);
      expect([headers.get("x-content-type-options"), headers.get("set-cookie")]).toEqual(["nosniff", null]);
    }
    expect(answers[0].body.toString()).toBe(attachments[0].content);
    return answers[0].headers;
  }

  test.each([
    "text/html",
    "TEXT/HTML",
    "image/svg+xml",
    "application/xhtml+xml",
    "text/xml",
    "text/javascript",
    "text/css",
  ])("%s is served as plain bytes", async (type) =>
    expect((await downloaded(type, "a")).get("content-type")).toBe("application/octet-stream"),
  );

  test("a picture keeps its type", async () => {
    expect((await downloaded("image/png", "a.png")).get("content-type")).toBe("image/png");
  });

  test.each([
    ["a\r\nSet-Cookie: b=c.txt", /filename="a[_ ]*Set-Cookie: b=c.txt"$/],
    ['a"; filename="b.html', /filename="a\\"; filename=\\"b.html"$/],
    ["../..\\a.txt", /filename="?[^/\\]*a.txt"?$/],
    ["a\u202Etxt.exe", /filename="?a_?txt.exe"?$/],
    ["請求書.pdf", /filename\*=UTF-8''%E8%AB%8B%E6%B1%82%E6%9B%B8.pdf$/i],
    ["Grüße.pdf", /filename\*=UTF-8''Gr%C3%BC%C3%9Fe.pdf$/i],
    [`${"a".repeat(900)}.pdf`, /filename="?a{1,200}(.pdf)?"?$/],
  ])("file name %#", async (filename, disposition) => {
    expect((await downloaded("application/pdf", filename)).get("content-disposition")).toMatch(disposition);
  });
});
