import { parseMailDate } from "../../model/mail-date.ts";
import { fieldPattern, headerBlock, readFields } from "./headers.ts";

const DATE_FIELDS = fieldPattern("received|date");

export function dateOf(text: string): Date | null {
  const instant = parseMailDate(text);
  return instant === null ? null : new Date(instant);
}

/** When the last server took the message, or failing that when its sender dated it. */
export function dateFromHeaders(raw: Buffer): Date | null {
  const fields = readFields(headerBlock(raw), DATE_FIELDS);
  return dateOf(fields.get("received")?.split(";").at(-1) ?? "") ?? dateOf(fields.get("date") ?? "");
}
