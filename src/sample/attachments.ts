import { crc32, deflateSync } from "node:zlib";
import type { Person } from "./letter.ts";
import { OWNER } from "./people.ts";

/** A one-page PDF of ASCII text. */
export function pdf(title: string, lines: readonly string[]): Buffer {
  const show = (line: string): string => `(${line.replace(/[()\\]/g, "\\$&")}) Tj T*`;
  const page = `BT 72 760 Td /F1 20 Tf 36 TL ${show(title)} /F1 12 Tf 20 TL ${lines.map(show).join(" ")} ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
    `<< /Length ${page.length} >>\nstream\n${page}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  let body = "%PDF-1.4\n";
  let offsets = "0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    offsets += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  return Buffer.from(
    `${body}xref\n0 ${size}\n${offsets}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`,
  );
}

const WIDTH = 600;
const HEIGHT = 220;
const RIDGE_COLOURS = [0x9db8ad, 0x5f8f80, 0x35655a, 0x1c403a];

/** A PNG of hills at sunrise. Each `view` gives other hills. */
export function landscape(view: number): Buffer {
  const rowBytes = 1 + WIDTH * 3;
  const rows = Buffer.alloc(rowBytes * HEIGHT);
  for (let x = 0; x < WIDTH; x++) {
    const ridges = RIDGE_COLOURS.map(
      (_, n) => 100 + n * 30 + 16 * Math.sin(x / (70 + n * 17) + view + n * 2) + 5 * Math.sin(x / 23 + n * view),
    );
    for (let y = 0; y < HEIGHT; y++) {
      const sky = Math.hypot(x - 440, y - 70) < 28 ? 0xfff6dc : 0xfbe3c0 - (y >> 1) * 0x000101;
      rows.writeUIntBE(RIDGE_COLOURS[ridges.findLastIndex((top) => y > top)] ?? sky, y * rowBytes + 1 + x * 3, 3);
    }
  }
  const eightBitRgb = Buffer.from([8, 2, 0, 0, 0]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", Buffer.concat([uint32(WIDTH), uint32(HEIGHT), eightBitRgb])),
    pngChunk("IDAT", deflateSync(rows)),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
}

function pngChunk(type: string, data: Buffer): Buffer {
  const typed = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), typed, uint32(crc32(typed))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** An invitation (RFC 5546) to an hour's meeting on the first weekday that is at least two days after `now`. */
export function invitation(now: Date, organizer: Person, summary: string, location: string): string {
  const start = new Date(now);
  start.setUTCHours(48 + 14, 0, 0, 0);
  while (start.getUTCDay() % 6 === 0) start.setUTCDate(start.getUTCDate() + 1);
  const stamp = (date: Date): string => date.toISOString().replace(/[-:]|\.\d+/g, "");
  return [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//letterd//demo//EN",
    "METHOD:REQUEST",
    "BEGIN:VEVENT",
    `UID:${stamp(start)}-${organizer.address}`,
    `DTSTAMP:${stamp(now)}`,
    `DTSTART:${stamp(start)}`,
    "DURATION:PT1H",
    `SUMMARY:${summary}`,
    `LOCATION:${location}`,
    `ORGANIZER;CN=${organizer.name}:mailto:${organizer.address}`,
    `ATTENDEE;CN=${OWNER.name};RSVP=TRUE:mailto:${OWNER.address}`,
    "END:VEVENT",
    "END:VCALENDAR",
    "",
  ].join("\r\n");
}
