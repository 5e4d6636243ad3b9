import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { actionsOn, webScenes } from "./scene.ts";

const scene = webScenes();

const IN_INBOX = { folders: ["inbox"] };
const LUNCH = [
  { subject: "Re: Lunch", inReplyTo: "lunch@x", text: "Noon it is.\n\nOn Monday, Bo wrote:\n> When suits you?\n" },
  { subject: "Lunch", messageId: "lunch@x", from: "Bo <bo@example.org>", text: "When suits you?", flags: ["\\Seen"] },
];

test("reading by keyboard marks mail as read, folds quotations, and keeps a URL for each step", async () => {
  const attachments = [{ filename: "menu.txt", contentType: "text/plain", content: "Soup of the day" }];
  const { page, reader, button, press, see, expectRows, expectOpen, expectOnServer } = await scene([
    ...LUNCH,
    { subject: "Menu", attachments },
  ]);
  await expectRows(["Lunch", "Menu"]);
  await expect.poll(() => page.title()).toBe("Inbox (2) · letterd");
  await press("j", "Enter");
  await reader.getByText("Quoted text").waitFor();
  expect(await reader.locator("blockquote").isVisible()).toBe(false);
  await reader.getByText("Quoted text").click();
  expect(await reader.locator("blockquote").innerText()).toBe("When suits you?");
  await expectOnServer({ "Re: Lunch": { keywords: ["$seen"] }, Menu: { keywords: [] } });
  await expect.poll(() => page.title()).toBe("Inbox (1) · letterd");

  await press("j");
  await expectOpen("Menu");
  await page.reload();
  await page.getByTitle("menu.txt", { exact: true }).click();
  await see("Soup of the day");
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(download.suggestedFilename()).toBe("menu.txt");
  await press("Escape");
  await page.goBack();
  await see("No conversation is open");
  await page.goForward();
  await expectOpen("Menu");
});

test("search follows the typing, marks its matches, explains a mistake, and can be saved", async () => {
  const { page, daemon, button, press, see, expectRows } = await scene([
    { subject: "Bill", text: "Your invoice for March" },
    "Invoices of 2026",
    "Holiday",
  ]);
  await press("/");
  await page.keyboard.type("invo");
  await expectRows(["Bill", "Invoices of 2026"]);
  expect(await page.locator("mark").allTextContents()).toEqual(expect.arrayContaining(["invoice", "Invoices"]));
  await page.keyboard.type("ice after:soon");
  await page.getByRole("status").filter({ hasText: "date" }).waitFor();
  await page.getByRole("searchbox").fill("");
  await expectRows(["Bill", "Invoices of 2026", "Holiday"]);

  await button("Search operators").click();
  await page.getByRole("button", { name: "Words in the subject" }).click();
  await page.keyboard.type("holi");
  await expectRows(["Holiday"]);
  await button("Save search").click();
  await page.keyboard.type("Away\n");
  await page.getByRole("link", { name: "Away 1" }).waitFor();
  expect((await daemon.api.get("/smart-mailboxes")).items.at(-1)).toMatchObject({
    name: "Away",
    query: "subject:holi*",
  });
  await page.getByRole("searchbox").fill("zebra");
  await see("No mail matches");
});

test("triage by keyboard reaches the server, and undo puts back exactly what it changed", async () => {
  const filed = { subject: "Re: Re: Lunch", inReplyTo: "lunch@x", folder: "Archive" };
  const { page, press, button, expectRows, expectOpen, expectOnServer } = await scene([
    ...LUNCH,
    "Two",
    "Three",
    filed,
  ]);
  const subject = "Re: Re: Lunch";
  await expectRows([subject, "Two", "Three"]);
  await press("j", "e");
  await expectRows(["Two", "Three"]);
  await expectOnServer({ Lunch: { folders: ["archive"] }, "Re: Lunch": { folders: ["archive"] } });
  await press("z");
  await expectRows([subject, "Two", "Three"]);
  await expectOnServer({ Lunch: IN_INBOX, "Re: Lunch": IN_INBOX, [subject]: { folders: ["archive"] } });

  await press("x", "j", "x", "s", "Shift+I", "l");
  await page.keyboard.type("to do\n");
  const marked = { keywords: ["$flagged", "$seen", expect.stringMatching(/^to.+do$/)] };
  await expectOnServer({ Two: marked, Three: marked });
  await press("v");
  await page.keyboard.type("Plans\n");
  await expectRows([subject]);
  await expectOnServer({ Two: { folders: ["Plans"] }, Three: { folders: ["Plans"] } });
  await press("z");
  await expectRows([subject, "Two", "Three"]);
  await press("z", "z", "z");
  await expectOnServer({ Two: { ...IN_INBOX, keywords: [] }, Three: { ...IN_INBOX, keywords: [] } });

  await press("j", "o");
  await expectOpen("Two");
  await press("#");
  await expectOpen("Three");
  await press("Control+k");
  await page.keyboard.type("trash\n");
  await expectRows(["Two"]);
  await press("j", "#");
  await button("Delete for good").click();
  await expectRows([]);
  await expectOnServer(expect.not.objectContaining({ Two: expect.anything() }));
});

test("marking all as read and emptying Trash touch only the mailbox in view", async () => {
  const { page, button, expectRows, expectOnServer } = await scene(["Kept", { subject: "Binned", folder: "Trash" }]);
  await button("More for Inbox").click();
  await button("Mark all as read").click();
  await button("Mark as read").click();
  await expectOnServer({ Kept: { keywords: ["$seen"] }, Binned: { keywords: [] } });
  await page.getByRole("link", { name: "Trash" }).click();
  await expectRows(["Binned"]);
  await button("More for Trash").click();
  await button("Empty Trash").click();
  await button("Delete for good").click();
  await expectOnServer(expect.toSatisfy((messages) => Object.keys(messages).join() === "Kept"));
});

test("triage shows before the daemon answers, and a refusal by the server brings the mail back with its reason", async () => {
  const { page, imap, press, button, see, expectRows, expectOnServer } = await scene(["One", "Two"]);
  await expectRows(["One", "Two"]);
  const held = [];
  await page.route("**/bulk/move", (route) => void held.push(route), { times: 1 });
  imap.answer(/ UID MOVE /, "NO [OVERQUOTA] The mailbox is full");
  await press("j", "e");
  await expectRows(["Two"]);
  await expect.poll(() => page.title()).toBe("Inbox (1) · letterd");
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await see("A change was rolled back");
  await expectRows(["One", "Two"]);
  await press("g", "o");
  await button("Try again").click();
  await see("Nothing is waiting");
  await expectOnServer({ One: { folders: ["archive"] } });
});

test("a second tab follows the first, and both follow the server", async () => {
  const { page, daemon, other, press, expectRows } = await scene(["One", "Two"]);
  const tab = await page.context().newPage();
  await tab.goto(daemon.url);
  const second = actionsOn(tab);
  await second.expectRows(["One", "Two"]);
  await press("j", "e", "s");
  await second.expectRows(["Two"]);
  await second.row("Two").getByRole("img", { name: "Flagged" }).waitFor();
  await other.append("INBOX", mail({ subject: "News" }));
  await second.expectRows(["News", "Two"]);
  await expectRows(["News", "Two"]);
});

test("the unified inbox scrolls through every conversation of two accounts, down and back, with few rows held", async () => {
  const { page, daemon } = await scene(["Row 0"], { viewport: { width: 1200, height: 1800 } });
  const local = await addAccount(daemon.api, localAccount());
  onTestFinished(() => daemon.api.delete(local.path));
  const subjects = Array.from({ length: 420 }, (_, index) => `Row ${index}`);
  const lines = subjects.slice(1).map((subject, index) =>
    JSON.stringify({
      base64: mail({ subject }).toString("base64"),
      receivedAt: new Date(Date.UTC(2020, 0) - index * 1000),
    }),
  );
  const path = `${local.path}/mailboxes/${(await local.mailbox("inbox")).id}/messages`;
  await daemon.api.request("POST", path, {
    body: Buffer.from(lines.join("\n")),
    headers: { "content-type": "application/x-ndjson" },
  });
  const limits = [];
  page.on("request", (request) => limits.push(Number(new URL(request.url()).searchParams.get("limit"))));

  for (const index of [0, 18, 60, 140, 190, 240, 290, 340, 398, 250, 3]) {
    const scrollAndRead = () =>
      page.locator(".list-scroller").evaluate((list, index) => {
        list.scrollTop = index * 82;
        const rows = [...list.querySelectorAll(".row")].filter((row) => row.offsetTop >= index * 82);
        return rows.slice(0, 20).map((row) => row.querySelector(".row-subject")?.textContent);
      }, index);
    await expect.poll(scrollAndRead).toEqual(subjects.slice(index, index + 20));
    expect(await page.locator(".row").count()).toBeLessThan(35);
  }
  expect(Math.max(...limits)).toBe(200);
});

test("unsubscribing asks first, and uses one click where the list offers it", async () => {
  const posts = [];
  const list = createServer((request, response) => response.end(String(posts.push(request.url))));
  await once(list.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void list.close());
  const oneClick = {
    "List-Unsubscribe": "<https://list.test/leave>",
    "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
  };
  const { page, network, open, button, see, expectOpen } = await scene([
    { subject: "Weekly", headers: oneClick },
    { subject: "Old list", headers: { "List-Unsubscribe": "<mailto:list+leave@list.test?subject=Let%20me%20go>" } },
  ]);
  // The lab only pretends to resolve this, and posts to the stand-in on loopback.
  network.addresses.set("list.test", ["198.20.0.1"]);
  network.hosts.set("list.test", `http://127.0.0.1:${list.address().port}`);
  await open("Weekly");
  await button("Unsubscribe").click();
  await see("letterd will ask list.test");
  expect(posts).toEqual([]);
  await page.keyboard.press("Enter");
  await see("Unsubscribed.");
  expect(posts).toEqual(["/leave"]);
  await open("Old list");
  await expectOpen("Old list");
  await button("Unsubscribe").click();
  await see("list+leave@list.test");
  expect(await page.getByLabel("Subject").inputValue()).toBe("Let me go");
});

test("moving to a new path makes the folders that are missing", async () => {
  const { page, open, press, see, other } = await scene(["Gas", "Water"]);
  for (const [subject, path] of Object.entries({ Gas: "Bills/Energy", Water: "bills/Water" })) {
    await open(subject);
    await press("v");
    await page.getByPlaceholder("Move to…").fill(path);
    await page.getByText(`Create the folder “${path}”`).click();
    await see(`moved to ${path}`);
  }
  await expect
    .poll(() => other.contents())
    .toMatchObject({ INBOX: [], "Bills/Energy": [{ subject: "Gas" }], "Bills/Water": [{ subject: "Water" }] });
});

test("a row shows the time that places it, not that of a later draft", async () => {
  const draft = { subject: "Re: Plan", inReplyTo: "plan@x", folder: "Drafts", flags: ["\\Draft"] };
  const { row, expectRows, account } = await scene([draft, "News", { subject: "Plan", messageId: "plan@x" }]);
  await expectRows(["News", "Plan"]);
  expect(await row("Plan").locator("time").getAttribute("datetime")).toBe((await account.message("Plan")).receivedAt);
});
