import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { startTestDaemon } from "../support/daemon.ts";
import { addLibrary } from "./library.ts";
import { anyLetter, anyQuery, expectedHits, FOLDERS, written } from "./reference.ts";

const seed = Number(process.env.SEED ?? 20_240_131);
const effort = Number(process.env.EFFORT ?? 1);
const PAGES = 3;

let daemon;
beforeEach(async () => {
  daemon = await startTestDaemon();
});
afterEach(() => daemon.stop());

/** The first account's destroyed letters are gone. The second is disabled, so that its destroys stay pending. */
async function storeWorld(count, worldSeed) {
  const { api } = daemon;
  const letters = written(fc.sample(fc.noBias(anyLetter), { seed: worldSeed, numRuns: count }));
  const accounts = [await addLibrary(api, FOLDERS), await addLibrary(api, FOLDERS)];
  for (const [index, account] of accounts.entries()) {
    const own = letters.filter((letter) => letter.account === index);
    for (const [offset, id] of (await account.store(...own)).entries()) own[offset].id = id;
    const threads = new Map((await account.messages()).map(({ id, conversation }) => [id, conversation]));
    for (const letter of own) letter.conversationId = threads.get(letter.id).conversationId;
    const messageIds = own.filter(({ destroyed }) => destroyed).map(({ id }) => id);
    if (index === 1) await api.patch(account.path, { enabled: false });
    if (messageIds.length === 0) continue;
    const destroy = await api.post(`${account.path}/bulk/destroy`, { messageIds });
    if (index === 0) await account.settled(destroy);
  }
  return { letters, accounts };
}

const anyView = fc.record({
  path: fc.constantFrom("/search", "/search", "/conversations"),
  sort: fc.constantFrom("date", "date", "from", "subject", "size", "relevance"),
  order: fc.constantFrom("desc", "asc"),
  limit: fc.integer({ min: 1, max: 12 }),
  place: fc.oneof(
    { arbitrary: fc.constant({}), weight: 3 },
    fc.record({ account: fc.nat(1) }),
    fc.record({ account: fc.nat(1), mailbox: fc.constantFrom("inbox", "archive", "trash", ...FOLDERS) }),
  ),
});

/** Gives how many of the queries had hits. */
async function compare(world, numRuns) {
  let withHits = 0;
  const property = fc.asyncProperty(anyQuery(world), anyView, async (query, { path, place, ...paging }) => {
    const idOf = path === "/search" ? ({ id }) => id : ({ conversationId }) => conversationId;
    const expected = [...new Set(expectedHits(world.letters, query, { ...paging, ...place }).map(idOf))];
    const account = world.accounts[place.account];
    const request = { ...paging, q: query.text, accountId: account?.id, mailboxId: account?.boxes[place.mailbox] };
    const found = [];
    for (let page = 0, cursor; page < PAGES && cursor !== null; page++) {
      const answer = await daemon.api.get(path, { ...request, cursor, total: page === 0 });
      if (page === 0) expect(answer.total).toBe(expected.length);
      found.push(...answer.items.map(idOf));
      cursor = answer.nextCursor;
      expect(cursor === null).toBe(found.length === expected.length);
    }
    const start = expected.slice(0, PAGES * paging.limit);
    if (paging.sort !== "relevance") expect(found).toEqual(start);
    else expect(new Set(found.filter((id) => expected.includes(id))).size).toBe(start.length);
    withHits += Number(expected.length > 0);
  });
  await fc.assert(property, { seed, numRuns: numRuns * effort, unbiased: true });
  return withHits / effort;
}

test.each([1, 2])("query-pages-authority-server-evaluated: small mailbox %i equals the reference", async (world) => {
  expect(await compare(await storeWorld(40 * world, seed + world), 100)).toBeGreaterThan(25);
});

test("a mailbox that is large enough for every plan equals the reference, threads included", async () => {
  const world = await storeWorld(1500, seed);
  const distinct = (nameOf) => new Set(world.letters.map(nameOf)).size;
  expect(distinct(({ conversationId }) => conversationId)).toBe(distinct(({ thread }) => thread));
  expect(distinct(({ conversationId, thread }) => conversationId + thread)).toBe(distinct(({ thread }) => thread));
  expect(await compare(world, 400)).toBeGreaterThan(200);
});
