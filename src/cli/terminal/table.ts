import { oneLine, print, toJson } from "./output.ts";

export type Column<Row> = {
  readonly title: string;
  readonly cell: (row: Row) => string;
  /** Whether a narrow terminal may cut it short. */
  readonly shrinks?: boolean;
};

/** A JSON array, a table on a terminal, or else tab-separated lines. Gives the number of rows. */
export async function printRows<Row>(
  json: boolean,
  columns: readonly Column<Row>[],
  pages: AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>,
): Promise<number> {
  const cellsOf = (row: Row): string[] => columns.map(({ cell }) => oneLine(cell(row)));
  const table: string[][] = [];
  let total = 0;
  for await (const rows of pages) {
    if (rows.length === 0) continue;
    if (json) await print(`${total === 0 ? "[" : ","}${rows.map(toJson).join("\n,")}`);
    else if (process.stdout.isTTY) table.push(...rows.map(cellsOf));
    else await print(rows.map((row) => cellsOf(row).join("\t")).join("\n"));
    total += rows.length;
  }
  if (json) await print(total === 0 ? "[]" : "]");
  if (table.length > 0) {
    const { layOut } = await import("./layout.ts");
    await print(layOut(columns, table, process.stdout.columns || 80));
  }
  return total;
}
