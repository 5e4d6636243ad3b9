import { expect, test } from "vitest";
import { seriousViolations } from "./browser.ts";
import { actionsOn, webScenes } from "./scene.ts";

const scene = webScenes();

const editorOf = (page) => page.getByRole("textbox", { name: "Message" });

async function draftsOf({ daemon, account }) {
  const drafts = await account.messages({ q: "is:draft" });
  return Promise.all(drafts.map(({ id }) => daemon.api.get(`${account.path}/messages/${id}`)));
}

test("a reply by keyboard can be taken back, changed and sent, and goes once", async () => {
  const original = { subject: "Plan", messageId: "plan@x", headers: { Cc: "bo@example.org" }, text: "Shall we?" };
  const { page, office, press, see, expectRows, expectOnServer, reader } = await scene([original]);
  await expectRows(["Plan"]);
  await press("j", "o");
  await reader.getByText("Shall we?").waitFor();
  // Typed at once, before the recipients have been fetched: none of these keys may act as a shortcut.
  await press("a");
  await page.keyboard.type("yes, see");
  await press("Control+Enter");
  await see("Sending…");
  await press("z");
  await expect.poll(() => editorOf(page).innerText()).toMatch(/^yes, see\s*$/);
  await press("End", "Control+b");
  await page.keyboard.type(" you");
  await press("Control+Enter");
  const { to, parsed } = await office.arrival("Re: Plan");
  expect(to).toEqual(["ann@example.org", "bo@example.org"]);
  expect(parsed).toMatchObject({
    inReplyTo: "<plan@x>",
    text: expect.stringMatching(/^yes, see\syou\s+On .* wrote:\s+> Shall we\?\s*$/),
  });
  expect(parsed.html).toMatch(/<b>(\s|&nbsp;)you<\/b>/);
  await see("Sent.");
  await expectOnServer({
    Plan: { folders: ["inbox"], keywords: ["$answered", "$seen"] },
    "Re: Plan": { folders: ["sent"] },
  });
  expect(office.relay.withSubject("Re: Plan")).toHaveLength(1);
});

test("a reply that is begun while its conversation loads takes every key, and answers the latest message", async () => {
  const { page, row, press, expectOpen, reader } = await scene([
    { subject: "Re: Plan", inReplyTo: "plan@x", from: "Bo <bo@example.org>" },
    { subject: "Plan", messageId: "plan@x" },
  ]);
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/v1/read", (route) => held.then(() => route.continue()));
  await row("Plan").click();
  await press("r");
  await page.keyboard.type("yes, agreed");
  release();
  await expectOpen("Plan");
  await reader.getByRole("button", { name: "Remove bo@example.org" }).waitFor();
  expect(await editorOf(page).innerText()).toMatch(/^yes, agreed\s*$/);
});

test("a new message completes addresses, takes dropped files, refuses a bad address and can be scheduled", async () => {
  const app = await scene(["Hello"]);
  const { page, daemon, account, press, button, see } = app;
  const [identity] = (await daemon.api.get(`${account.path}/identities`)).items;
  await daemon.api.patch(`${account.path}/identities/${identity.id}`, { signature: "Robin" });
  await press("c");
  await page.keyboard.type("an");
  await page.getByRole("option", { name: "Ann Lee" }).waitFor();
  await page.keyboard.type("\nkim@example.org, nobody\n");
  await page.getByLabel("Subject").fill("Figures");
  await editorOf(page).fill("One <two>");
  await button("Rich text").click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array([0, 255, 10])], "größe.bin"));
    return transfer;
  });
  await editorOf(page).dispatchEvent("drop", { dataTransfer });
  await see("größe.bin");
  await button("Send").click();
  await see("“nobody” is not a mail address.");
  await button("Remove nobody").click();
  await button("Send later…").click();
  await page.getByRole("button", { name: "Tomorrow morning" }).click();
  await see("It will be sent on");
  expect(await draftsOf(app)).toMatchObject([
    {
      to: [{ name: "Ann Lee", email: "ann@example.org" }, { email: "kim@example.org" }],
      body: { html: null, text: expect.stringMatching(/^One <two>\n\n-- \nRobin\s*$/) },
      attachments: [{ filename: "größe.bin", size: 3 }],
    },
  ]);

  await press("g", "o");
  await see("Scheduled for");
  await button("Cancel and edit").click();
  await see("größe.bin");
  await button("Discard the draft").click();
  await button("Discard").click();
  await expect.poll(() => draftsOf(app)).toEqual([]);
});

test("a forward carries the original's HTML, pictures and files", async () => {
  const attachments = [
    { filename: "dot.gif", contentType: "image/gif", content: "GIF89a", cid: "dot@x" },
    { filename: "terms.txt", content: "Terms" },
  ];
  const app = await scene([
    { subject: "Offer", html: '<table><tr><td>Half price <img src="cid:dot@x"></td></tr></table>', attachments },
  ]);
  await app.open("Offer");
  await app.press("f");
  await app.page.keyboard.type("kim@example.org\n");
  await app.see("Saved");
  await app.page.reload();
  await editorOf(app.page).fill("See this");
  await app.press("Escape");
  await expect
    .poll(() => draftsOf(app))
    .toMatchObject([
      {
        subject: "Fwd: Offer",
        body: { html: expect.stringMatching(/See this.*Forwarded message.*<td>Half price <img src="cid:dot@x"/s) },
        attachments: [{ contentId: "dot@x" }, { filename: "terms.txt" }],
      },
    ]);
});

test("a restart of the daemon loses nothing that was typed or done, even if the tab is closed meanwhile", async () => {
  const app = await scene(["One", "Two"]);
  const { page, daemon, press, see, expectRows, expectOnServer } = app;
  const texts = async () => (await draftsOf(app)).map(({ body }) => body.text.trim().replace(/\s/g, " ")).sort();
  const tab = await page.context().newPage();
  await tab.goto(daemon.url);
  await actionsOn(tab).expectRows(["One", "Two"]);
  await actionsOn(tab).press("c");
  await expectRows(["One", "Two"]);
  await press("c");
  await editorOf(page).fill("Before");
  await see("Saved");

  await daemon.restart(async () => {
    await see("letterd is not answering");
    await page.keyboard.type(" and during");
    await see("Kept in this browser");
    await press("Escape", "j", "e");
    await expectRows(["Two"]);
    await editorOf(tab).fill("In a tab that closes");
    await actionsOn(tab).see("Kept in this browser");
    await tab.close();
  });
  await expect.poll(texts).toEqual(["Before and during"]);
  await expectOnServer({ One: { folders: ["archive"] } });
  await expect.poll(() => page.getByText("letterd is not answering").count()).toBe(0);

  await page.goto(`${daemon.url}/outbox`);
  await page.getByRole("link", { name: "Open", exact: true }).click();
  await expect.poll(texts).toEqual(["Before and during", "In a tab that closes"]);
});

test("the outbox says what became of failed and uncertain mail, and sends again only when told to", async () => {
  const { page, office, account, smtp, press, button, see } = await scene([]);
  const letter = (subject) => ({ to: [{ email: "kim@example.org" }], subject, text: "Text" });
  office.relay.onMessage = () => "550 Not wanted here";
  expect((await account.command("/send", letter("Refused"))).status).toBe("failed");
  office.relay.onMessage = undefined;
  smtp.cutBefore(/^\.$/);
  expect((await account.command("/send", letter("Maybe"))).status).toBe("uncertain");
  await page.getByRole("link", { name: "Outbox 2" }).waitFor();
  await press("g", "o");
  await see(/Not sent.*Not wanted here/);
  await see("May have been sent");
  await button("Try again").waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await button("Try again").click();
  await office.arrival("Refused");
  await button("Send again").click();
  await see("its recipients will get it twice");
  expect(office.relay.withSubject("Maybe")).toEqual([]);
  await page.getByRole("dialog").getByRole("button", { name: "Send again" }).click();
  await office.arrival("Maybe");
  await see("Nothing is waiting");
});
