import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sanitizeMailHtml } from "../../src/mime/safe-html.ts";

const LINK = 'target="_blank" rel="noopener noreferrer"';

describe("keeps", () => {
  test.each([
    '<html lang="de"><body bgcolor="#eee" text="#111" style="margin:0">Hi</body></html>',
    '<table width="600" cellpadding="0" align="center"><tr><td colspan="2" valign="top">a</td></tr></table>',
    '<center><font color="red" face="Arial" size="2">a &lt; b</font></center>',
    '<style>.a>b,a[href^="x"]:not(.c){color:red !important}@media (max-width:600px){.sm\\:w{width:100%}}</style>',
    "<p style=\"background:linear-gradient(#fff,rgba(0,0,0,.5));width:calc((100% - 2px)/2);font-family:'A B',serif\">a</p>",
    '<img src="cid:logo@x" alt="" width="10" /><img src="data:image/png;base64,AAAA" />',
    '<div background="cid:a" style="background:url(cid:a@x)">a</div>',
    '<p style="background-image:url(data:image/png;base64,AA/A+==)">a</p>',
    `<a href="https://example.org/?a=1&amp;b=2" ${LINK}>a</a><a href="tel:+123" ${LINK}>b</a>`,
    '<div hidden="">a</div>',
  ])("%s", (source) => expect(sanitizeMailHtml(source)).toBe(source));

  test("the rest of a style sheet that has mistakes", () => {
    expect(sanitizeMailHtml("<style><!-- a{color red;top:0;*zoom:1}} b{color:blue --></style>")).toBe(
      "<style>a{top:0}b{color:blue}</style>",
    );
  });

  test("a font named in escapes", () => {
    expect(sanitizeMailHtml('<p style="font-family:\\5B8B\\4F53">a</p>')).toBe('<p style="font-family:宋体">a</p>');
  });

  test("the text of very deep nesting", () => {
    expect(sanitizeMailHtml("<div>x".repeat(50_000)).replace(/<\/?div>/g, "")).toBe("x".repeat(50_000));
  });
});

describe("rewrites", () => {
  test.each([
    [
      '<img src="https://t.example/a.png" srcset="https://t.example/b 2x">',
      '<img data-remote-src="https://t.example/a.png" />',
    ],
    ['<image src="//t.example/a">', '<img data-remote-src="https://t.example/a" />'],
    ['<img src="/v1/health" data-remote-src="javascript:x">', "<img />"],
    ['<img src="data:image/svg+xml,x">', "<img />"],
    ['<a href="mailto:a@x" target="_top" ping="//t.example">a</a>', `<a href="mailto:a@x" ${LINK}>a</a>`],
    ['<a href="java\tscript:x">a</a><a href="/v1">b</a><a href="data:text/html,x">c</a>', "<a>a</a><a>b</a><a>c</a>"],
    ['<p style="background:navy url(http://t.example/a)" onclick="x">a</p>', '<p style="background:navy none">a</p>'],
    ['<form action="//t.example"><input name=a><button>Go</button></form>', "Go"],
    ['<p style="position:fixed;top:0">a</p>', '<p style="top:0">a</p>'],
    ['<p style="--p:fixed;position:var(--p);position:\\66ixed">a</p>', '<p style="--p:fixed">a</p>'],
  ])("%s", (source, safe) => expect(sanitizeMailHtml(source)).toBe(safe));
});

describe("removes", () => {
  const U = "http://t.example/a";
  const markup = [
    `<script src=${U}></script><iframe src=${U}></iframe><object data=${U}></object><embed src=${U}>`,
    `<meta http-equiv=refresh content="0;url=${U}"><base href=${U}><link rel=stylesheet href=${U}>`,
    `<video poster=${U} src=${U}><source src=${U}><track src=${U}></video><audio src=${U}></audio>`,
    `<body background=${U}><table background=${U}><td background=${U}>`,
    `<picture><source srcset=${U}></picture><input type=image src=${U}>`,
    `<svg><image href="${U}"/><style>@import "${U}";</style></svg>`,
    `<math><mtext><table><mglyph><style><img src=${U} onerror=x>`,
    `<style>a{content:"</style\t><b onclick=x>"}</style>`,
    `<style>a{content:"\\3c/style>\\3cimg src=${U}>"}</style>`,
    `<!--[if mso]><img src=${U}><![endif]-->`,
  ];
  const css = [
    `@import "${U}";`,
    `@\\69mport url(${U});`,
    `@font-face{font-family:a;src:url(${U})}`,
    `@media screen{a{background:URL( '${U}' )}}`,
    `a{background:\\75rl(${U})}`,
    `a{background:u\\rl(${U})}`,
    `a{background:u\\000072 l(${U})}`,
    `a{background:url(${U}`,
    `a{background:url(cid:a),url(${U})}`,
    `a{background:url("cid:a) url(${U}")}`,
    `a{background:-webkit-image-set("${U}" 1x)}`,
    `a{background:image-set(url(cid:a) 1x,"${U}" 2x)}`,
    `a{--x:url(${U});cursor:url(${U}),auto;content:url(${U});mask:url(${U})}`,
    `a{b{background:url(${U})}}`,
    `a{color:"\n;background:url(${U});"}`,
    `a{width:expression(go("${U}"))}`,
  ];
  const ACTIVE = /t\.example|<(?!\/?(?:style|body|table|td|b)\b)|\son\w+=/;

  test.each([...markup, ...css.map((sheet) => `<style>${sheet}</style>`)])("%s", (source) => {
    expect(sanitizeMailHtml(source)).not.toMatch(ACTIVE);
  });

  test("whatever the pieces, no CSS that loads and no tag that runs", () => {
    const piece = fc.constantFrom(
      ...[
        "<style>",
        "</style>",
        '<p style="',
        '">',
        "<svg>",
        "</svg>",
        "<noscript>",
        "<script>",
        "<!--",
        "-->",
        "a{",
        "}",
      ],
      ...[
        "background:",
        "url(",
        "u",
        "rl(",
        "\\75",
        "\\",
        U,
        "cid:a",
        ")",
        "(",
        "'",
        '"',
        ";",
        "/*",
        "*/",
        "\n",
        "@import ",
      ],
    );
    fc.assert(
      fc.property(
        fc.constantFrom("<style>a{background:", '<p style="background:'),
        fc.array(piece, { maxLength: 12 }),
        (start, pieces) => {
          const safe = sanitizeMailHtml(`${start}${pieces.join("")}">`);
          expect(safe).not.toMatch(/<(?!\/?(?:style|p)\b)/);
          for (const [styles] of safe.matchAll(/<style>.*?<\/style>|<p style="[^"]*"/gs))
            expect(styles).not.toMatch(/url\((?!cid:)/);
        },
      ),
      { seed: 1, numRuns: 3000 },
    );
  });
});
