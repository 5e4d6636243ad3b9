import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { declareApi } from "../../dist/api/index.js";
import { authorizationMap } from "../../dist/api/perimeter/index.js";
import { openapi } from "../support/contracts.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { bearer, wire } from "./wire.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** Each file under the folder, with what it imports: a package's name, or a path from the repository's root. */
function importsUnder(folder) {
  const names = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".ts"));
  return names.flatMap((name) => {
    const file = posix.join(folder, name);
    return ts.preProcessFile(readFileSync(join(ROOT, file), "utf8")).importedFiles.map(({ fileName }) => ({
      file,
      target: fileName.startsWith(".") ? posix.join(file, "..", fileName) : fileName,
    }));
  });
}

test("shared-router-tests: one function builds the router, and tests reach it only as production does", async () => {
  const imports = [...importsUnder("src"), ...importsUnder("test")];
  const importersOf = (pattern) => imports.filter(({ target }) => pattern.test(target)).map(({ file }) => file);
  expect(importersOf(/\/api\/router\.[jt]s$/)).toEqual(["src/server/http.ts"]);
  expect(importersOf(/\/server\/http\.[jt]s$/)).toEqual(["src/server/daemon.ts"]);
  expect(importersOf(/^fastify$/).filter((file) => file.startsWith("test/"))).toEqual([]);

  const daemon = await startTestDaemon();
  onTestFinished(() => daemon.stop());
  const reader = bearer((await daemon.mint({ actions: ["read"] })).token);
  const attempts = [{ host: "foreign.example" }, { origin: "https://foreign.example" }, {}, reader];
  const answers = await Promise.all(attempts.map((headers) => wire(daemon, "GET", "/v1/settings", headers)));
  expect(answers.map(({ code }) => code)).toEqual([
    "host_not_allowed",
    "origin_not_allowed",
    "unauthorized",
    "forbidden",
  ]);
});

test("authz-map-complete: the map has one entry for each documented operation but the three exempt ones", () => {
  const { routes } = declareApi();
  const documented = Object.entries(openapi.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.slice("/v1".length)}`),
  );
  const exempt = ["GET /health", "GET /openapi.json", "GET /asyncapi.json"];
  expect([...authorizationMap(routes).keys(), ...exempt].sort()).toEqual(documented.sort());
  expect(routes).toHaveLength(documented.length);
});

test("unmapped-fails-closed: a route with no entry is denied even to the admin, and its handler never runs", async () => {
  const api = declareApi();
  const model = api.routes.find(({ operationId }) => operationId === "health");
  const ran = [];
  const added = (path, access) => ({ ...model, path, access, handle: async () => ({ calls: ran.push(path) }) });
  const routes = [...api.routes, added("/unmapped"), added("/mapped", { action: "read", mode: "gate" })];
  const daemon = await startTestDaemon({}, { ...api, routes });
  onTestFinished(() => daemon.stop());
  expect((await wire(daemon, "GET", "/v1/unmapped")).code).toBe("unauthorized");
  expect((await wire(daemon, "GET", "/v1/unmapped", bearer(daemon.api.token))).code).toBe("forbidden");
  expect((await wire(daemon, "GET", "/v1/mapped", bearer(daemon.api.token))).status).toBe(200);
  expect(ran).toEqual(["/mapped"]);
});

test("handlers-delegate-domain: API code imports only itself, the model, the runtime's contract and HTTP libraries", () => {
  const allowed =
    /^(src\/(api|model|runtime\/contract)\/.*|fastify|typebox|prom-client|content-disposition|node:(stream|http))$/;
  const imports = importsUnder("src/api");
  expect(imports).toContainEqual({ file: "src/api/router.ts", target: "src/runtime/contract/index.ts" });
  expect(imports.filter(({ target }) => !allowed.test(target))).toEqual([]);
});
