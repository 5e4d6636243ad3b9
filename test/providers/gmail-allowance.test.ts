import { expect, test } from "vitest";
import { cliOf } from "../cli/support.ts";
import { mail } from "../lab/mail.ts";
import { gmailScenes } from "../support/gmail-scene.ts";

const scene = gmailScenes();
const COUNT = 80;

/** 2.4 MB of archived mail, after one old message in the inbox. */
async function prepare({ web }) {
  await web.append("inbox", mail({ subject: "waiting", text: "Still unanswered." }), [], new Date(1.5e12));
  for (let index = 0; index < COUNT; index += 1) {
    const raw = mail({ subject: `n${index}`, text: `word${index} ${"filler text\n".repeat(2300)}` });
    await web.append("archive", raw, [], new Date(1.6e12 + index * 1000));
  }
}

test("under a daily allowance all mail is listed first, and its text follows, newest first", async () => {
  const { api, daemon, gmail, web, account, pathOf } = await scene(
    {},
    { prepare, sync: { dailyMegabytes: 1 }, wait: false },
  );
  const found = async (q) => (await account.messages({ q })).map(({ subject }) => subject);
  await account.reach("throttled");
  expect(await account.status()).toMatchObject({
    error: { details: { reason: "daily_allowance" } },
    progress: { total: COUNT + 1 },
  });
  expect(await api.get(`${account.path}/messages`, { total: true })).toMatchObject({
    total: COUNT + 1,
    complete: false,
  });
  expect(await Promise.all(["unanswered", "word79", "word55", "word1", "subject:n1"].map(found))).toEqual([
    ["waiting"],
    ["n79"],
    ["n55"],
    [],
    ["n1"],
  ]);
  const spent = gmail.downloaded;
  expect(spent).toBeLessThan(1_050_000);

  await daemon.restart();
  const cli = cliOf(daemon.dataDir);
  await account.sync();
  expect((await cli.ok(["sync"])).stderr).toContain("allowance");
  expect(gmail.downloaded).toBe(spent);

  await web.append("inbox", mail({ subject: "new", text: "Fresh." }));
  await expect.poll(() => found("fresh")).toEqual(["new"]);
  const listed = await account.message("n0");
  const opened = await api.get(await pathOf("n0"));
  expect([listed.preview, opened.body.text.slice(0, 5), await found("word0")]).toEqual(["", "word0", ["n0"]]);
  expect(opened.bodyToken).not.toBe(listed.bodyToken);
  expect((await api.get(`${await pathOf("n1")}/reply-context`)).text).toContain("word1");

  const { id } = await account.message("n2");
  await web.move("archive", "n2", "trash");
  await cli.ok(["account", "change", account.id, "--daily-megabytes", "100"]);
  await account.reach("idle");
  expect(await account.messages({ q: "filler in:anywhere" })).toHaveLength(COUNT);
  expect(await account.message("n2")).toMatchObject({ id, preview: expect.stringContaining("word2") });
});

test("an account that Gmail locks for its downloads shows as throttled, and resumes", async () => {
  const limited = async (lab) => {
    await prepare(lab);
    lab.gmail.downloadLimit = 500_000;
  };
  const { gmail, account } = await scene({}, { prepare: limited, wait: false });
  await account.reach("throttled");
  gmail.downloadLimit = Infinity;
  await account.sync();
  await account.reach("idle");
  expect([(await account.messages()).length, (await account.status()).error]).toEqual([COUNT + 1, null]);
});
