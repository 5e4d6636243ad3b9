import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { hostileMail } from "./hostile-mail.ts";
import { webScenes } from "./scene.ts";

const GIF = Buffer.from("R0lGODlhAgABAIAAAP8AAAAA/ywAAAAAAgABAAACAkQKADs=", "base64");
const heard = [];
const listener = createServer(({ url, headers }, response) => {
  heard.push(headers.referer ? `${url} from ${headers.referer}` : url);
  response.setHeader("content-type", "image/gif").end(GIF);
});
let origin;

beforeAll(async () => {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${listener.address().port}`;
});
beforeEach(() => void heard.splice(0));
afterAll(() => void listener.close().closeAllConnections());
const scene = webScenes();

const frameOf = (page) => page.locator(".mail-frame iframe").contentFrame();
const widthOf = (image) => image.evaluate((element) => element.naturalWidth);

test.each([
  ["as the daemon serves it", false],
  ["even if it got past the daemon's sanitizer", true],
])("hostile HTML runs no script and makes no request, %s", async (_, isRaw) => {
  const mails = Object.entries(hostileMail(origin)).map(([subject, html]) => ({
    subject,
    html: `${html}<p>End of ${subject}</p>`,
  }));
  // In the raw round the app's own reading of the document is not under test, only what the browser lets it do.
  const tried = mails.filter(({ subject }) => !isRaw || subject !== "clobbering");
  const control = { subject: "control", html: `<img src="${origin}/control">` };
  const { page, daemon, open, button, press } = await scene([...tried, control], {
    viewport: { width: 1360, height: 1200 },
  });
  if (isRaw) {
    await page.route(/\/messages\/[^/]+$/, async (route) => {
      const detail = await (await route.fetch()).json();
      const html = tried.find(({ subject }) => subject === detail.subject)?.html ?? detail.body.html;
      await route.fulfill({ json: { ...detail, body: { text: "", html } } });
    });
    await page.reload();
  }
  for (const { subject } of tried) {
    await open(subject);
    await frameOf(page).getByText(`End of ${subject}`).waitFor({ state: "attached" });
    for (const bait of await frameOf(page).getByTitle("try", { exact: true }).all())
      await bait.click({ noWaitAfter: true });
    expect(await page.locator(".mail-frame iframe").evaluate((frame) => frame.offsetHeight), subject).toBeLessThan(
      2000,
    );
  }
  // Quoted into a reply and opened for editing, it is in the app's own document.
  for (const subject of isRaw ? [] : ["handlers", "images", "styles", "foreign"]) {
    await open(subject);
    await frameOf(page).getByText(`End of ${subject}`).waitFor({ state: "attached" });
    await press("r");
    await button("Quoted text").click();
    await button("Edit").click();
    await page.getByRole("textbox", { name: "Message" }).getByText(`End of ${subject}`).waitFor({ state: "attached" });
    await button("Discard the draft").click();
    await button("Discard").click();
  }

  await open("control");
  await button("Show images").click();
  await expect.poll(() => heard).toContain("/control");
  expect(heard).toEqual(["/control"]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect(page.url()).toContain(`${daemon.url}/inbox/`);
  expect(page.context().pages()).toHaveLength(1);
});

test("headers, plain text and attachments stay text", async () => {
  const markup = `<img src=${origin}/text onerror=top.ran=1>`;
  const attachments = [{ filename: "page.html", contentType: "text/html", content: markup }];
  const { page, open, reader } = await scene([
    { subject: markup, from: `"${markup}" <x@example.org>`, text: `${markup} javascript:alert(1)`, attachments },
  ]);
  await open(markup);
  expect(await reader.getByRole("link").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
    `${origin}/text`,
  ]);
  await page.getByTitle("page.html", { exact: true }).click();
  await page.getByRole("dialog").getByText(markup).waitFor();
  expect([heard, await page.evaluate("window.ran")]).toEqual([[], undefined]);
});

test("mail keeps its design and inline images, and remote ones wait for consent by message or by sender", async () => {
  const html = (
    name,
  ) => `<style>.hero{color:rgb(1,2,3)}</style><h1 class="hero">${name}</h1><img alt="inline" src="cid:logo%40x">
    <img alt="remote" width="200" height="60" src="${origin}/${name}"><p>Ann wrote:</p><blockquote type="cite">Earlier words</blockquote>`;
  const attachments = [{ filename: "logo.gif", contentType: "image/gif", content: GIF, cid: "logo@x" }];
  const { page, open, button, press, expectOpen } = await scene([
    ...["one", "two", "three"].map((subject) => ({ subject, html: html(subject), attachments })),
    { subject: "stranger", from: "zed@example.org", html: html("stranger") },
  ]);
  const frame = frameOf(page);
  await open("one");
  await expect.poll(() => widthOf(frame.getByAltText("inline"))).toBe(2);
  expect(await frame.getByRole("heading").evaluate((heading) => getComputedStyle(heading).color)).toBe("rgb(1, 2, 3)");
  expect(await frame.getByText("Earlier words").isVisible()).toBe(false);
  await frame.getByText("Quoted text").click();
  await frame.getByText("Earlier words").waitFor();
  expect(heard).toEqual([]);
  expect(await frame.getByAltText("remote").boundingBox()).toMatchObject({ width: 200, height: 60 });
  await button("Show images").click();
  await expect.poll(() => heard).toEqual(["/one"]);
  await expect.poll(() => widthOf(frame.getByAltText("inline"))).toBe(2);

  // Shortcuts work while the focus is in the frame.
  await frame.getByRole("heading").click();
  await press("j");
  await expectOpen("two");
  await button("Always for this sender").click();
  await expect.poll(() => heard).toEqual(["/one", "/two"]);
  await page.reload();
  await open("three");
  await expect.poll(() => heard).toContain("/three");
  await open("stranger");
  await frame.getByRole("heading", { name: "stranger" }).waitFor();
  await button("Show images").waitFor();
  expect(heard).not.toContain("/stranger");
});
