import { oneLine } from "./output.ts";

/** Local time to the minute for a person, and the exact instant for a program. */
export function time(instant: string): string {
  if (!process.stdout.isTTY) return instant;
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

/** For a narrow column: the time if it is today, and else the day. */
export function dayOrTime(instant: string): string {
  const [day = "", clock] = time(instant).split(" ");
  return clock && time(new Date().toISOString()).startsWith(day) ? clock : day;
}

/** Aligned `Name: value` lines. Those without a value are left out. */
export function fields(values: Record<string, string | null | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value);
  const width = Math.max(...given.map(([name]) => name.length)) + 2;
  return given.map(([name, value]) => `${name}:`.padEnd(width) + oneLine(String(value))).join("\n");
}
