import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCode } from "../../src/model/errors.ts";
import { wordsOf } from "../../src/model/words.ts";
import { MAX_QUERY_LENGTH, MAX_QUERY_NESTING, MAX_QUERY_TERMS, parseQuery } from "../../src/query/parse.ts";

const NOW = Date.parse("2024-06-15T12:00:00Z");
const parse = (query) => parseQuery(query, NOW);
const text = (words, field = "any", prefix = false) => ({ kind: "text", field, words: words.split(" "), prefix });
const nodes = (children) => children.map((child) => (typeof child === "string" ? text(child) : child));
const and = (...children) => ({ kind: "and", children: nodes(children) });
const or = (...children) => ({ kind: "or", children: nodes(children) });
const not = (child) => ({ kind: "not", child: nodes([child])[0] });
const keyword = (name) => ({ kind: "keyword", keyword: name });
const received = (comparison, instant) => ({ kind: "received", comparison, instant: Date.parse(instant) });
const parsesAs = (query, expected) => expect(parse(query)).toEqual(expected);

function refusal(query) {
  try {
    parse(query);
  } catch (error) {
    if (!hasCode(error, "invalid_query")) throw error;
    return { message: error.message, ...error.details };
  }
}

describe("syntax", () => {
  test.each([
    [" \t\n", and()],
    ["Café  MENU", and("cafe", "menu")],
    ['"a phrase"', text("a phrase")],
    ["inv*", text("inv", "any", true)],
    ['"big inv"*', text("big inv", "any", true)],
    ["a b OR c", or(and("a", "b"), "c")],
    ["a (b OR c) -d", and("a", or("b", "c"), not("d"))],
    ["(a)OR(b)", or("a", "b")],
    ['-(a OR b) -"c d" -@e.org', and(not(or("a", "b")), not("c d"), not("e org"))],
    ['a or "OR" ORDER', and("a", "or", "or", "order")],
    ["a AND b", and("a", "b")],
    ["from:(a OR -b)", or(text("a", "from"), not(text("b", "from")))],
    ['Subject:"a b" -to:c*', and(text("a b", "subject"), not(text("c", "to", true)))],
    ["cc:a body:b filename:c.pdf", and(text("a", "cc"), text("b", "body"), text("c pdf", "filename"))],
    ["list:<dev.example.org>", text("dev example org", "list")],
    ["subject:to:do", text("to do", "subject")],
    ['in:"Work/Q1 ""big"" “one”"', { kind: "mailbox", name: 'Work/Q1 "big" “one”' }],
    ["in:Anywhere", { kind: "anywhere" }],
    ['tag:"A\u0300 Faire"', keyword("à faire")],
    ["tag:(a OR ★)", or(keyword("a"), keyword("★"))],
    ["account:me@example.org", { kind: "account", name: "me@example.org" }],
    ["(id:M-1 thread:T_2)", and({ kind: "message", id: "M-1" }, { kind: "thread", id: "T_2" })],
    ["id:-x", { kind: "message", id: "-x" }],
    ["has:attachment", { kind: "attachment" }],
    ["is:read is:UNREAD", and(keyword("$seen"), not(keyword("$seen")))],
    ["is:flagged is:answered is:draft", and(keyword("$flagged"), keyword("$answered"), keyword("$draft"))],
    ["before:2024-02-29", received("before", "2024-02-29T00:00Z")],
    ["after:2024/1/2", received("since", "2024-01-02T00:00Z")],
    ["after:2023", received("since", "2023-01-01T00:00Z")],
    ["after:2024-01-02t10:30:00.5+02:00", received("since", "2024-01-02T08:30:00.500Z")],
    ['after:"2024-01-02 10:30Z"', received("since", "2024-01-02T10:30Z")],
    ["newer:7d", received("since", "2024-06-08T12:00Z")],
    ["older:1y", received("before", "2023-06-16T12:00Z")],
    ["larger:1.5MB", { kind: "size", comparison: "larger", bytes: 1_572_864 }],
    ["smaller:500", { kind: "size", comparison: "smaller", bytes: 500 }],
  ])("%s", parsesAs);
});

describe("pasted text just searches", () => {
  test.each([
    ["Re: order #12", and("re", "order", "12")],
    ["a+b@example.org", text("a b example org")],
    ["https://example.org/Foo_(bar)?in:x=1", text("https example org foo bar in x 1")],
    ["(f(x) OR y)", or("f x", "y")],
    ["call(me later)", and("call me", "later")],
    ["“big deal” it’s", and("big deal", "it s")],
    ['subject:„a b“ "c d”', and(text("a b", "subject"), "c d")],
    ["“cut off", and("cut", "off")],
    ["10:30", text("10 30")],
    ['5" disk', and("5", "disk")],
    ["a - b -- c -> d", and("a", "b", "c", "d")],
    ["--force", text("force")],
    ["thanks :) :-( ;-))) (: 🎉 bye:)", and("thanks", "bye")],
    ["(great :) thanks) !", and("great", "thanks")],
    ["1) milk (!)", and("1", "milk")],
    ["constructor:x note:y", and("constructor x", "note y")],
    ["From: Ann", text("ann", "from")],
    ["Order ID: 12", and("order", "id", "12")],
    ["sign in: code", and("sign", "in", "code")],
    ["DO NOT REPLY", and("do", "not", "reply")],
    ["東京タワー", text("東 京 タ ワ ー")],
  ])("%s", parsesAs);
});

describe("nothing searchable never widens a query", () => {
  test.each(["-", "*", ":-)", "🎉", '""', "()", "\u200b", "\0", "! OR ?", "in:inbox 🎉", "-a !", "from:a $$$"])(
    "%j matches nothing",
    (query) => parsesAs(query, or()),
  );

  test("an empty alternative adds nothing", () => parsesAs("a OR !", text("a")));
});

describe("mistakes", () => {
  test.each([
    ['a "b c', 2, "never closed"],
    ["a (b OR c", 2, "never closed"],
    ["a OR b)", 6, "closes nothing"],
    ["a OR", 2, "each side"],
    ["OR a", 0, "each side"],
    ["a OR OR b", 2, "each side"],
    ["(OR a)", 1, "each side"],
    ["a from:", 2, "no value"],
    ["(from:)", 1, "no value"],
    ["from: older:1y", 0, "no value"],
    ["tag: -is:read", 0, "no value"],
    ["is: unread", 0, "space"],
    ["a -tag: keep", 3, "space"],
    ["from:-ann", 5, "minus"],
    ["from:@", 0, "nothing to search"],
    ["subject:()", 0, "nothing to search"],
    ['tag:" "', 0, "nothing to search"],
    ['-"!"', 0, "nothing to search"],
    ["-(is:read !)", 10, "nothing to search"],
    ["NOT is:read", 0, "not an operator"],
    ["a AND NOT b", 6, "not an operator"],
    ["is:big", 3, "state"],
    ["has:wings", 4, "attachment"],
    ["before:2023-02-29", 7, "not a date"],
    ["before:2024-13-01", 7, "not a date"],
    ["before:2024-02-30T10:00:00Z", 7, "not a date"],
    ["before:2024-01-02T10:00:00", 7, "not a date"],
    ["newer:7", 6, "not an age"],
    ["older:999999y", 6, "not an age"],
    ["larger:1,5M", 7, "not a size"],
    ["larger:99999999999G", 7, "not a size"],
  ])("%s", (query, position, message) => {
    expect(refusal(query)).toEqual({ position, message: expect.stringContaining(message), hint: expect.any(String) });
  });

  test("a date with the year last gets its readings as the hint", () => {
    expect(refusal("after:01/02/2024").hint).toBe("Write 2024-01-02 or 2024-02-01.");
    expect(refusal("after:25.12.2024").hint).toBe("Write 2024-12-25.");
  });

  test.each([
    ["length", MAX_QUERY_LENGTH, (count) => "a".repeat(count)],
    ["terms", MAX_QUERY_TERMS, (count) => "a ".repeat(count)],
    ["nesting", MAX_QUERY_NESTING, (count) => `${"-(".repeat(count)}a${")".repeat(count)}`],
  ])("the limit on %s is exact", (_name, limit, build) => {
    expect(refusal(build(limit))).toBeUndefined();
    expect(refusal(build(limit + 1)).message).toContain(String(limit));
  });
});

describe("fuzzing", () => {
  const seeded = { seed: 11, numRuns: 10_000 };
  const punctuation = [...'   ()()""“”-*:;!\\\0🎉'];
  const pieces = [
    ...punctuation,
    " OR ",
    ..."a é 東 1 7d 2024-01-02 AND NOT from: tag: is: read after: newer:".split(" "),
  ];
  const queriesOf = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 12 });

  function expectWellFormed(node) {
    if (node.kind === "and") expect(node.children.length).toBeGreaterThan(1);
    if (node.kind === "text") expect(wordsOf(node.words.join(" "))).toEqual(node.words);
    if (node.kind === "text") expect(node.words).not.toEqual([]);
    if (node.kind === "not") expect(node.child).not.toEqual(or());
    for (const child of node.children ?? (node.child ? [node.child] : [])) expectWellFormed(child);
  }

  test("any text gives a well-formed tree or a mistake inside the text", () => {
    fc.assert(
      fc.property(fc.oneof(queriesOf(pieces), fc.string({ unit: "binary" })), (query) => {
        const refused = refusal(query);
        if (refused) expect(query[refused.position]).toMatch(/\S/);
        else if (query.trim() !== "") expectWellFormed(parse(query));
      }),
      seeded,
    );
  }, 60_000);

  test("punctuation alone is refused or matches nothing", () => {
    fc.assert(
      fc.property(queriesOf(punctuation), (query) => {
        if (query.trim() !== "" && !refusal(query)) parsesAs(query, or());
      }),
      seeded,
    );
  }, 60_000);

  test("a tree written out parses back to itself", () => {
    const leaf = fc
      .tuple(fc.constantFrom("a", "or", "b 東"), fc.constantFrom("any", "from", "subject"), fc.boolean())
      .map((parts) => text(...parts));
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 4 },
        leaf,
        tie("tree").map(not),
        fc.record({
          kind: fc.constantFrom("and", "or"),
          children: fc.array(tie("tree"), { minLength: 2, maxLength: 3 }),
        }),
      ),
    }));
    const write = (node) => {
      if (node.kind === "not") return `-(${write(node.child)})`;
      if (node.children) return `(${node.children.map(write).join(node.kind === "or" ? " OR " : " ")})`;
      return `${node.field === "any" ? "" : `${node.field}:`}"${node.words.join(" ")}"${node.prefix ? "*" : ""}`;
    };
    fc.assert(
      fc.property(tree, (node) => {
        parsesAs(write(node), node);
      }),
      { ...seeded, numRuns: 500 },
    );
  });
});
