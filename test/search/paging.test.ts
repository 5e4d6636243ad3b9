import fc from "fast-check";
import { expect, test } from "vitest";
import { addLibrary, sharedDaemon } from "./library.ts";

const daemon = sharedDaemon();

const anyLetter = fc.record({
  subject: fc.constantFrom("a", "b", "c"),
  from: fc.constantFrom("ann@x.test", "bob@x.test"),
  text: fc.nat(3).map((count) => `word ${"filler ".repeat(count)}`),
  date: fc.nat(4).map((seconds) => Date.UTC(2020, 0) + seconds * 1000),
});

const anyWrite = fc.oneof(
  fc.record({ arrive: anyLetter }),
  fc.record({ flag: fc.nat() }),
  fc.record({ move: fc.nat() }),
  fc.record({ destroy: fc.nat() }),
  fc.constant({ destroy: "the cursor's own row" }),
);

test.each([
  ...["date", "from", "subject", "size"].map((sort) => ["/search", sort]),
  ...["date", "subject"].map((sort) => ["/conversations", sort]),
])("%s by %s skips and repeats nothing while mail comes, changes and goes", async (path, sort) => {
  const { api } = daemon;
  const scenario = fc.record({
    letters: fc.array(anyLetter, { minLength: 12, maxLength: 20 }),
    writes: fc.array(anyWrite, { minLength: 8, maxLength: 8 }),
    order: fc.constantFrom("asc", "desc"),
    q: fc.constantFrom("word", "-absent", "is:unread"),
    limit: fc.integer({ min: 2, max: 4 }),
  });
  const property = fc.asyncProperty(scenario, async ({ letters, writes, ...paging }) => {
    const account = await addLibrary(api);
    const query = { ...paging, sort, accountId: account.id };
    const idOf = (row) => (row.latest ?? row).id;
    await account.store(...letters);
    const before = (await api.all(path, query)).map(idOf);
    const present = [...before];
    const pick = (number) => present[number % present.length];
    const write = async ({ arrive, flag, move, destroy }, lastSeen) => {
      const send = (id, verb, body) => api.post(`${account.path}/messages/${id}/${verb}`, body);
      if (arrive) return account.store(arrive);
      if (flag !== undefined) return send(pick(flag), "keywords", { add: ["$flagged"] });
      if (move !== undefined) return send(pick(move), "move", { toMailboxId: account.boxes.archive });
      const id = pick(destroy) ?? lastSeen;
      if (present.includes(id)) await send(present.splice(present.indexOf(id), 1)[0], "destroy");
    };
    const seen = [];
    for (let cursor, page = 0; cursor !== null; page++) {
      const [answer] = await Promise.all([
        api.get(path, { ...query, cursor }),
        write(writes[page] ?? { flag: 0 }, seen.at(-1)),
      ]);
      seen.push(...answer.items.map(idOf));
      cursor = answer.nextCursor;
    }
    expect(new Set(seen).size).toBe(seen.length);
    expect(seen.filter((id) => present.includes(id))).toEqual(present);
  });
  await fc.assert(property, { seed: 7, numRuns: 2 });
});

test("a conversation that gets a reply between two pages is not listed twice", async () => {
  const account = await addLibrary(daemon.api);
  const letter = (subject, day, inReplyTo) => ({
    subject,
    date: `2020-01-0${day}`,
    messageId: `${day}@x.test`,
    inReplyTo,
  });
  await account.store(letter("old", 1), letter("middle", 2), letter("new", 4));
  const page = (cursor) => daemon.api.get("/conversations", { accountId: account.id, limit: 1, cursor });
  const first = await page();
  await account.store(letter("late copy", 3, "4@x.test"));
  expect([first, await page(first.nextCursor)].map(({ items }) => items[0].subject)).toEqual(["new", "middle"]);
});

test("a relevance cursor goes on after its row, also when that row has gone", async () => {
  const account = await addLibrary(daemon.api);
  const ids = await account.store(
    ...[4, 3, 2, 1].map((count) => ({ text: "word ".repeat(count) + "x ".repeat(9 - count) })),
  );
  const page = (cursor) =>
    daemon.api.get("/search", { accountId: account.id, q: "word", sort: "relevance", limit: 2, cursor });
  const { items, nextCursor } = await page();
  expect(items.map(({ id }) => id)).toEqual(ids.slice(0, 2));
  await account.store({ subject: "word", text: "word ".repeat(9) });
  expect((await page(nextCursor)).items.map(({ id }) => id)).toEqual(ids.slice(2));
  await account.command(`/messages/${ids[1]}/destroy`);
  expect((await page(nextCursor)).items.map(({ id }) => id)).toContain(ids[2]);
});

test("a cursor belongs to its list", async () => {
  const account = await addLibrary(daemon.api);
  await account.store({}, {});
  const query = { accountId: account.id, limit: 1 };
  const { nextCursor: cursor } = await daemon.api.get("/search", query);
  for (const change of [
    { sort: "size" },
    { order: "asc" },
    { q: "text" },
    { cursor: "x" },
    { cursor: cursor.slice(1) },
  ])
    expect(await daemon.api.request("GET", "/search", { query: { ...query, cursor, ...change } })).toMatchObject({
      status: 400,
      body: { code: "invalid_cursor" },
    });
  expect((await daemon.api.get("/search", { ...query, cursor, limit: 5, total: true })).total).toBe(2);
});
