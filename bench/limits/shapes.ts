// Mail that is large in one way, as a function of how large.
import { randomBytes, randomUUID } from "node:crypto";
import { mail } from "../../test/lab/mail.ts";

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function word(index: number): string {
  return `w${((index * 7919) % 20_011).toString(36)}`;
}

function kilobytes(count: number, line: (index: number) => string): string {
  return times(Math.ceil((count * 1000) / line(1000).length), line).join("");
}

function sentence(index: number): string {
  return times(12, (place) => word(index * 12 + place)).join(" ");
}

function entity(rest: string): Buffer {
  return Buffer.from(`Subject: ${randomUUID()}\r\n${rest}`);
}

export const SHAPES = {
  text: (size: number) => mail({ text: kilobytes(size, (line) => `${sentence(line)}\n`) }),
  oneLine: (size: number) => mail({ text: kilobytes(size, (line) => `${sentence(line)} `) }),
  japanese: (size: number) =>
    mail({ text: kilobytes(size / 3, (line) => `会議は${line}時から東京の本社で始まります。\n`) }),
  quotedPrintable: (size: number) =>
    entity(
      "Content-Type: text/plain; charset=utf-8; format=flowed\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" +
        kilobytes(size, (line) => `caf=C3=A9 ${sentence(line)}=20\r\n`),
    ),
  html: (size: number) => {
    const row = (line: number): string =>
      `<tr><td style="color:#333;padding:4px"><a href="https://example.org/${line}">${sentence(line)}</a></td></tr>\n`;
    return mail({ text: "See the HTML.", html: `<table>${kilobytes(size, row)}</table>` });
  },
  styleRules: (count: number) =>
    mail({
      html:
        `<style>${times(count, (rule) => `div .c${rule} { color: #333 }\n`).join("")}</style>` +
        times(count, (rule) => `<div><p class="c${rule}">${word(rule)}</p></div>\n`).join(""),
    }),
  quotedText: (levels: number) =>
    mail({
      text: times(levels, (level) =>
        ["Yes.", "", "On Monday, Kim <kim@example.org> wrote:"]
          .map((line) => `${">".repeat(Math.min(level, 50))} ${line}\n`)
          .join(""),
      ).join(""),
    }),
  quotedHtml: (levels: number) =>
    mail({ html: `${times(levels, (level) => `<p>${sentence(level)}</p><blockquote>\n`).join("")}The end.` }),
  headers: (count: number) =>
    entity(`${times(count, (line) => `Received: by ${sentence(line)}\r\n`).join("")}\r\nText.\r\n`),
  subject: (words: number) => mail({ subject: times(words, (index) => `é${word(index)}`).join(" ") }),
  recipients: (count: number) =>
    entity(`To: ${times(count, (index) => `Person ${index} <p${index}@example.org>`).join(",\r\n ")}\r\n\r\nText.\r\n`),
  references: (count: number) => mail({ references: times(count, () => `${randomUUID()}@example.org`) }),
  parts: (count: number) =>
    mail({ attachments: times(count, (part) => ({ filename: "a.txt", content: sentence(part) })) }),
  depth: (levels: number) =>
    entity(
      `${times(levels, (level) => `Content-Type: multipart/mixed; boundary=b${level}\r\n\r\n--b${level}\r\n`).join("")}\r\nText.\r\n`,
    ),
  attachment: (size: number) => mail({ attachments: [{ filename: "a.bin", content: randomBytes(size * 1000) }] }),
} satisfies Record<string, (size: number) => Buffer>;
