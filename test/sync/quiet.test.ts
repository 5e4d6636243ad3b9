import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Channel } from "../../dist/state/proxy/channel.js";
import { writeMaildir } from "../lab/corpus.ts";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const commands = (network) => network.sent().map((line) => line.split(" ")[1] ?? line);

/** Has no IDLE, and gives the status that the open inbox had when it was opened. */
function frozenStatus() {
  let frozen;
  return {
    response: (text) => text.replace(/(CAPABILITY.*) IDLE/, "$1"),
    async command(text, ask) {
      if (/^(EXAMINE|SELECT|CLOSE)/.test(text)) frozen = undefined;
      return (await ask(text)).map((line) => {
        if (!line.startsWith("* STATUS INBOX")) return line;
        frozen ??= line;
        return frozen;
      });
    },
  };
}

describe("a first sync", () => {
  const scenes = imapScenes();

  test("opens a folder once for all its requests", async () => {
    const { account, network } = await scenes(
      {},
      {
        prepare({ user }) {
          writeMaildir(
            user.maildir,
            Array.from({ length: 520 }, (_, index) => ({ raw: mail({ subject: `${index}` }), date: new Date() })),
          );
        },
      },
    );
    expect((await account.mailbox("inbox")).totalMessages).toBe(520);
    const sent = network.sent();
    const fetches = sent.flatMap((line, index) => (line.includes("BODY.PEEK[]") ? index : []));
    expect(fetches).toHaveLength(3);
    expect(sent.slice(fetches[0], fetches[2]).filter((line) => line.includes("EXAMINE"))).toEqual([]);
  });
});

describe("a sync with nothing new", () => {
  const scenes = imapScenes();
  const scene = async (options = {}) => {
    const made = await scenes({ INBOX: ["one", "two"], Projects: ["filed"] }, options);
    await made.api.patch("/settings", { pollSeconds: 3600 });
    await made.account.sync();
    await made.account.sync();
    made.network.clearSent();
    return made;
  };

  test("opens no folder, and keeps the inbox open", async () => {
    const { account, network } = await scene();
    await account.sync();
    expect(commands(network)).toEqual(["NOOP", "LIST"]);
  });

  test("asks nothing of the writer as a routine poll, and the next poll still finds what has changed", async () => {
    const { api, account, other, network } = await scene();
    const calls = vi.spyOn(Channel.prototype, "call");
    onTestFinished(() => calls.mockRestore());
    const count = (name) => calls.mock.calls.filter(([operation]) => operation === name).length;
    await api.patch("/settings", { pollSeconds: 1 });
    // The first poll follows a change of settings, so it is a whole pass.
    await expect.poll(() => commands(network).filter((name) => name === "LIST").length).toBeGreaterThan(2);
    expect([count("recordSurvey"), count("completePass")]).toEqual([1, 1]);

    await other.addFlags("Projects", "filed", ["\\Flagged"]);
    await expect.poll(async () => (await account.message("filed")).keywords).toEqual(["$flagged"]);
  });

  test("proves the watching connection by ending IDLE alone, and hears of mail afterwards", async () => {
    const { api, account, other, network, goOffline, goOnline } = await scene();
    await goOffline();
    await api.patch("/settings", { pollSeconds: 1 });
    await goOnline();
    network.clearSent();
    const count = (name) => commands(network).filter((sent) => sent === name).length;
    await expect.poll(() => count("DONE")).toBeGreaterThan(1);
    // Each poll has a NOOP of its own, and the last one's LIST may be still to come.
    expect(count("NOOP")).toBeLessThanOrEqual(count("LIST") + 1);
    await api.patch("/settings", { pollSeconds: 3600 });
    await other.append("INBOX", mail({ subject: "new" }));
    await expect.poll(() => account.message("new")).toBeDefined();
  });

  test("does not rely on the status of the open inbox once that has changed", async () => {
    const { account, other } = await scene({ dialect: frozenStatus });
    const shown = async () => {
      await account.sync();
      await account.sync();
      return Object.fromEntries((await account.messages()).map(({ subject, keywords }) => [subject, keywords]));
    };
    await other.append("INBOX", mail({ subject: "new" }));
    expect(await shown()).toEqual({ one: [], two: [], filed: [], new: [] });
    await other.addFlags("INBOX", "one", ["\\Flagged"]);
    expect(await shown()).toEqual({ one: ["$flagged"], two: [], filed: [], new: [] });
    await other.expunge("INBOX", "two");
    expect(await shown()).toEqual({ one: ["$flagged"], filed: [], new: [] });
  });
});
