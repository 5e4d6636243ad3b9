import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../src/model/words.ts";
import { MAX_QUERY_LENGTH, parseQuery } from "../../src/query/parse.ts";
import { snippetFor } from "../../src/query/snippet.ts";

const show = (segments) => segments.map(({ text, match }) => (match ? `[${text}]` : text)).join("");
const snippet = (query, text, subject = "") => snippetFor(parseQuery(query, 0), { subject, text });
const body = (query, text) => show(snippet(query, text).body);
const filler = (count) => "lorem ipsum ".repeat(count);

describe("marks", () => {
  test.each([
    ["cat", "Cat, concat, cats, CAT.", "[Cat], concat, cats, [CAT]."],
    ["inv*", "An Invoice, reinvent", "An [Invoice], reinvent"],
    ['"big deal"', "big, no deal; Big\r\n  deal", "big, no deal; [Big deal]"],
    ['"a b" "b c"', "a b c d", "[a b c] d"],
    ["cafe strasse", "Cafe\u0301 an der Stra\u00adße", "[Cafe\u0301] an der [Stra\u00adße]"],
    ["東京", "明日は東京へ、京都も", "明日は[東京]へ、京都も"],
    ["ガス", "ｶﾞｽ代", "[ｶﾞｽ]代"],
    ["a -b -(c -d)", "a b c d", "[a] b c [d]"],
    ["b", "<b>&amp;\u001b</b>", "<[b]>&amp; </[b]>"],
    ["a", "", ""],
  ])("%s in %j", (query, text, expected) => {
    expect(body(query, text)).toBe(expected);
  });

  test("each field marks only its own text", () => {
    const { subject, body } = snippet("subject:a body:b from:c d", "a b c d", "a b c d");
    expect([show(subject), show(body)]).toEqual(["[a] b c [d]", "a [b] c [d]"]);
  });
});

describe("the excerpt", () => {
  test("is the start of the body when nothing matches", () => {
    expect(body("absent", `${"\n".repeat(9000)}Hello ${filler(99)}`)).toBe(`Hello ${filler(13)}`.trim());
  });

  test("prefers the place where more of the words meet", () => {
    expect(body("red fox", `red ${filler(30)}a red fox ${filler(30)}`)).toContain("a [red] [fox] lorem");
  });

  test("finds a match megabytes in", () => {
    expect(body("needle", `${filler(200_000)}Needle ${filler(99)}`)).toBe(`${filler(3)}[Needle] ${filler(10)}`.trim());
  });

  test("copes with the longest phrase", () => {
    const phrase = "東京".repeat(MAX_QUERY_LENGTH / 2);
    expect(body(phrase, `${filler(900)}${phrase}`)).toContain("ipsum [東京東京");
  });

  test("shows a phrase wherever it lies, in whole characters of the original", () => {
    const padding = fc
      .tuple(fc.constantFrom("word ", "é\u0323 ", "字", "😀", "𠮷", "x", "-", "слово "), fc.nat(2500))
      .map(([unit, count]) => unit.repeat(count));
    fc.assert(
      fc.property(padding, padding, (before, after) => {
        const text = `${before} Grüne, 東京 ${after}`.replaceAll("  ", " ");
        const segments = snippet('"grune 東京"', text).body;
        const shown = segments.map((segment) => segment.text).join("");
        expect(segments.filter(({ match }) => match).map((segment) => wordsOf(segment.text))).toEqual([
          ["grune", "東", "京"],
        ]);
        expect(text).toContain(shown);
        expect(shown).not.toMatch(/\p{Surrogate}|^\p{M}/u);
        expect(shown.length).toBeLessThan(190);
        expect(shown.length).toBeGreaterThanOrEqual(Math.min(130, text.trim().length - 30));
      }),
      { seed: 3, numRuns: 500 },
    );
  }, 60_000);
});
