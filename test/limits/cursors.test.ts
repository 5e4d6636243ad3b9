import fc from "fast-check";
import { expect, test } from "vitest";
import { localScenes, numbered } from "../support/local-scene.ts";

const scene = localScenes();

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.double(),
  fc.maxSafeInteger(),
  fc.string({ unit: "binary" }),
);

/** A real cursor, cut, or with one of its fields replaced, or any text at all. */
const spoiled = (cursor) =>
  fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.nat(cursor.length).map((length) => cursor.slice(0, length)),
    fc.tuple(fc.nat(2), oddValue).map(([index, value]) => {
      const fields = /^\d+$/.test(cursor) ? [0, 0, 0] : JSON.parse(Buffer.from(cursor, "base64url").toString());
      return Buffer.from(JSON.stringify(fields.with(index, value))).toString("base64url");
    }),
  );

test("any cursor gives a page of the list or `invalid_cursor`", async () => {
  const { api, account, ids, tag } = await scene(numbered(3));
  await tag(ids, "tag");
  const lists = [
    ...["date", "from", "size", "relevance"].flatMap((sort) => [
      ["/search", { q: "mail", sort }],
      ["/conversations", { q: "mail", sort }],
    ]),
    [`${account.path}/mutations`, {}],
  ];
  for (const [path, filters] of lists) {
    const query = { ...filters, limit: 1 };
    const [all, { nextCursor }] = await Promise.all([api.all(path, filters), api.get(path, query)]);
    const property = fc.asyncProperty(spoiled(nextCursor), async (cursor) => {
      const { status, body } = await api.request("GET", path, { query: { ...query, cursor } });
      if (status === 200) expect(all).toEqual(expect.arrayContaining(body.items));
      else expect([status, body.code]).toEqual([400, "invalid_cursor"]);
    });
    await fc.assert(property, { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 40) });
  }
});
