import { describe, expect, test } from "vitest";
import { readingForm } from "../../src/mime/reading-form.ts";
import { html, multipart, parse, plain } from "./mail.ts";

const read = async (part, subject = "Plans") => readingForm(await parse(`Subject: ${subject}`, part));
const OUTLOOK = "From: Ann <ann@example.org>\nSent: Tuesday, March 3, 2020 10:00\nTo: Bo\nSubject: Plans\n\nOld text";

describe("history and signatures", () => {
  test.each([
    "On Tue, 3 Mar 2020, Ann <ann@example.org> wrote:",
    "On Tue, Mar 3, 2020 at 10:00 AM Ann Lee <\nann@example.org> wrote:",
    "Ann wrote:",
    "Am 03.03.2020 um 10:00 schrieb Ann:",
    "Le 3 mars 2020 à 10:00, Ann a écrit :",
    "El mar, 3 mar 2020 a las 10:00, Ann escribió:",
    "вт, 3 мар. 2020 г. в 10:00, Анна <ann@example.org>:",
    "2020年3月3日(火) 10:00 Ann <ann@example.org>:",
    "在 2020年3月3日，Ann 写道：",
  ])("%s", async (attribution) => expect(await read(plain(`Yes.\n\n${attribution}\n> Old\n>> Older\n`))).toBe("Yes."));

  test.each([
    `-----Original Message-----\n${OUTLOOK}`,
    `________________________________\n${OUTLOOK}`,
    "Von: Ann\nGesendet: Dienstag\nAn: Bo\nBetreff: Plans\n\nAlt",
    "-- \nBo\nExample Ltd",
    "-- \nBo\n\nAnn wrote:\n> Old",
    "> Old\n\n-- \nBo",
    "Sent from my iPhone\n\n> On 3 Mar 2020, Ann wrote:\n> Old",
  ])("%j", async (rest) => expect(await read(plain(`Yes.\n\n${rest}`), "Re: Plans")).toBe("Yes."));

  test.each([
    '<div class="gmail_quote"><div class="gmail_attr">On Tue, Mar 3, 2020 Ann &lt;<a href="mailto:a@x">a@x</a>&gt; wrote:<br></div><blockquote class="gmail_quote">Old</blockquote></div>',
    '<hr><div id="divRplyFwdMsg"><b>From:</b> Ann<br><b>Sent:</b> Tuesday<br><b>Subject:</b> Plans</div><div>Old</div>',
    '<blockquote type="cite">On 3 Mar 2020, Ann wrote:<br>Old</blockquote>',
    '<div class="yahoo_quoted"><div>On Tuesday, Ann wrote:</div><div>Old</div></div>',
    '<div class="gmail_signature">Bo, Example Ltd</div>',
  ])("%s", async (rest) => expect(await read(html(`<div>Yes.</div>${rest}`), "Re: Plans")).toBe("Yes."));

  test("inline answers survive", async () => {
    expect(await read(plain("Ann wrote:\n> When?\nAt noon.\n> Where?\n\nHere."))).toBe("At noon.\n\nHere.");
    const source =
      '<div class="gmail_quote"><blockquote>When?</blockquote>At noon.<blockquote>Where?</blockquote>Here.</div>';
    expect(await read(html(source), "Re: Plans")).toBe("At noon.\n\nHere.");
  });

  test.each([
    ["Plans", `---------- Forwarded message ---------\n${OUTLOOK}\n> Older`],
    ["Plans", "Begin forwarded message:\n\n> From: Ann\n> Old text"],
    ["FW: Plans", `-----Original Message-----\n${OUTLOOK}`],
    ["WG: Plans", OUTLOOK],
    ["Plans", "As the poet put it:\n> A verse"],
    ["Re: Trip", "From: Oslo\nTo: Bergen\nDate: Friday"],
    ["Re: Plans", "Get Android builds working before Friday"],
    ["Plans", `--\n${Array(20).fill("A second chapter").join("\n")}`],
  ])("%s keeps %j", async (subject, rest) =>
    expect(await read(plain(`See:\n\n${rest}`), subject)).toBe(`See:\n\n${rest}`),
  );

  test("an answer below an Outlook header block survives", async () => {
    const text = await read(
      plain("----- Original Message -----\nFrom: Ann\nSent: Tuesday\nSubject: Plans\n\n> When?\n\nAt noon."),
      "Re: Plans",
    );
    expect(text).toMatch(/Subject: Plans\n\nAt noon\.$/);
  });

  test("a blockquote that only indents a layout is no history", async () => {
    expect(await read(html("<table><td><blockquote>Yes.</blockquote></table>"), "Re: Plans")).toBe("Yes.");
  });

  test("a forward inside the history goes with it", async () => {
    expect(await read(plain(`Thanks.\n\n${OUTLOOK}\n--- Forwarded message ---\nOlder`), "RE: FW: Plans")).toBe(
      "Thanks.",
    );
  });

  test("a message typed into the signature is kept", async () => {
    expect(await read(html('<div id="Signature">Yes.</div>'))).toBe("Yes.");
  });
});

describe("what a person sees", () => {
  test("HTML wins over the plain part, even when it shows nothing", async () => {
    expect(await read(multipart("alternative", "a", plain("Unseen"), html("Seen")))).toBe("Seen");
    expect(await read(multipart("alternative", "a", plain("Unseen"), html("<img src=cid:a>")))).toBe("");
  });

  test("links keep their address", async () => {
    const source = `<a href="https://a.example/x y">Pay</a>, <a href="https://b.example/">b.example</a>,
      <a href="https://c.example"><img alt="Logo"></a> <a href="https://d.example"></a><a href="javascript:x">end</a>`;
    expect(await read(html(source))).toBe("Pay (https://a.example/x%20y), b.example, Logo (https://c.example) end");
  });

  test.each([
    "display:none",
    "DISPLAY: n\\6f ne !important; display:block",
    "visibility:hidden",
    "opacity:0",
    "font-size:0",
    "font-size:1px",
    "font:0/0 a",
    "max-height:0;overflow:hidden",
    "color:#FFF",
    "color:rgb(254 254 254)",
    "color:hsl(0,0%,100%)",
    "color:transparent",
    "color:rgba(0,0,0,.02)",
    "color:navy;background:#000080 url(https://t.example/a) no-repeat",
    "color:tomato;background-color:tomato",
    "position:absolute;left:-9999px",
    "text-indent:-100em",
    "position:absolute;clip:rect(0,0,0,0)",
    "transform:scale(0)",
  ])("hidden by %s", async (style) => {
    expect(await read(html(`Seen<div style="${style}"><b>Unseen</b></div>`))).toBe("Seen");
    expect(await read(html(`Seen<div class="a b"><b>Unseen</b></div><style>p,div.b{${style}}</style>`))).toBe("Seen");
  });

  test.each([
    "<p hidden>Unseen</p>",
    '<table bgcolor="000000"><td><font color=black>Unseen</font></table>',
    "<style>@media screen and (min-width:1px){#x{display:none}}</style><p id=x>Unseen</p>",
    '<img width=1 height=1 alt="Unseen">',
    '<a href="https://t.example" style="display:none">Unseen</a>',
    "<details><summary></summary><template>Unseen</template></details><!-- Unseen -->",
    "\u200b\u202e\u{e0055}\u{e006e}&#xe0073;\ufe00\u200d",
  ])("hidden: %s", async (source) => expect(await read(html(`Seen${source}`))).toBe("Seen"));

  test.each([
    '<div style="font-size:0"><div style="font-size:14px">Seen</div></div>',
    '<div style="visibility:hidden"><b style="visibility:visible">Seen</b></div>',
    '<table bgcolor="#003"><td style="color:#fff">Seen</table>',
    '<div style="background:linear-gradient(red,blue);color:#fff">Seen</div>',
    "<style>body{background:#000}p{color:#fff}</style><p>Seen</p>",
    '<div style="height:0">Seen</div>',
    '<div style="width:5%;overflow:hidden">Seen</div>',
    "<style>@media (max-width:480px){p{display:none}}@media print{p{display:none}}</style><p>Seen</p>",
    '<style>.a{display:none}</style><p class=a style="display:block">Seen</p>',
    "<style>.a.b{display:none}.c .a{display:none}</style><p class=a>Seen</p>",
    "<style>.dark p{color:#fff}</style><div class=dark style=background:#000><p>Seen</p></div>",
    'Se<span style="font-size:0">x</span>en',
  ])("shown: %s", async (source) => expect(await read(html(source))).toBe("Seen"));

  test("plain text loses invisible characters but not those that shape it", async () => {
    expect(await read(plain("pa\u200by\u{e0041} 👩\u200d💻 ❤\ufe0f می\u200cروم"))).toBe(
      "pay 👩\u200d💻 ❤\ufe0f می\u200cروم",
    );
  });

  test("very deep nesting", async () => {
    expect(await read(html(`<div hidden>${"<b>".repeat(50_000)}Unseen</div>Seen`))).toBe("Seen");
  });
});
