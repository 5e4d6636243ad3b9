import { describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const subjects = async (account) => (await account.messages()).map(({ subject }) => subject).sort();
const opened = (network) => network.sent().filter((line) => / (EXAMINE|SELECT) /.test(line));

describe("new mail in the inbox", () => {
  const scenes = imapScenes();
  const scene = async (options = {}) => {
    const made = await scenes({ INBOX: ["old"] }, options);
    await made.api.patch("/settings", { pollSeconds: 3600 });
    await made.account.sync();
    made.network.clearSent();
    return made;
  };

  test("is fetched without opening the folder again, and IDLE goes on", async () => {
    const { account, other, network } = await scene();
    await other.append("INBOX", mail({ subject: "first" }), ["\\Flagged"]);
    await expect.poll(() => subjects(account)).toEqual(["first", "old"]);
    expect((await account.message("first")).keywords).toEqual(["$flagged"]);
    await expect.poll(() => network.sent().at(-1)).toMatch(/ IDLE$/);
    await other.append("INBOX", mail({ subject: "second" }));
    await expect.poll(() => subjects(account)).toEqual(["first", "old", "second"]);
    expect(opened(network)).toEqual([]);
    expect(network.sent().filter((line) => line.includes("BODY"))).toHaveLength(2);

    await other.expunge("INBOX", "first");
    await expect.poll(() => subjects(account)).toEqual(["old", "second"]);
  });

  test("is left out if it is older than the account's first day", async () => {
    const { account, other } = await scene({ fields: { sync: { since: "2020-01-01" } } });
    await other.append("INBOX", mail({ subject: "ancient" }), [], new Date("2010-05-05"));
    await other.append("INBOX", mail({ subject: "recent" }));
    await expect.poll(() => account.message("recent")).toBeDefined();
    expect(await subjects(account)).toEqual(["old", "recent"]);
  });

  test("does not hide a change of flags that the server tells in the middle of its fetch", async () => {
    let meanwhile = async () => {};
    const dialect = () => ({
      command: async (text, ask) => {
        if (text.includes("BODY")) await meanwhile();
        return ask(text);
      },
    });
    const { account, other } = await scene({ dialect });
    meanwhile = () => other.addFlags("INBOX", "old", ["\\Flagged"]);
    await other.append("INBOX", mail({ subject: "new" }));
    await expect.poll(async () => (await account.message("old")).keywords).toEqual(["$flagged"]);
  });

  test("is looked for afresh after a command, which the watching connection may not have seen yet", async () => {
    const { account, other, network } = await scene();
    await account.append("Archive", mail({ subject: "filed" }));
    network.clearSent();
    await other.append("INBOX", mail({ subject: "new" }));
    await expect.poll(() => account.message("new")).toBeDefined();
    expect(opened(network).join()).toMatch(/EXAMINE INBOX/);
  });
});
