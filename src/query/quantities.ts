import { mistake } from "./mistake.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const AGE_UNITS = new Map(Object.entries({ h: HOUR, d: DAY, w: 7 * DAY, m: 30 * DAY, y: 365 * DAY }));
const SIZE_UNITS = new Map(Object.entries({ "": 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 }));

const CALENDAR_DATE = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
// RFC 3339 section 5.6, with the seconds optional.
const INSTANT = /^(\d{4})-(\d\d)-(\d\d)[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/;

/** The day as YYYY-MM-DD, if the calendar has it. */
function realDay(year = "", month = "1", day = "1"): string | undefined {
  const text = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // Date rolls 30 February over into March.
  return new Date(`${text}T00:00Z`).getUTCDate() === Number(day) ? text : undefined;
}

export function parseInstant(value: string, position: number): number {
  const text = value.toUpperCase();
  const [, year, month, day] = CALENDAR_DATE.exec(text) ?? INSTANT.exec(text) ?? [];
  const date = year && realDay(year, month, day);
  const instant = date ? Date.parse(INSTANT.test(text) ? text : date) : Number.NaN;
  if (!Number.isNaN(instant)) return instant;

  const [, first, second, lastYear] = YEAR_LAST.exec(text) ?? [];
  const readings = new Set(lastYear ? [realDay(lastYear, first, second), realDay(lastYear, second, first)] : []);
  readings.delete(undefined);
  if (readings.size > 0) {
    throw mistake(position, "A date must start with its year.", `Write ${[...readings].join(" or ")}.`);
  }
  throw mistake(
    position,
    "This is not a date.",
    "Write a day as 2024-01-31, or an instant with its zone as 2024-01-31T09:30:00Z. For an age, use newer:7d or older:1y.",
  );
}

function scaled(match: RegExpExecArray | null, units: ReadonlyMap<string, number>): number | undefined {
  const amount = Math.round(Number(match?.[1]) * (units.get(match?.[2] ?? "") ?? Number.NaN));
  return Number.isSafeInteger(amount) ? amount : undefined;
}

/** In milliseconds. Five digits keep the resulting instant within the range of a Date. */
export function parseAge(value: string, position: number): number {
  const age = scaled(/^(\d{1,5})([a-z])$/.exec(value.toLowerCase()), AGE_UNITS);
  if (age !== undefined) return age;
  throw mistake(
    position,
    "This is not an age.",
    "Write a whole number and h, d, w, m (months) or y, as in 7d. For a date, use before: or after:.",
  );
}

/** In bytes. */
export function parseSize(value: string, position: number): number {
  const bytes = scaled(/^(\d+(?:\.\d+)?) ?(?:([kmg])(?:i?b)?|b)?$/.exec(value.toLowerCase()), SIZE_UNITS);
  if (bytes !== undefined) return bytes;
  throw mistake(position, "This is not a size.", "Write a number of bytes, or add K, M or G, as in 500K or 1.5M.");
}
