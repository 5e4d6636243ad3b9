import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { cliOf } from "./support.ts";

const newScene = imapScenes();

test("a rule acts on new mail, on old mail once confirmed, and keeps what a change does not name", async () => {
  const { daemon, other, onServer } = await newScene({ INBOX: ["Old receipt"], Money: [] });
  const cli = cliOf(daemon.dataDir);
  await cli.ok(["rule", "add", "Receipts", "--query", "receipt", "--mark", "read", "--move", "money"]);
  await cli.refuses(
    [["rule", "apply", "receipts"], 2, "to 1 message. Pass --yes"],
    [["rule", "add", "Idle", "--query", "x"], 2, "what the rule does"],
    [["rule", "add", "Broken", "--query", "larger:much", "--tag", "x"], 2, "At character 8"],
    [["rule", "remove", "None"], 5, "no rule"],
  );
  await other.append("INBOX", mail({ subject: "New receipt" }));
  await expect
    .poll(onServer)
    .toMatchObject({ "New receipt": { folders: ["Money"], keywords: ["$seen"] }, "Old receipt": { keywords: [] } });
  await cli.ok(["rule", "change", "Receipts", "--tag", "paid"]);
  await cli.ok(["rule", "apply", "Receipts", "--yes"]);
  expect((await onServer())["Old receipt"]).toEqual({ folders: ["Money"], keywords: ["paid"] });
  await cli.ok(["rule", "change", "Receipts", "--no-move", "--disable"]);
  expect((await cli.ok(["rule", "list"])).stdout).toMatch(/\tReceipts\treceipt\t\+paid\t1\toff\n/);
});

test("a webhook's secret verifies its deliveries, and a failing one shows until it is retried", async () => {
  const { daemon, other } = await newScene();
  const cli = cliOf(daemon.dataDir);
  const received = [];
  let status = 503;
  const receiver = createServer(async (request, response) => {
    if (status === 200) received.push(new Webhook(secret).verify(await text(request), request.headers));
    response.writeHead(status, { "retry-after": "3600" }).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close());
  const url = `http://127.0.0.1:${receiver.address().port}/`;
  const secret = (await cli.ok(["webhook", "add", url, "--name", "Hook", "--new"])).stdout.trim();
  expect((await cli.json(["webhook", "change", "hook", "--query", "urgent"])).filter).toMatchObject({
    cause: ["arrival"],
  });
  for (const subject of ["Urgent one", "Idle", "Urgent two"]) await other.append("INBOX", mail({ subject }));
  await expect
    .poll(async () => (await daemon.api.get("/webhooks")).items)
    .toMatchObject([{ queued: 2, failure: { status: 503 } }]);
  expect(await cli.run(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('webhook "Hook": failing'),
  });
  await cli.refuses([["webhook", "remove", "Hook"], 2, "2 undelivered events"]);
  status = 200;
  await cli.ok(["webhook", "retry", "Hook"]);
  await expect
    .poll(() => received.map(({ payload }) => payload.after.subject).sort())
    .toEqual(["Urgent one", "Urgent two"]);
});
