const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** RFC 5322 4.3: any other name means that the zone is unknown, and counts as UTC. */
const ZONE_HOURS: Readonly<Record<string, number>> = {
  edt: -4,
  est: -5,
  cdt: -5,
  cst: -6,
  mdt: -6,
  mst: -7,
  pdt: -7,
  pst: -8,
};
const EARLIEST_YEAR = 1971;
const LATEST_YEAR = 2099;

const TIME = String.raw`(?<hour>\d\d?)[:.](?<minute>\d\d?)(?:[:.](?<second>\d\d?)(?:\.\d+)?)? ?(?<half>[ap]m\b)?`;
const ZONE = String.raw` ?(?<zone>[a-z]*) ?(?:(?<sign>[+-])(?<zoneHours>\d\d?):?(?<zoneMinutes>\d\d)?\b)?`;
const MONTH = String.raw`(?<month>[a-z]{3})[a-z]*\.?`;
/** RFC 5322 3.3, then what scripts write instead: ISO 8601 and C's asctime. */
const FORMATS = [
  String.raw`\b(?<day>\d\d?)[ -]${MONTH}[ -](?<year>\d{2,4})\b(?:,? ${TIME}${ZONE})?`,
  String.raw`^(?<year>\d{4})[-/](?<month>\d\d)[-/](?<day>\d\d)(?:[t ]${TIME}${ZONE})?`,
  String.raw`\b${MONTH} (?<day>\d\d?) ${TIME}${ZONE} ?(?<year>\d{4})\b`,
  String.raw`\b${MONTH} (?<day>\d\d?),? (?<year>\d{4})\b(?:,? ${TIME}${ZONE})?`,
].map((format: string): RegExp => new RegExp(format));
/** Some mbox writers put an asctime's zone last. */
const ZONE_AFTER_YEAR = /(:\d\d) (\d{4}) ((?:gmt|utc)?[+-]\d\d:?\d\d|[a-z]{3}\b)/;

/** Not `Date.parse`, which finds a date in almost any text and reads a missing zone as this machine's. */
export function parseMailDate(header: string): number | null {
  const text = header.slice(0, 100).toLowerCase().replace(/\s+/g, " ").replace(ZONE_AFTER_YEAR, "$1 $3 $2");
  for (const format of FORMATS) {
    const fields = format.exec(text)?.groups;
    if (fields) return toMilliseconds(fields);
  }
  return null;
}

function toMilliseconds(fields: Record<string, string | undefined>): number | null {
  const number = (name: string): number => Number(fields[name] ?? 0);
  const year = fullYear(number("year"));
  const month = (number("month") || MONTHS.indexOf(fields.month ?? "") + 1) - 1;
  const hour =
    fields.half && number("hour") <= 12 ? (number("hour") % 12) + (fields.half === "pm" ? 12 : 0) : number("hour");
  if (year < EARLIEST_YEAR || year > LATEST_YEAR || hour > 23 || number("minute") > 59 || number("second") > 60)
    return null;
  const midnight = new Date(Date.UTC(year, month, number("day")));
  if (midnight.getUTCMonth() !== month) return null;
  const offset = fields.sign
    ? (fields.sign === "-" ? -1 : 1) * (number("zoneHours") * 60 + number("zoneMinutes"))
    : (Number(ZONE_HOURS[fields.zone ?? ""]) || 0) * 60;
  return midnight.getTime() + ((hour * 60 + number("minute") - offset) * 60 + number("second")) * 1000;
}

/** RFC 5322 4.3. Mailers with a year 2000 fault also wrote 0102 for 2002. */
function fullYear(year: number): number {
  if (year < 50) return year + 2000;
  return year < 1000 ? year + 1900 : year;
}
