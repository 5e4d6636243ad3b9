import Database from "better-sqlite3";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { foldForIndex, locateWords, wordsOf } from "../../src/model/words.ts";

const awkward = fc.constantFrom(
  ..."aZ09 .-_'\"\0\néÉßẞςΣİıøŁёЙи™½ﷺ東京한かｶﾞน้ำकि😀",
  ..."\u0301\u0306\u0345\u00ad\u200b\u00a0\u3099\u1112\u1161\u11ab\ufe0f",
  "\ud800",
);
const anyText = fc.string({
  unit: fc.oneof(awkward, fc.string({ unit: "binary", minLength: 1, maxLength: 1 })),
  maxLength: 40,
  size: "max",
});
const seeded = { seed: 7, numRuns: 2000 };

function openIndex() {
  const db = new Database(":memory:");
  db.exec(`CREATE VIRTUAL TABLE mail USING fts5(body, tokenize = 'ascii');
    CREATE VIRTUAL TABLE terms USING fts5vocab(mail, instance)`);
  return (text) => {
    db.exec("DELETE FROM mail");
    db.prepare("INSERT INTO mail VALUES (?)").run(foldForIndex(text));
    return db.prepare("SELECT term FROM terms ORDER BY offset").pluck().all();
  };
}

describe("wordsOf", () => {
  test.each([
    ["Re: Order_#12, a+b@Example.org", "re order 12 a b example org"],
    ["Café Cafe\u0301 VIỆT", "cafe cafe viet"],
    ["Straße STRAẞE", "strasse strasse"],
    ["İstanbul ISPARTA ılık", "istanbul isparta ilik"],
    ["Søren Łódź Đà Æon œuvre Þór ǿ", "soren lodz da aeon oeuvre thor o"],
    ["ΟΔΟΣ οδός ᾠδῇ", "οδοσ οδοσ ωδη"],
    ["Ёлка МОЙ мои\u0306 мои за\u0301мок", "елка мой мой мои замок"],
    ["مُحَمَّد أحمد كتـــاب", "محمد احمد كتاب"],
    ["שָׁלוֹם בית־ספר", "שלום בית ספר"],
    ["काम कम कुम", "काम कम कुम"],
    ["ﬁle Ｆｕｌｌ１ 𝐁𝐨𝐥𝐝 m²", "file full1 bold m2"],
    ["in\u00advoice pass\u200bword a\u200d\ufeffb", "invoice password ab"],
    ["it’s “so”—a\u00a0b€5 x🎉y мʼяч", "it s so a b 5 x y м яч"],
    ["Acme™ 1½", "acme tm 1 1 2"],
    ["東京タワーで3pm。", "東 京 タ ワ ー で 3pm"],
    ["が か\u3099 か ｶﾞ", "が が か ガ"],
    [`한국 ${"한국".normalize("NFD")}`, "한 국 한 국"],
    ["ป่า ລາວ ខក မန", "ป \u0e48 า ລ າ ວ ខ ក မ န"],
  ])("%s", (text, words) => {
    expect(wordsOf(text)).toEqual(words.split(" "));
  });

  test("gives the tokens that FTS5 indexes", () => {
    const indexed = openIndex();
    fc.assert(
      fc.property(anyText, (text) => {
        expect(wordsOf(text)).toEqual(indexed(text));
      }),
      seeded,
    );
  });

  test("agrees with FTS5 on every letter, whatever its case or normal form, and leaves its own words alone", () => {
    const letters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
      .filter((character) => /[\p{L}\p{N}]/u.test(character))
      .join(" ");
    const words = wordsOf(letters);
    const differences = (others) => words.filter((word, index) => word !== others[index]).slice(0, 5);
    expect(differences(openIndex()(letters))).toEqual([]);
    expect(differences(wordsOf(letters.normalize("NFD")))).toEqual([]);
    expect(differences(wordsOf(letters.toLowerCase()))).toEqual([]);
    expect(differences(wordsOf(words.join(" ")))).toEqual([]);
  }, 60_000);

  test("survives an endless run of marks", () => {
    expect(wordsOf(`z${"\u0301\u0323".repeat(200_000)}algo`)).toEqual(["zalgo"]);
  });
});

test("foldForIndex leaves ASCII as it is", () => {
  expect(foldForIndex("Plain TEXT, 1-2\r\n")).toBe("Plain TEXT, 1-2\r\n");
});

describe("locateWords", () => {
  test("points into the original text", () => {
    const text = "“Stra\u00adße” cafe\u0301 東京";
    expect(locateWords(text).map(({ start, end }) => text.slice(start, end))).toEqual([
      "Stra\u00adße",
      "cafe\u0301",
      "東",
      "京",
    ]);
  });

  test("finds the same words as wordsOf", () => {
    fc.assert(
      fc.property(anyText, (text) => {
        expect(locateWords(text).map(({ word }) => word)).toEqual(wordsOf(text));
      }),
      seeded,
    );
  });
});
