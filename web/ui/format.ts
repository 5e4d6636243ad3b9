import type { Schemas } from "../../src/client/index.ts";

type Person = { readonly name?: Schemas["Address"]["name"]; readonly email: string };

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The time for today, the day for the last months, and else the date. */
export function shortDate(instant: string): string {
  const date = new Date(instant);
  if (date.toDateString() === new Date().toDateString()) return TIME.format(date);
  return (Math.abs(Date.now() - date.getTime()) < 300 * 86_400_000 ? DAY : DATE).format(date);
}

export function fullDate(instant: string | Date): string {
  return FULL.format(new Date(instant));
}

export function nameOf(person: Person | null): string {
  return person?.name || person?.email || "Unknown sender";
}

export function subjectOf({ subject }: { readonly subject: string }): string {
  return subject.trim() || "(no subject)";
}
