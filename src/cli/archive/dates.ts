import { fieldPattern, headerBlock, readFields } from "./headers.ts";

const MONTH = "(?<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
const TIME = String.raw`(?<time>\d\d?:\d\d(?::\d\d)?)(?:\.\d+)?(?<half> [ap]m\b)?`;
const ZONE = String.raw`(?:GMT|UTC)?[+-]\d\d:?\d\d|[a-z]{1,5}\b`;
const FORMS = [
  // RFC 5322 section 3.3
  String.raw`\b(?<day>\d\d?)[ -]${MONTH}[ -](?<year>\d{2,4}),? ${TIME} ?(?<zone>${ZONE})?`,
  // asctime (RFC 4155), where Google Takeout and others add a zone before or after the year
  String.raw`\b${MONTH} (?<day>\d\d?) ${TIME}(?: (?<zone>${ZONE}))? (?<year>\d{4})(?: (?<lateZone>${ZONE}))?`,
  String.raw`\b(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)[T ]${TIME} ?(?<zone>${ZONE})?`,
].map((form) => new RegExp(form, "i"));

const DATE_FIELDS = fieldPattern("received|date");

/** Finds a date in `text`. The epoch is a placeholder, not evidence. */
export function findDate(text: string): Date | null {
  const spaced = text.slice(0, 1000).replace(/\s+/g, " ");
  for (const form of FORMS) {
    const parts = form.exec(spaced)?.groups;
    if (!parts) continue;
    const written = parts.zone ?? parts.lateZone ?? "";
    // RFC 5322 section 4.3: an unknown zone counts as UTC. Date would assume this machine's.
    const zone = /\d|^[ECMP][SD]T$/i.test(written) ? written : "+0000";
    const date = new Date(
      `${parts.month}/${parts.day}/${fullYear(parts.year)} ${parts.time}${parts.half ?? ""} ${zone}`,
    );
    return date.getUTCFullYear() > 1970 ? date : null;
  }
  return null;
}

/** RFC 5322 section 4.3. Mailers with a year 2000 fault also wrote 0102 for 2002. */
function fullYear(written: string | undefined): number {
  const year = Number(written);
  if (year < 50) return year + 2000;
  return year < 1000 ? year + 1900 : year;
}

/** When the last server took the message, or failing that when its sender dated it. */
export function dateFromHeaders(raw: Buffer): Date | null {
  const fields = readFields(headerBlock(raw), DATE_FIELDS);
  return findDate(fields.get("received")?.split(";").at(-1) ?? "") ?? findDate(fields.get("date") ?? "");
}
