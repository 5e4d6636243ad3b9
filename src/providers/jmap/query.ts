import { unavailable } from "../connection-errors.ts";
import type { Connection } from "./connection.ts";
import { isProblem } from "./errors.ts";

/** A server that wants smaller pages gives them (RFC 8620 5.5). */
const PAGE = 50_000;

type Page = { readonly ids: readonly string[]; readonly position: number; readonly total: number };

/**
 * The ids of a query in order, among them every one that matched throughout. Each page starts at the last id of the
 * one before, since a position would skip ids whenever earlier ones go away.
 */
export async function queryAll(connection: Connection, type: "Email" | "Mailbox", query: object): Promise<string[]> {
  const found: string[] = [];
  let stepBack = 1;
  for (;;) {
    const anchor = found.at(-1);
    let page: Page;
    try {
      page = await connection.call<Page>(`${type}/query`, { ...query, anchor, limit: PAGE, calculateTotal: true });
    } catch (error) {
      if (anchor === undefined || !isProblem(error, "anchorNotFound")) throw error;
      found.splice(-stepBack);
      stepBack *= 2;
      continue;
    }
    for (const id of page.ids) if (id !== anchor) found.push(id);
    if (page.position + page.ids.length >= page.total) return [...new Set(found)];
    if (found.at(-1) === anchor) throw unavailable("listing", "The server's list ended before the total that it gave.");
    stepBack = 1;
  }
}
