import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { apiClient } from "../support/api.ts";
import { seriousViolations } from "./browser.ts";
import { webScenes } from "./scene.ts";

const scene = webScenes();

async function settings(inbox, tab) {
  const app = await scene(inbox);
  const link = (name) => app.page.getByRole("link", { name });
  await link("Settings").click();
  await link(tab).last().click();
  return {
    ...app,
    link,
    shown: (label) => app.page.getByRole("figure", { name: label, exact: true }).locator("pre").innerText(),
    async fill(fields) {
      for (const [label, value] of Object.entries(fields))
        await app.page.getByRole("dialog").getByLabel(label, { exact: true }).fill(value);
    },
    async choose(...names) {
      for (const name of names) await app.button(name).last().click();
    },
  };
}

test("an account is renamed, narrowed, paused and removed, and gains an identity to write as", async () => {
  const { page, daemon, account, link, fill, choose, see, press } = await settings([], "Accounts");
  await link(/^Manage/).click();
  await choose("Rename");
  await fill({ Name: "Work" });
  await choose("Rename", "Change the mail to sync");
  await fill({ "Folders to leave out": "Lists\n" });
  await choose("Save", "Change the servers");
  await fill({ Password: "wrong" });
  await choose("Save");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await choose("Cancel", "Add an identity");
  await fill({ "Your name": "Desk", Address: "desk@lab.test", Signature: "The desk" });
  await choose("Save", "Pause");
  await see("Changes and outgoing mail wait");
  expect(await daemon.api.get(`${account.path}/settings`)).toMatchObject({
    enabled: false,
    sync: { excludeFolders: ["Lists"] },
  });
  expect(await seriousViolations(page)).toEqual([]);

  await press("c");
  await page.getByLabel("From").selectOption({ label: "Desk <desk@lab.test>" });
  await see("The desk");
  await expect.poll(() => account.messages()).toMatchObject([{ from: { name: "Desk", email: "desk@lab.test" } }]);
  await link("Settings").click();
  await link("Manage Work").click();
  await choose("Remove…", "Remove");
  await expect.poll(async () => (await daemon.api.get("/accounts")).items).toEqual([]);
});

test("a rule is previewed as it is typed, runs on new mail, and is applied to old mail on request", async () => {
  const { page, other, fill, choose, see, expectOnServer } = await settings(["Receipt 1", "Hello"], "Rules");
  await choose("Add a rule");
  await fill({ Name: "Receipts", "When new mail matches": "subject:receipt", "Add tags": "money" });
  await see("Matches 1 message now");
  await page.getByLabel("Move it to").selectOption("archive");
  await page.getByLabel("Mark it as read").check();
  expect(await seriousViolations(page)).toEqual([]);
  await choose("Save");
  await see("move to Archive");
  await other.append("INBOX", mail({ subject: "Receipt 2" }));
  const [filed, untouched] = [
    { folders: ["archive"], keywords: ["$seen", "money"] },
    { folders: ["inbox"], keywords: [] },
  ];
  await expectOnServer({ "Receipt 2": filed, "Receipt 1": untouched });
  await choose("More for Receipts", "Apply to existing mail", "Apply");
  await expectOnServer({ "Receipt 1": filed, Hello: untouched });
  await choose("More for Receipts", "Delete", "Delete");
  await see("No rules yet");
});

test("a webhook shows its secret once, and its failing event can be retried and skipped", async () => {
  const requests = [];
  const receiver = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ body, headers: request.headers });
    response.writeHead(body.includes("Poison") ? 503 : 204, { "retry-after": "600" }).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close().closeAllConnections());
  const { other, fill, choose, see, shown } = await settings([], "Webhooks");
  await choose("Add a webhook");
  await fill({ URL: `http://127.0.0.1:${receiver.address().port}/`, Name: "Mine" });
  await choose("Save");
  const verifier = new Webhook(await shown("Signing secret"));
  const subjects = () => requests.map(({ body, headers }) => verifier.verify(body, headers).payload.after.subject);
  await choose("Done");
  await other.append("INBOX", mail({ subject: "Poison" }));
  await expect.poll(subjects).toEqual(["Poison"]);
  await other.append("INBOX", mail({ subject: "Fine" }));
  await choose("Retry now");
  await see("Tried 2 times");
  await choose("Skip this event", "Skip");
  await expect.poll(subjects).toEqual(["Poison", "Poison", "Fine"]);
  await see("Last delivered");
  await choose("More for Mine", "Delete", "Delete");
  await see("No webhooks yet");
});

test("an agent gets a token for what was chosen, its refusals show in its activity, and it can be revoked", async () => {
  const { page, daemon, account, link, fill, choose, see, shown } = await settings(["Public", "Private"], "Agents");
  await choose("Connect an agent");
  await page.getByLabel("Send", { exact: true }).check();
  await see("Limit whom it may write to");
  await fill({ Name: "Helper", "Only to": "@example.org", "Only mail that matches": "subject:public" });
  expect(await seriousViolations(page)).toEqual([]);
  await choose("Make the token");
  const token = await shown("Token");
  expect(JSON.parse(await shown("MCP configuration")).mcpServers.letterd).toEqual({
    type: "http",
    url: `${daemon.url}/mcp`,
    headers: { Authorization: `Bearer ${token}` },
  });
  await choose("Done");
  const agent = apiClient(daemon.url, token);
  expect(await agent.get("/whoami")).toMatchObject({
    actions: ["read", "draft", "send"],
    recipients: ["@example.org"],
    expiresAt: expect.any(String),
  });
  expect((await agent.get("/search")).items).toMatchObject([{ subject: "Public" }]);
  const { id } = await account.message("Private");
  expect((await agent.request("GET", `${account.path}/messages/${id}`)).status).toBe(403);

  await link("Activity of Helper").click();
  await page.getByRole("row", { name: /Get message Refused/ }).waitFor();
  await page.getByRole("row", { name: /Search Allowed/ }).waitFor();
  await link("Agents").click();
  await choose("Revoke Helper", "Revoke");
  await see("Nothing is connected");
  expect((await agent.request("GET", "/whoami")).status).toBe(401);
});
