import { afterAll, beforeAll, expect, test } from "vitest";
import { openapi } from "../support/contracts.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { browserPages } from "../web/browser.ts";

const open = browserPages();
let daemon;
beforeAll(async () => {
  daemon = await startTestDaemon();
});
afterAll(() => daemon.stop());

test("Swagger UI shows every operation from local files alone, and calls one with a token", async () => {
  // A page of its own, since the browser asks for the first one's missing icon whenever it likes.
  const page = await (await open(daemon, "/v1/health", { token: null })).context().newPage();
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => message.type() === "error" && complaints.push([message.text(), message.location()]));
  await page.goto(`${daemon.url}/v1/docs`);
  const operations = Object.values(openapi.paths).flatMap((methods) => Object.keys(methods));
  await expect.poll(() => page.locator(".opblock").count()).toBe(operations.length);

  await page.locator(".auth-wrapper > .authorize").click();
  await page.locator(".modal-ux input").fill(daemon.api.token);
  await page.locator(".modal-ux button.authorize").click();
  await page.locator(".modal-ux .btn-done").click();
  const whoami = page.locator("#operations-Tokens-whoami");
  await whoami.locator(".opblock-summary-control").click();
  await whoami.locator(".try-out__btn").click();
  await whoami.locator(".execute").click();
  expect(await whoami.locator(".live-responses-table").innerText()).toContain('"name": "admin"');

  expect(requests).toContain(`${daemon.url}/v1/openapi.json`);
  expect(requests.filter((url) => !url.startsWith(daemon.url) && !url.startsWith("data:"))).toEqual([]);
  expect(complaints).toEqual([]);
});
