import { InvalidArgumentError } from "commander";

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Reads a span from now, such as `2h`, or a date and time, which is local unless it names its offset. */
export function parseFutureTime(text: string): string {
  const milliseconds = millisecondsOf(text.trim());
  if (Number.isNaN(milliseconds))
    throw new InvalidArgumentError(
      'Give a span in s, m, h, d or w, such as 90m, or a time such as "2031-05-20 09:00".',
    );
  if (milliseconds <= Date.now()) throw new InvalidArgumentError("That is in the past.");
  return new Date(milliseconds).toISOString();
}

function millisecondsOf(text: string): number {
  const [, amount, unit = ""] = /^(\d{1,5}) ?([smhdw])$/.exec(text) ?? [];
  if (amount) return Date.now() + Number(amount) * (UNIT_SECONDS[unit] ?? 0) * 1000;
  const [, day = "", clock = "00:00", offset = ""] = DATE_AND_TIME.exec(text) ?? [];
  // Date.parse would carry 30 February over into March.
  return new Date(day).toJSON()?.startsWith(day) ? Date.parse(`${day}T${clock}${offset}`) : Number.NaN;
}
