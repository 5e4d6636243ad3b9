import { describe, expect, test } from "vitest";
import { htmlToText } from "../../src/mime/html-text.ts";
import { previewOf } from "../../src/mime/preview.ts";
import { searchableBody } from "../../src/mime/search-text.ts";
import { html, multipart, parse, plain } from "./mail.ts";

describe("htmlToText", () => {
  test.each([
    ["<p>One</p><p>Two<br>three</p>", "One\n\nTwo\nthree"],
    ["un<b>bro</b>ken \n <i>word</i>&nbsp;&amp; more", "unbroken word & more"],
    ["<title>T</title><style>p{}</style><script>x</script><!-- c -->Body", "Body"],
    ["<table><tr><td>a<td>b<tr><td>c</table>", "a b\nc"],
    ["<ol start=3><li>a<li>b</ol><ul><li>c</ul>", "3. a\n4. b\n\n- c"],
    ["<div>a</div><div><br></div><div>b</div>", "a\n\nb"],
    ["<pre>a\n  b</pre>", "a\n  b"],
    ["Yes<blockquote>a<br>b<blockquote>c</blockquote></blockquote>", "Yes\n\n> a\n> b\n>\n> > c"],
    ['<img alt="Sale">today<b ', "Sale today"],
  ])("%s", (source, text) => expect(htmlToText(source)).toBe(text));

  test("very deep nesting loses no text", () => {
    expect(htmlToText(`${"<b>x".repeat(100_000)}${"</i>".repeat(100_000)}`)).toBe("x".repeat(100_000));
  });
});

describe("searchableBody", () => {
  const bodyOf = async (text, source) =>
    searchableBody(await parse(multipart("alternative", "a", plain(text), html(source))));
  const long = "one two three four five six seven eight nine ten eleven";

  test("equal forms count once", async () => expect(await bodyOf(long, `<p>${long}</p>`)).toBe(long));
  test("a word that only the HTML has is added", async () =>
    expect(await bodyOf(long, `${long} zebra`)).toBe(`${long}\nzebra`));
  test("the HTML behind a stub is added whole", async () => {
    expect(await bodyOf("View the message online", "<p>Pay the invoice</p>")).toBe(
      "View the message online\nPay the invoice",
    );
  });
  test("derived text counts once, also in a copy of the message", async () => {
    const message = await parse(html("<p>Hi</p>"));
    expect([searchableBody(message), searchableBody({ ...message })]).toEqual(["Hi", "Hi"]);
  });
});

describe("previewOf", () => {
  test.each([
    ["\n Hello,\n\n> quoted\n\tthere  you ", "Hello, there you"],
    ["Agreed.\n\nOn 3 Jan 2027, Bo <bo@example.org> wrote:\n\n> Shall we?", "Agreed."],
    ["On 3 Jan 2027, Bo\n<bo@example.org> wrote:\n> Shall we?\n\nAgreed.", "Agreed."],
    ["The log says:\n> failed", "The log says:"],
    ["> only\n> > quoted", "only quoted"],
    [`Sale${" \u200c\u034f".repeat(300)} today`, "Sale today"],
    ["x".repeat(1_000_000), "x".repeat(200)],
    [`${"x".repeat(199)}😀`, "x".repeat(199)],
    ["", ""],
  ])("case %#", (text, preview) => expect(previewOf(text)).toBe(preview));
});
