import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sampleMail } from "../../dist/sample/sample-mail.js";
import { accountHandle } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { cliOf, letterd, newFolder, startLetterd } from "./support.ts";

const samples = await sampleMail(new Date());

test("the sample account has its mail and folders when the reply comes, and is added once", async () => {
  const { api, stop } = await startTestDaemon();
  onTestFinished(stop);
  const added = await api.post("/sample-account");
  expect(added).toMatchObject({ provider: { kind: "local" }, status: { state: "idle" } });
  const mailboxes = await accountHandle(api, added.id).mailboxes();
  const pathOf = ({ name, parentId }) =>
    parentId ? `${pathOf(mailboxes.find(({ id }) => id === parentId))}/${name}` : name;
  const folders = mailboxes.flatMap((mailbox) => Array(mailbox.totalMessages).fill(pathOf(mailbox)));
  expect(folders.sort()).toEqual(samples.map(({ folder }) => folder).sort());
  expect((await api.request("POST", "/sample-account")).body).toMatchObject({ details: { accountId: added.id } });
});

test("the demo keeps away from the real folder, and leaves nothing behind", async () => {
  const real = join(newFolder(), "real");
  const demo = startLetterd(["demo"], { env: { LETTERD_DATA_DIR: real, TMPDIR: newFolder() } });
  await demo.shows("/v1/docs");
  expect(demo.stdout).toContain(`${samples.length} sample messages`);
  const [, dataDir] = /--data-dir (\S+)/.exec(demo.stdout);
  expect((await cliOf(dataDir).json(["search", "is:unread"])).length).toBeGreaterThan(3);
  const [, example] = /main\.js (search .*)/.exec(readFileSync(new URL("../../README.md", import.meta.url), "utf8"));
  expect(await cliOf(dataDir).json(example.split(" ")), "the README's search").not.toEqual([]);
  expect(await demo.stop()).toMatchObject({ code: 0, stderr: "" });
  expect([dataDir, real].filter(existsSync)).toEqual([]);
});

test("the demo refuses a folder that is in use", async () => {
  const folder = newFolder();
  writeFileSync(join(folder, "letterd.db"), "");
  expect(await letterd(["demo", "--data-dir", folder])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("new or empty"),
  });
});
