import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { SPAM_ASSASSIN_SIZE, spamAssassinCorpus, writeMaildir } from "../lab/corpus.ts";
import { imapScenes } from "../support/imap-scene.ts";

const scene = imapScenes();
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("6,046 real messages sync byte for byte, each opens, and a word from deep in a body finds it", async () => {
  const { api, account, other } = await scene(
    {},
    { prepare: ({ user }) => writeMaildir(user.maildir, spamAssassinCorpus()) },
  );
  const messages = await account.messages();
  expect(messages).toHaveLength(SPAM_ASSASSIN_SIZE);

  const served = [];
  let searched = 0;
  const queue = messages.values();
  const worker = async () => {
    for (const summary of queue) {
      const path = `${account.path}/messages/${summary.id}`;
      served.push(digest(await api.get(`${path}/raw`)));
      const { body, ...detail } = await api.get(path);
      expect(detail).toMatchObject(summary);
      const word = body.text
        .slice(5000)
        .match(/(?<=\s)[a-z]{7,}(?=\s)/g)
        ?.at(-1);
      if (!word) continue;
      const { items } = await api.get("/search", { q: `body:${word} id:${summary.id}` });
      expect(items, word).toHaveLength(1);
      searched += 1;
    }
  };
  await Promise.all([worker(), worker(), worker(), worker()]);

  const { INBOX } = await other.contents({ raw: true });
  expect(served.sort()).toEqual(INBOX.map(({ raw }) => digest(raw)).sort());
  expect(searched).toBeGreaterThan(300);
}, 400_000);
