import { fetchChromium } from "./chromium.ts";
import { fetchCyrus } from "./cyrus.ts";
import { fetchDovecot } from "./dovecot-programs.ts";

/** Fetches the servers and the browser once, before test files run side by side. */
export async function setup(): Promise<void> {
  await fetchDovecot();
  await fetchCyrus();
  await fetchChromium();
}
