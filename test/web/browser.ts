import axe from "axe-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../lab/chromium.ts";

/**
 * One Chromium for the enclosing block. The function that it returns opens the app in a new profile, through the sign-in
 * link. A test fails if one of its pages throws.
 */
export function browserPages() {
  let browser;
  const contexts = [];
  const thrown = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(thrown.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async ({ url, api }, path = "/", { token = api.token, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, locale: "en-GB", ...options });
    contexts.push(context);
    context.setDefaultTimeout(30_000);
    context.on("weberror", (error) => thrown.push(error.error().stack));
    const page = await context.newPage();
    await page.goto(`${url}${path}${token ? `#token=${token}` : ""}`);
    return page;
  };
}

/** What axe calls serious or critical on the page as it stands, in light and in dark. A sender's HTML is left out. */
export async function seriousViolations(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })");
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical")
        found.push(...nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`));
    }
  }
  return found;
}
