import stringWidth from "fast-string-width";

type Heading = { readonly title: string; readonly shrinks?: boolean };

const GAP = "  ";
const NARROWEST = 10;

/** Aligns the rows under their headings, taking room from the widest columns until the table fits. */
export function layOut(headings: readonly Heading[], rows: readonly string[][], available: number): string {
  const lines = [headings.map(({ title }) => title.toUpperCase()), ...rows];
  const natural = headings.map((_, index) =>
    lines.reduce((widest, cells) => Math.max(widest, stringWidth(cells[index] ?? "")), 0),
  );
  const cappedAt = (cap: number): number[] =>
    natural.map((width, index) => (headings[index]?.shrinks ? Math.min(width, cap) : width));
  let cap = available;
  while (cap > NARROWEST && cappedAt(cap).reduce((sum, width) => sum + GAP.length + width) > available) cap -= 1;
  const widths = cappedAt(cap);
  const align = (cells: string[]): string => widths.map((width, index) => toWidth(cells[index] ?? "", width)).join(GAP);
  return lines.map((cells) => align(cells).trimEnd()).join("\n");
}

function toWidth(text: string, width: number): string {
  const shown = stringWidth(text) > width ? `${startOf(text, width - 1)}…` : text;
  return shown + " ".repeat(Math.max(0, width - stringWidth(shown)));
}

function startOf(text: string, width: number): string {
  let start = "";
  for (const character of text) {
    if (stringWidth(start + character) > width) break;
    start += character;
  }
  return start;
}
