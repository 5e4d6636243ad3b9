import fc from "fast-check";
import oracle from "macaroon";
import { describe, expect, test } from "vitest";
import { addCaveats, decodeMacaroon, mintMacaroon, verifyMacaroon } from "../../src/model/macaroon.ts";

const rootKey = new Uint8Array(32).fill(7);
const token = mintMacaroon(rootKey, "token-1", ["action = read", "tag = café"]);
const bytesOf = (text) => new Uint8Array(Buffer.from(text, "base64url"));
const tokenOf = (bytes) => Buffer.from(bytes).toString("base64url");
const signature = [6, 32, ...new Uint8Array(32)];
const seeded = { seed: 5, numRuns: 200 };
const anyText = fc.string({ unit: "binary", minLength: 1, maxLength: 80, size: "max" });
const anyCaveats = fc.array(anyText, { maxLength: 5 });

function accepts(text) {
  const decoded = decodeMacaroon(text);
  return decoded !== null && verifyMacaroon(rootKey, decoded);
}

describe("against the macaroon package", () => {
  test("it reads and verifies our tokens", () => {
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 1, maxLength: 80 }), anyText, anyCaveats, (key, identifier, caveats) => {
        const theirs = oracle.importMacaroon(bytesOf(mintMacaroon(key, identifier, caveats)));
        const seen = [];
        theirs.verify(key, (caveat) => void seen.push(caveat));
        expect([Buffer.from(theirs.identifier).toString(), seen]).toEqual([identifier, caveats]);
      }),
      seeded,
    );
  });

  // Its binary export doubles a buffer at every write, so only a small macaroon fits in memory.
  test("it writes the same bytes, also when it narrows one of ours", () => {
    const caveat = "é".repeat(100);
    const minted = oracle.newMacaroon({ rootKey, identifier: "token-1" });
    const narrowed = oracle.importMacaroon(bytesOf(mintMacaroon(rootKey, "token-1", [])));
    for (const theirs of [minted, narrowed]) {
      theirs.addFirstPartyCaveat(caveat);
      expect(tokenOf(theirs.exportBinary())).toBe(mintMacaroon(rootKey, "token-1", [caveat]));
    }
  });
});

test("narrowing offline equals minting with every caveat", () => {
  fc.assert(
    fc.property(anyText, anyCaveats, anyCaveats, (identifier, first, more) => {
      const narrowed = addCaveats(mintMacaroon(rootKey, identifier, first), more);
      expect(narrowed).toBe(mintMacaroon(rootKey, identifier, [...first, ...more]));
      expect(decodeMacaroon(narrowed)).toMatchObject({ identifier, caveats: [...first, ...more] });
      expect(accepts(narrowed)).toBe(true);
    }),
    seeded,
  );
});

test("another key, a changed list of caveats or a signature of another length fails", () => {
  const decoded = decodeMacaroon(token);
  expect(verifyMacaroon(rootKey, decoded)).toBe(true);
  expect(verifyMacaroon(new Uint8Array(32), decoded)).toBe(false);
  for (const change of [
    { caveats: decoded.caveats.slice(0, 1) },
    { caveats: decoded.caveats.toReversed() },
    { signature: new Uint8Array() },
    { signature: Uint8Array.of(...decoded.signature, 0) },
  ]) {
    expect(verifyMacaroon(rootKey, { ...decoded, ...change })).toBe(false);
  }
});

describe("decoding", () => {
  test("keeps empty texts and a byte order mark", () => {
    expect(decodeMacaroon(mintMacaroon(rootKey, "", ["", "\ufeffa"])).caveats).toEqual(["", "\ufeffa"]);
  });

  test("takes the plain form of the refused ones", () => {
    expect(decodeMacaroon(tokenOf([2, 2, 1, 97, 0, 2, 1, 98, 0, 0, ...signature])).caveats).toEqual(["b"]);
  });

  test.each([
    ["nothing", ""],
    ["padding", `${token}=`],
    ["white space", `${token}\n`],
    ["trailing bytes", tokenOf([...bytesOf(token), 0])],
    ["another version", tokenOf([1, 2, 1, 97, 0, 0, ...signature])],
    ["no identifier", tokenOf([2, 0, 0, ...signature])],
    ["a location", tokenOf([2, 1, 1, 120, 2, 1, 97, 0, 0, ...signature])],
    ["a third-party caveat", tokenOf([2, 2, 1, 97, 0, 2, 1, 98, 4, 1, 99, 0, 0, ...signature])],
    ["a padded length", tokenOf([2, 2, 0x81, 0, 97, 0, 0, ...signature])],
    ["broken UTF-8", tokenOf([2, 2, 1, 0xff, 0, 0, ...signature])],
    ["a short signature", tokenOf([2, 2, 1, 97, 0, 0, 6, 31, ...new Uint8Array(31)])],
  ])("refuses %s", (_name, text) => {
    expect(decodeMacaroon(text)).toBeNull();
  });

  test("no cut and no change of one character is accepted", () => {
    const alphabet = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_+/="];
    const variants = [...token].flatMap((_, index) => [
      token.slice(0, index),
      ...alphabet.map((character) => token.slice(0, index) + character + token.slice(index + 1)),
    ]);
    expect(new Set(variants.filter(accepts))).toEqual(new Set([token]));
  }, 60_000);

  test("spliced or random input never throws and is never accepted", () => {
    const spliced = fc
      .tuple(fc.nat(80), fc.nat(4), fc.array(fc.oneof(fc.nat(6), fc.nat(255)), { maxLength: 6 }))
      .map(([start, count, bytes]) => tokenOf([...bytesOf(token)].toSpliced(start, count, ...bytes)));
    fc.assert(
      fc.property(fc.oneof(spliced, fc.uint8Array().map(tokenOf), fc.string({ unit: "binary" })), (text) => {
        expect(accepts(text)).toBe(text === token);
      }),
      { ...seeded, numRuns: 5000 },
    );
  }, 60_000);
});

test("a token may have 8192 characters and no more", () => {
  const longest = mintMacaroon(rootKey, "a".repeat(6104), []);
  expect([longest.length, accepts(longest)]).toEqual([8192, true]);
  expect(() => addCaveats(longest, [""])).toThrow("longer than 8192");
  expect(() => mintMacaroon(rootKey, "a".repeat(6105), [])).toThrow("longer than 8192");
  expect(decodeMacaroon(tokenOf([...bytesOf(longest)].toSpliced(-35, 0, 2, 0, 0)))).toBeNull();
});

test("narrowing something that is not a token says so", () => {
  expect(() => addCaveats(token.slice(0, -3), ["a"])).toThrow("not a letterd token");
});
