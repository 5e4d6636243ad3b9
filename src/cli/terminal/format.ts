import type { Address } from "../../model/address.ts";

/** By hand, since loading Intl's locale data would add a quarter to the time of a search. */
export function count(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** Local time to the minute for a person, and the exact instant for a program. */
export function time(instant: string): string {
  if (!process.stdout.isTTY) return instant;
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

export function addressText({ name, email }: Address): string {
  return name ? `${name} <${email}>` : email;
}
